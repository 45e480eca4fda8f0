#include "server/host/access/enforcement.h"

#include "server/host/member.h"

int enforce_ban(Instance *const *instances, size_t count, const Ban *ban)
{
    BanFarewell farewell = ban_farewell(ban);
    int dismissed = 0;
    for (size_t i = 0; !ban->mute && i < count; i++)
        if (ban->address || text_equal(ban->session, instances[i]->name))
            dismissed += members_expel(instances[i], ban, REASON_BANNED, farewell.text);
    return dismissed;
}

static void apply_unsaved(Access *access)
{
    for (size_t i = 0; i < access->operations.count; i++) {
        const Operation *operation = access->operations.items[i];
        if (operation->reads || operation->amendment)
            continue;
        if (operation->change.type == ACCESS_BAN)
            bans_add(&access->bans, &operation->change.subject);
        else if (operation->change.type == ACCESS_UNBAN)
            bans_remove(&access->bans, &operation->change.subject);
    }
}

/* Only the new ones are held against the players, so that the cost is not their product. */
void enforce_saved_bans(Access *access, Instance *const *instances, size_t count, BanList saved)
{
    access->bans_fresh_ms = access->now_ms + REREAD_BANS_MS + REREAD_BANS_MS / 2;
    if (bans_equal(&access->bans, saved))
        return;
    Bans earlier = access->bans;
    access->bans = (Bans){0};
    bans_add_all(&access->bans, saved);
    apply_unsaved(access);
    Arena arena = {0};
    BanList added = bans_since(&access->bans, &earlier, &arena);
    ARRAY_EACH (const Ban, ban, added)
        enforce_ban(instances, count, ban);
    arena_free(&arena);
    bans_free(&earlier);
}
