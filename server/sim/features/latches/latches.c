#include "server/sim/features/latches/latches.h"

#include <string.h>

#include "server/sim/core/carried.h"
#include "server/sim/core/entity.h"
#include "server/sim/core/player.h"
#include "server/sim/core/query.h"

typedef struct Latches {
    ARRAY(LatchRecord) set; /* in the order of `compare` */
    Pool texts;
} Latches;

typedef struct Rattling {
    int64_t until; /* they have been told of a lock, and have yet to leave it alone */
} Rattling;

static LAYOUT(latches_layout, Latches, ARRAY_MEMBER(set, UNSHOWN), MEMBER(texts));
static LAYOUT(rattling_layout, Rattling, MEMBER(until));

extern Feature LATCHES_FEATURE;

static Latches *latches_of(const Session *session)
{
    return PART(session, OF_SESSION, LATCHES_FEATURE);
}

static int compare(const LatchRecord *a, const LatchRecord *b)
{
    int order = strcmp(a->name, b->name);
    order = order ? order : strcmp(a->map ? a->map : "", b->map ? b->map : "");
    return order ? order : strcmp(a->kind, b->kind);
}

/* Whether it is set. `place` is the index that it has, or would get. */
static bool find(const Latches *latches, const LatchRecord *latch, size_t *place)
{
    size_t low = 0;
    for (size_t high = latches->set.count; low < high;) {
        size_t middle = low + (high - low) / 2;
        if (compare(&latches->set.items[middle], latch) < 0)
            low = middle + 1;
        else
            high = middle;
    }
    *place = low;
    return low < latches->set.count && compare(&latches->set.items[low], latch) == 0;
}

/* Returns whether that changed anything. */
static bool put(Latches *latches, LatchRecord latch)
{
    size_t place;
    if (find(latches, &latch, &place) == latch.on)
        return false;
    if (!latch.on) {
        ARRAY_REMOVE(latches->set, place);
        return true;
    }
    ARRAY_PUSH(latches->set, latch);
    LatchRecord *slot = &latches->set.items[place];
    memmove(slot + 1, slot, (latches->set.count - 1 - place) * sizeof *slot);
    *slot = latch;
    return true;
}

bool latch_is_set(const Session *session, LatchRecord latch)
{
    size_t place;
    return find(latches_of(session), &latch, &place);
}

void latch_set(Session *session, LatchRecord latch, bool on)
{
    latch.on = on;
    if (put(latches_of(session), latch))
        outbox_save(&session->outbox, &(SaveRecord){RECORD_LATCH, .latch = latch});
}

static bool restore(Session *session, const SaveRecord *record)
{
    if (record->type != RECORD_LATCH)
        return false;
    Latches *latches = latches_of(session);
    const SaveRecord *copy = shape_copy(&SAVE_RECORD_SHAPE, record, 1, pool_arena(&latches->texts));
    put(latches, copy->latch);
    return true;
}

static void list(const Session *session, RecordArray *records)
{
    ARRAY_EACH (const LatchRecord, latch, latches_of(session)->set)
        ARRAY_PUSH(*records, (SaveRecord){RECORD_LATCH, .latch = *latch});
}

static LatchRecord lock_latch(const Map *map, const char *name)
{
    return (LatchRecord){"lock", map->def->id, .name = name};
}

/* The container in which the player carries the item, or NULL. */
static Container *holder_of(const Player *player, const ItemDef *item)
{
    for (ItemType type = ITEM_KEY; type <= ITEM_MEDAL; type++) {
        Container *shared = inventory_home(&player->session->inventory, NULL, type);
        if (container_find(shared, item->info.id) >= 0)
            return shared;
    }
    return carried_find(player, item->info.id);
}

static void rattle(const Entity *entity, Player *player)
{
    Outbox *outbox = &player->session->outbox;
    Rattling *rattling = PART(player, OF_PLAYER, LATCHES_FEATURE);
    if (outbox->frame >= rattling->until) {
        const char *text =
            arena_format(&outbox->arena, "Locked. It needs: %s", entity->def->key->info.name);
        player_tell(player, &(Event){EVENT_NOTICE, .notice = {"locked", text}});
    }
    rattling->until = outbox->frame + FRAMES_PER_SECOND;
}

bool keyhole_yields(const Entity *entity, Player *player)
{
    Session *session = player->session;
    const EntityDef *def = entity->def;
    if (!def->key || latch_is_set(session, lock_latch(entity->map, def->name)))
        return true;
    Container *holder = holder_of(player, def->key);
    if (!holder) {
        rattle(entity, player);
        return false;
    }
    if (def->takes_key)
        inventory_remove(&session->inventory, holder,
                         (size_t)container_find(holder, def->key->info.id),
                         player_cause(player, "unlock"));
    latch_set(session, lock_latch(entity->map, def->name), true);
    session->progress.conditions_changed = true;
    entity_cue(entity, "unlock");
    return true;
}

static bool is_unlocked(const Run *run, const Term *term)
{
    return latch_is_set(run->session, lock_latch(run->map, term->arguments[0].text));
}

static const TermForm TERMS[] = {
    {"UNLOCKED", "", "<word>", is_unlocked, FACT_LATCH, .internal = true, .means = MEANS_UNLOCKED},
    {0},
};

Feature LATCHES_FEATURE = {
    .parts = {[OF_SESSION] = latches_layout, [OF_PLAYER] = rattling_layout},
    .terms = TERMS,
    .on = {.restore = restore, .list = list},
};
