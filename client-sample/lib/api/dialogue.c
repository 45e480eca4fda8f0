/* The text box, and answering it. */
#include "client-sample/lib/client.h"

const SbDialogue *sb_dialogue(const SbClient *client)
{
    return client->textbox.open ? &client->textbox.shown : NULL;
}

const SbSpan *sb_span_at(const SbClient *client, size_t index)
{
    return index < client->textbox.spans.count ? &client->textbox.spans.items[index] : NULL;
}

static bool answer(SbClient *client, RequestType type, int32_t choice)
{
    if (!client->seated)
        return false;
    SbDialogue *box = &client->textbox.shown;
    client_request(client, &(Request){.type = type, .answer = {box->box, choice}});
    box->wait = SB_WAIT_NONE;
    return true;
}

bool sb_confirm(SbClient *client)
{
    return client->textbox.shown.wait == SB_WAIT_CONFIRM && answer(client, REQUEST_CONFIRM, 0);
}

bool sb_choose(SbClient *client, int32_t choice)
{
    const SbDialogue *box = &client->textbox.shown;
    return box->wait == SB_WAIT_CHOICE && choice >= 0 && choice < box->choice_count &&
           answer(client, REQUEST_CHOOSE, choice);
}

bool sb_cancel(SbClient *client)
{
    const SbDialogue *box = &client->textbox.shown;
    return box->wait != SB_WAIT_NONE && box->cancellable && answer(client, REQUEST_CANCEL, 0);
}
