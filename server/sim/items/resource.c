/* Trees and ore: gathering from them, using them up, and growing back. */
#include "protocol/motion/angle.h"
#include "protocol/motion/slide.h"
#include "server/sim/grant.h"
#include "server/sim/items/equipment.h"
#include "server/sim/items/object.h"
#include "server/sim/items/weapon.h"
#include "server/sim/player.h"

enum {
    CHANCE_STEPS = 10000,
    SPILL_DRIFT = UNIT_PER_SECOND,
    SPILL_RISE = 8 * UNIT_PER_SECOND,
};

static const ResourceData *data_of(const Entity *entity)
{
    return &entity->def->object.item->resource;
}

/* ---- Growing back ---- */

static void become_spent(Entity *entity, int64_t regrows_at)
{
    entity->marks |= MARK_INERT;
    entity->regrows_at = regrows_at;
    if (data_of(entity)->regrow_frames > 0)
        entity_wake(entity);
}

static void regrow_if_due(Entity *entity)
{
    if (!data_of(entity)->regrow_frames ||
        entity->stage->session->outbox.frame < entity->regrows_at)
        return;
    ObjectRecord record = object_record(entity);
    record.remaining = data_of(entity)->amount;
    record.until = 0;
    object_save(entity, record);
    entity->marks &= ~MARK_INERT;
    entity_sleep(entity);
}

static void resource_place(Entity *entity)
{
    ObjectRecord record = object_record(entity);
    if (record.remaining > 0)
        return;
    become_spent(entity, record.until);
    regrow_if_due(entity);
}

/* ---- Gathering ---- */

/* Throws items up on the player's side of the resource, where they can be reached. Returns how
 * many: fewer only if the map is full. */
static int32_t spill(const Entity *entity, const Player *player, ItemAmount amount)
{
    const Body *body = &player->body;
    Hull hull = {.size = {ITEM_SIZE, ITEM_SIZE, ITEM_SIZE}, .inside = body->inside};
    Vec3 towards = vec_sub(entity->position, body->position);
    towards.y = 0;
    Vec3 from = slide(&entity->stage->scene, hull, body->position, towards).position;
    PickupDef what = pickup_def(amount.item, amount.item->info.type);
    int32_t spilt = 0;
    while (spilt < amount.count) {
        int32_t count = clamp_int(amount.count - spilt, 1, amount.item->info.max_stack);
        what.instance = stack_of(amount.item, count, entity->def->object.material);
        int32_t facing = (int32_t)random_below(&player->session->random, FACINGS);
        Vec3 velocity = facing_vector(facing, SPILL_DRIFT);
        velocity.y = SPILL_RISE;
        if (!item_create(entity->stage, what, from, velocity, NO_TIMER, body->inside))
            break;
        spilt += count;
    }
    return spilt;
}

/* The whole part of the factor, and one more as often as its fraction says. */
static int32_t roll_yield(Random *random, double factor)
{
    int32_t steps = round_to_int(factor * CHANCE_STEPS);
    int32_t fraction = steps % CHANCE_STEPS;
    return steps / CHANCE_STEPS +
           (fraction > 0 && (int32_t)random_below(random, CHANCE_STEPS) < fraction);
}

/* Returns how many reached the bag or the ground. */
static int32_t hand_over(const Entity *entity, Player *player, int32_t count)
{
    const ItemDef *item = data_of(entity)->yield;
    Grant what = {item, item->info.type, NO_SLOT, .reason = "gather",
                  .instance = stack_of(item, count, entity->def->object.material)};
    return grant(player, what) ? count : spill(entity, player, (ItemAmount){item, count});
}

static void take_from(Entity *entity, Player *player, int32_t count)
{
    const ResourceData *data = data_of(entity);
    ObjectRecord record = object_record(entity);
    record.remaining -= hand_over(entity, player, clamp_int(count, 1, record.remaining));
    if (record.remaining == 0) {
        if (data->regrow_frames > 0)
            record.until = player->session->outbox.frame + data->regrow_frames;
        become_spent(entity, record.until);
        object_cue(entity, "destroyed_sound");
        object_cue(entity, "destroyed_particle_effect");
        ARRAY_EACH (const ItemAmount, amount, data->on_destroy)
            spill(entity, player, *amount);
    }
    object_save(entity, record);
}

static Refusal check_gathering(const Entity *entity, const Player *player)
{
    const ResourceData *data = data_of(entity);
    if (entity->marks & MARK_INERT)
        return (Refusal){"spent", "There is nothing left to gather."};
    if (data->required_tool && !equipment_is_tool(equipment_in_hand(player), data->required_tool))
        return (Refusal){"wrong_tool",
                         arena_format(&player->session->outbox.arena,
                                      "You need this tool in hand: %s.", data->required_tool)};
    if (vitals_stamina(player) < data->stamina_drain)
        return (Refusal){"tired", "You are too tired."};
    return ACCEPTED;
}

static void gather(Entity *entity, Player *player)
{
    vitals_spend_stamina(player, data_of(entity)->stamina_drain);
    object_cue(entity, "hit_sounds");
    object_cue(entity, "hit_particle_effect");
    int32_t count = roll_yield(&player->session->random, data_of(entity)->chance);
    if (count > 0)
        take_from(entity, player, count);
    equipment_wear_down(player, WORN_WEAPON);
}

static bool resource_strike(Entity *entity, Strike strike)
{
    if (strike.kind != STRIKE_WEAPON)
        return true;
    Refusal refusal = check_gathering(entity, strike.player);
    if (refusal.reason)
        *strike.refusal = refusal;
    else
        gather(entity, strike.player);
    return !refusal.reason;
}

/* A swing that cannot miss, whichever way the player faces, and works bare-handed too. */
static void resource_interact(Entity *entity, Player *player)
{
    Refusal refusal = ability_is_ready(player) ? check_gathering(entity, player)
                                               : (Refusal){"too_soon", "You are not ready yet."};
    if (refusal.reason) {
        object_decline(player, refusal);
        return;
    }
    const ItemDef *in_hand = equipment_in_hand(player);
    if (in_hand)
        player_cue_item(player, "swing", in_hand);
    ability_block(player, WEAPON_COOLDOWN_FRAMES);
    gather(entity, player);
}

static const Behaviour RESOURCE_BEHAVIOUR = {
    OBJECT_COMMON,
    .place = resource_place,
    .step = regrow_if_due,
    .reach = object_reach,
    .interact = resource_interact,
    .strike = resource_strike,
    .describe = object_describe,
};

const ItemRules RESOURCE_RULES = {.placed = &RESOURCE_BEHAVIOUR};
