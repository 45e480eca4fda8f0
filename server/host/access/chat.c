#include "server/host/access/chat.h"

#include <time.h>

#include "protocol/model/request.h"

enum { SECONDS_PER_DAY = 24 * 60 * 60 };

static const char *explain_mute(const Ban *mute, int64_t now, Arena *arena)
{
    if (!mute->until)
        return "The operator has muted you.";
    int minutes = clamp_int((mute->until - now - 1) / 60 + 1, 1, INT32_MAX);
    return minutes == 1
               ? "The operator has muted you for one more minute."
               : arena_format(arena, "The operator has muted you for %d more minutes.", minutes);
}

bool chat_is_muted(const Access *access, const Visitor *visitor, Arena *arena, Event *declined)
{
    int64_t now = time(NULL);
    const Ban *mute = bans_find(&access->bans, visitor, true, now);
    if (mute)
        *declined = (Event){EVENT_DECLINED, .declined = {REQUEST_SHAPE.cases[REQUEST_CHAT].name,
                                                         "muted", explain_mute(mute, now, arena)}};
    return mute != NULL;
}

bool chat_is_logged(const Access *access, const char *session, const Event *event,
                    AccessChange *change)
{
    int64_t days = access->options.chat_log_days;
    if (event->type != EVENT_CHAT || days == 0)
        return false;
    Ban line = {session, event->chat.player, .reason = event->chat.text,
                .until = time(NULL) + days * SECONDS_PER_DAY};
    *change = (AccessChange){ACCESS_LOG_CHAT, .subject = line};
    return true;
}

const char *chat_disclosure(const Access *access, Arena *arena)
{
    int days = access->options.chat_log_days;
    if (days == 1)
        return "This server keeps what you say in chat for a day.";
    return days ? arena_format(arena, "This server keeps what you say in chat for %d days.", days)
                : NULL;
}
