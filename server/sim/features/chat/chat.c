#include "server/sim/features/chat/chat.h"

#include <string.h>

#include "base/text.h"
#include "server/sim/core/player.h"

enum { BURST_LINES = 8, FRAMES_PER_LINE = FRAMES_PER_SECOND };

static bool spend_line(Chat *chat, int64_t frame)
{
    int64_t owed = chat->rested_at > frame ? chat->rested_at - frame : 0;
    if (owed > (int64_t)(BURST_LINES - 1) * FRAMES_PER_LINE)
        return false;
    chat->rested_at = frame + owed + FRAMES_PER_LINE;
    return true;
}

void chat_say(Player *player, const char *text)
{
    Outbox *outbox = &player->session->outbox;
    if (!text || !text[strspn(text, " ")])
        player_decline(player, REQUEST_CHAT, "empty", "There is nothing to say.");
    else if (strlen(text) > MAX_CHAT_BYTES)
        player_decline(
            player, REQUEST_CHAT, "too_long",
            arena_format(&outbox->arena, "A line holds up to %d bytes.", MAX_CHAT_BYTES));
    else if (!text_is_printable(text))
        player_decline(player, REQUEST_CHAT, "unprintable", "A line holds only printable text.");
    else if (!spend_line(&player->chat, outbox->frame))
        player_decline(player, REQUEST_CHAT, "too_fast", "Wait a second before you say more.");
    else
        outbox_announce(outbox, player->session->seated,
                        &(Event){EVENT_CHAT, .chat = {player->name, text}});
}
