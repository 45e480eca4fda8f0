#include "server/host/access/bans.h"

#include "base/text.h"
#include "protocol/names/names.h"

static const char *copy_of(const char *text)
{
    return text ? memory_copy_text(text) : NULL;
}

static void ban_free(const Ban *ban)
{
    free((void *)ban->session);
    free((void *)ban->player);
    free((void *)ban->address);
    free((void *)ban->reason);
}

static Ban ban_copy(const Ban *ban)
{
    return (Ban){copy_of(ban->session),
                 copy_of(ban->player),
                 copy_of(ban->address),
                 copy_of(ban->reason),
                 ban->time,
                 ban->until,
                 ban->mute};
}

static bool same_subject(const Ban *a, const Ban *b)
{
    return text_equal(a->address, b->address) && text_equal(a->session, b->session) &&
           text_equal(a->player, b->player);
}

static void remove_where(Bans *bans, bool (*matches)(const Ban *, const Ban *), const Ban *subject)
{
    for (size_t i = bans->count; i-- > 0;) {
        if (matches(&bans->items[i], subject)) {
            ban_free(&bans->items[i]);
            ARRAY_REMOVE(*bans, i);
        }
    }
}

void bans_add(Bans *bans, const Ban *ban)
{
    Ban copy = ban_copy(ban);
    remove_where(bans, same_subject, &copy);
    ARRAY_PUSH(*bans, copy);
}

void bans_add_all(Bans *bans, BanList list)
{
    ARRAY_EACH (const Ban, ban, list)
        ARRAY_PUSH(*bans, ban_copy(ban));
}

void bans_remove(Bans *bans, const Ban *subject)
{
    remove_where(bans, ban_covers, subject);
}

bool bans_hold(const Bans *bans, const Ban *subject)
{
    ARRAY_EACH (const Ban, ban, *bans)
        if (same_subject(ban, subject))
            return true;
    return false;
}

bool ban_covers(const Ban *ban, const Ban *login)
{
    return ban->address ? text_equal(ban->address, login->address)
                        : text_equal(ban->session, login->session) &&
                              names_match(ban->player, login->player);
}

const Ban *bans_find(const Bans *bans, const Ban *login)
{
    ARRAY_EACH (const Ban, ban, *bans)
        if (ban_covers(ban, login))
            return ban;
    return NULL;
}

void ban_log(const Log *log, const Ban *ban, const char *verb)
{
    LogSubject subject = {ban->session, ban->player, ban->address};
    if (ban->address)
        log_with(log, LOG_INFO, subject, "%s was %s", ban->address, verb);
    else
        log_about(log, LOG_INFO, subject, "was %s", verb);
}

void bans_free(Bans *bans)
{
    ARRAY_EACH (const Ban, ban, *bans)
        ban_free(ban);
    ARRAY_FREE(*bans);
}
