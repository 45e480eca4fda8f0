#include "client-sample/lib/world/textbox.h"

#include "client-sample/lib/client.h"
#include "client-sample/lib/convert.h"

_Static_assert((int)SB_WAIT_CHOICE == WAIT_CHOICE, "the public enum has the protocol's numbers");

static void open_box(Textbox *textbox, const DialogueBox *box)
{
    Arena *arena = &textbox->arena;
    SbSpan *spans = ARENA_ARRAY(arena, SbSpan, box->spans.count);
    for (size_t i = 0; i < box->spans.count; i++) {
        const Span *span = &box->spans.items[i];
        spans[i] = (SbSpan){arena_text(arena, or_empty(span->text)), span->color,
                            arena_text(arena, or_empty(span->cue)), span->entity, span->value};
    }
    const char **choices = ARENA_ARRAY(arena, const char *, box->choices.count);
    for (size_t i = 0; i < box->choices.count; i++)
        choices[i] = arena_text(arena, or_empty(box->choices.items[i]));

    textbox->open = true;
    textbox->spans.items = spans;
    textbox->spans.count = box->spans.count;
    textbox->shown = (SbDialogue){
        .box = box->box,
        .speaker = box->speaker,
        .text = arena_text(arena, or_empty(box->text)),
        .wait = (SbWait)box->wait,
        .choices = choices,
        .choice_count = (int32_t)box->choices.count,
        .cancellable = box->cancellable,
        .spans_shown = clamp_int(box->shown, 0, (int32_t)box->spans.count),
    };
}

void textbox_apply_event(Textbox *textbox, const Event *event)
{
    if (event->type == EVENT_DIALOGUE || event->type == EVENT_DIALOGUE_END)
        textbox_free(textbox);
    if (event->type == EVENT_DIALOGUE)
        open_box(textbox, &event->dialogue);
}

void textbox_free(Textbox *textbox)
{
    arena_free(&textbox->arena);
    *textbox = (Textbox){0};
}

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
