#include "server/sim/items/chest.h"

#include "server/sim/items/access.h"
#include "server/sim/items/object.h"
#include "server/sim/player.h"

static Container *contents_of(const Entity *chest)
{
    return inventory_container(&chest->stage->session->inventory, NULL,
                               chest->def->object.container);
}

static void show_lock(Entity *chest)
{
    if (object_record(chest).locked)
        chest->marks |= MARK_INERT;
    else
        chest->marks &= ~MARK_INERT;
}

static void save_lock(Entity *chest, bool locked)
{
    ObjectRecord record = object_record(chest);
    record.locked = locked;
    object_save(chest, record);
    show_lock(chest);
}

/* Its starting contents come with its first record, so they come once. */
static void stock(Entity *chest)
{
    const ObjectDef *def = &chest->def->object;
    ARRAY_EACH (const ItemAmount, amount, def->contents)
        inventory_add(&chest->stage->session->inventory, contents_of(chest),
                      stack_of(amount->item, amount->count, NULL), (Cause){.reason = "stock"});
    save_lock(chest, def->locked);
}

static void chest_place(Entity *chest)
{
    if (object_is_saved(chest))
        show_lock(chest);
    else
        stock(chest);
}

static void turn_key(Entity *chest, bool locked)
{
    for (SeatSet left = opened_by(chest); left;)
        opened_close(take_player(chest->stage->session, &left));
    save_lock(chest, locked);
    object_cue(chest, locked ? "lock_sound" : "unlock_sound");
}

static void chest_interact(Entity *chest, Player *player)
{
    bool locked = object_record(chest).locked;
    if (locked && !access_has_key(player, chest->def->object.key)) {
        object_decline(player, LOCKED);
        return;
    }
    if (locked)
        turn_key(chest, false);
    if (!opened_by(chest))
        object_cue(chest, "open_sound");
    if (!text_equal(chest->def->object.container, "storage"))
        contents_of(chest)->capacity = chest->def->object.item->container.max_slots;
    opened_begin(player, chest);
}

static void chest_closed(Entity *chest, Player *player)
{
    (void)player;
    if (!opened_by(chest))
        object_cue(chest, "close_sound");
}

static const Behaviour CHEST_BEHAVIOUR = {
    OBJECT_COMMON,        .reach = object_reach,  .interact = chest_interact,
    .place = chest_place, .closed = chest_closed, .describe = object_describe,
};

const ItemRules CHEST_RULES = {.placed = &CHEST_BEHAVIOUR};

/* The one that the player has open, or else the nearest. */
static Entity *chest_in_reach(const Player *player)
{
    if (opened_chest(player))
        return opened_entity(player);
    Entity *chest = NULL;
    int64_t nearest = INT64_MAX;
    const EntityArray *near = stage_near(player->stage, player->body.position, MAX_REACH);
    ARRAY_EACH (Entity *const, found, *near) {
        int64_t distance = vec_length_squared(vec_sub((*found)->position, player->body.position));
        if ((*found)->behaviour == &CHEST_BEHAVIOUR && distance < nearest &&
            object_in_reach(*found, player)) {
            nearest = distance;
            chest = *found;
        }
    }
    return chest;
}

Refusal chest_request_lock(Player *player, const ItemRequest *request, Held held)
{
    (void)held;
    Entity *chest = chest_in_reach(player);
    if (!chest)
        return (Refusal){"too_far", "There is no chest within reach."};
    if (object_record(chest).locked == request->locked)
        return (Refusal){"stale", request->locked ? "It is already locked." : "It is not locked."};
    if (!access_has_key(player, chest->def->object.key))
        return (Refusal){"no_key",
                         chest->def->object.key ? "You do not have its key." : "No key fits it."};
    turn_key(chest, request->locked);
    return ACCEPTED;
}
