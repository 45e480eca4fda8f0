#include "server/host/access/bans.h"

#include "base/text.h"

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
    return (Ban){copy_of(ban->session), copy_of(ban->player), copy_of(ban->address),
                 copy_of(ban->reason), ban->time};
}

void bans_add(Bans *bans, const Ban *ban)
{
    Ban copy = ban_copy(ban);
    bans_remove(bans, &copy);
    ARRAY_PUSH(*bans, copy);
}

void bans_add_all(Bans *bans, BanList list)
{
    ARRAY_EACH (const Ban, ban, list)
        ARRAY_PUSH(*bans, ban_copy(ban));
}

void bans_remove(Bans *bans, const Ban *subject)
{
    const Ban *ban = bans_find(bans, subject);
    if (!ban)
        return;
    ban_free(ban);
    ARRAY_REMOVE(*bans, (size_t)(ban - bans->items));
}

bool ban_covers(const Ban *ban, const Ban *login)
{
    return ban->address
               ? text_equal(ban->address, login->address)
               : text_equal(ban->player, login->player) && text_equal(ban->session, login->session);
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
    if (ban->address)
        log_write(log, LOG_INFO, "%s was %s", ban->address, verb);
    else
        log_write(log, LOG_INFO, "session '%s': '%s' was %s", ban->session, ban->player, verb);
}

void bans_free(Bans *bans)
{
    ARRAY_EACH (const Ban, ban, *bans)
        ban_free(ban);
    ARRAY_FREE(*bans);
}
