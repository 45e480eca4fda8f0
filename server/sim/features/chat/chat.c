/* What players say to their party. It is passed on as it came: never saved, never run as script. */
#include <string.h>

#include "base/text.h"
#include "server/sim/core/allowance.h"
#include "server/sim/core/player.h"

enum { BURST_LINES = 8, FRAMES_PER_LINE = FRAMES_PER_SECOND };

extern Feature CHAT_FEATURE;

static void say(Player *player, const Request *request)
{
    if (request->type != REQUEST_CHAT)
        return;
    const char *text = request->chat;
    Outbox *outbox = &player->session->outbox;
    if (!text || !text[strspn(text, " ")])
        player_decline(player, REQUEST_CHAT, "empty", "There is nothing to say.");
    else if (strlen(text) > MAX_CHAT_BYTES)
        player_decline(
            player, REQUEST_CHAT, "too_long",
            arena_format(&outbox->arena, "A line holds up to %d bytes.", MAX_CHAT_BYTES));
    else if (!text_is_printable(text))
        player_decline(player, REQUEST_CHAT, "unprintable", "A line holds only printable text.");
    else if (!allowance_spend(PART(player, OF_PLAYER, CHAT_FEATURE), outbox->frame, BURST_LINES,
                              FRAMES_PER_LINE))
        player_decline(player, REQUEST_CHAT, "too_fast", "Wait a second before you say more.");
    else
        outbox_announce(outbox, player->session->seated,
                        &(Event){EVENT_CHAT, .chat = {player->name, text}});
}

static LAYOUT(chat_layout, Allowance, MEMBER(rested_at));

Feature CHAT_FEATURE = {.parts[OF_PLAYER] = chat_layout, .on.request = say};
