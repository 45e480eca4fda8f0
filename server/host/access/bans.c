#include "server/host/access/bans.h"

#include <inttypes.h>
#include <time.h>

#include "base/name_table.h"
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

HeldBan ban_prepare(const Ban *ban)
{
    HeldBan held = {.ban = *ban};
    held.has_network = ban->address && network_parse_households(ban->address, &held.network);
    return held;
}

static HeldBan ban_copy(const Ban *ban)
{
    return ban_prepare(&(Ban){copy_of(ban->session), copy_of(ban->player), copy_of(ban->address),
                              copy_of(ban->reason), ban->time, ban->until, ban->mute});
}

static bool same_subject(const Ban *a, const Ban *b)
{
    return a->mute == b->mute && text_equal(a->address, b->address) &&
           text_equal(a->session, b->session) && text_equal(a->player, b->player);
}

static bool names_player(const Ban *ban, const char *session, const char *player)
{
    return text_equal(ban->session, session) && names_match(ban->player, player);
}

bool ban_covers(const HeldBan *held, const Visitor *visitor)
{
    if (!held->ban.address)
        return names_player(&held->ban, visitor->session, visitor->player);
    return held->has_network && network_includes(&held->network, visitor->address) &&
           network_is_ipv4(&held->network) == (bool)IN6_IS_ADDR_V4MAPPED(&visitor->address.ip);
}

bool ban_is_lifted_by(const Ban *ban, const Ban *subject)
{
    return ban->mute == subject->mute &&
           (ban->address ? text_equal(ban->address, subject->address)
                         : names_player(ban, subject->session, subject->player));
}

static bool has_ended(const Ban *ban, int64_t now)
{
    return ban->until && ban->until <= now;
}

static bool ends_by(const Ban *ban, const Ban *other)
{
    return !other->until || has_ended(ban, other->until);
}

static void remove_where(Bans *bans, bool (*matches)(const Ban *, const Ban *), const Ban *subject)
{
    size_t kept = 0;
    ARRAY_EACH (const HeldBan, held, *bans) {
        if (matches(&held->ban, subject))
            ban_free(&held->ban);
        else
            bans->items[kept++] = *held;
    }
    bans->count = kept;
}

void bans_add(Bans *bans, const Ban *ban)
{
    HeldBan copy = ban_copy(ban);
    remove_where(bans, same_subject, &copy.ban);
    ARRAY_PUSH(*bans, copy);
}

void bans_add_all(Bans *bans, BanList list)
{
    ARRAY_EACH (const Ban, ban, list)
        ARRAY_PUSH(*bans, ban_copy(ban));
}

void bans_remove(Bans *bans, const Ban *subject)
{
    remove_where(bans, ban_is_lifted_by, subject);
}

void bans_remove_expired(Bans *bans, int64_t now)
{
    remove_where(bans, ends_by, &(Ban){.until = now});
}

bool bans_hold(const Bans *bans, const Ban *subject)
{
    ARRAY_EACH (const HeldBan, held, *bans)
        if (same_subject(&held->ban, subject))
            return true;
    return false;
}

bool bans_equal(const Bans *bans, BanList list)
{
    bool equal = bans->count == list.count;
    for (size_t i = 0; equal && i < list.count; i++) {
        const Ban *a = &bans->items[i].ban;
        const Ban *b = &list.items[i];
        equal = same_subject(a, b) && a->time == b->time && a->until == b->until &&
                text_equal(a->reason, b->reason);
    }
    return equal;
}

static const char *key_of(const Ban *ban, Arena *arena)
{
    return arena_format(arena, "%d %" PRId64 " %s\n%s", ban->mute, ban->until,
                        ban->address ? "" : ban->session,
                        ban->address ? ban->address : ban->player);
}

BanList bans_since(const Bans *bans, const Bans *earlier, Arena *arena)
{
    NameTable known = {0};
    ARRAY_EACH (HeldBan, held, *earlier)
        name_table_put(&known, key_of(&held->ban, arena), held);
    Ban *added = ARENA_ARRAY(arena, Ban, bans->count);
    size_t count = 0;
    ARRAY_EACH (const HeldBan, held, *bans)
        if (!name_table_get(&known, key_of(&held->ban, arena)))
            added[count++] = held->ban;
    name_table_free(&known);
    return (BanList){added, count};
}

const Ban *bans_find(const Bans *bans, const Visitor *visitor, bool mute, int64_t now)
{
    const Ban *found = NULL;
    ARRAY_EACH (const HeldBan, held, *bans)
        if (held->ban.mute == mute && !has_ended(&held->ban, now) && ban_covers(held, visitor) &&
            (!found || !ends_by(&held->ban, found)))
            found = &held->ban;
    return found;
}

const char *ban_participle(const Ban *ban)
{
    return ban->mute ? "muted" : "banned";
}

BanTerm ban_term(const Ban *ban)
{
    BanTerm term;
    time_t until = ban->until;
    struct tm utc;
    if (!until || !gmtime_r(&until, &utc) ||
        !strftime(term.text, sizeof term.text, " until %Y-%m-%d %H:%M:%S UTC", &utc))
        term.text[0] = '\0';
    return term;
}

BanFarewell ban_farewell(const Ban *ban)
{
    BanFarewell farewell;
    bool given = ban->reason && *ban->reason;
    snprintf(farewell.text, sizeof farewell.text, "banned by the operator%s%s%s",
             ban_term(ban).text, given ? ": " : "", given ? ban->reason : "");
    return farewell;
}

void ban_log(const Log *log, const Ban *ban, bool lifted)
{
    LogSubject subject = {ban->session, ban->player, ban->address};
    const char *prefix = lifted ? "un" : "";
    if (ban->address)
        log_with(log, LOG_INFO, subject, "%s was %s%s%s", ban->address, prefix, ban_participle(ban),
                 ban_term(ban).text);
    else
        log_about(log, LOG_INFO, subject, "was %s%s%s", prefix, ban_participle(ban),
                  ban_term(ban).text);
}

void bans_free(Bans *bans)
{
    ARRAY_EACH (const HeldBan, held, *bans)
        ban_free(&held->ban);
    ARRAY_FREE(*bans);
}
