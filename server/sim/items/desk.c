#include "server/sim/items/desk.h"

#include "server/sim/items/equipment.h"
#include "server/sim/items/fuel.h"
#include "server/sim/items/object.h"
#include "server/sim/items/recipe.h"
#include "server/sim/player.h"

static const Refusal NO_DESK = {"not_open", "You have no crafting desk open."};
static const Refusal NO_FUEL = {"no_fuel", "The fire is out."};
static const Refusal LEFT = {"closed", "You left the desk."};

static const DeskData *data_of(const Entity *entity)
{
    return &entity->def->object.item->desk;
}

static Entity *open_desk(const Player *player)
{
    Entity *entity = opened_entity(player);
    return entity && entity->def->object.item->data == DATA_DESK ? entity : NULL;
}

/* ---- Crafting ---- */

/* Asked when a recipe starts, and again when it ends. */
static Refusal check_crafting(const Entity *entity, Player *player, const Recipe *recipe,
                              RecipePlan *plan)
{
    const DeskData *data = data_of(entity);
    if (open_desk(player) != entity)
        return LEFT;
    /* A full bag's prompt lists the bag, which must not change beneath it. */
    if (player_locks(player) & ~(LOCK_PAUSE | LOCK_ACTION))
        return (Refusal){"busy", "You are in the middle of something."};
    if (!equipment_has_tool(player, data->required_tool))
        return (Refusal){"wrong_tool",
                         arena_format(&player->session->outbox.arena, "You need this tool: %s.",
                                      data->required_tool)};
    if (fuel_is_out(entity))
        return NO_FUEL;
    if (vitals_stamina(player) < data->stamina_drain)
        return (Refusal){"tired", "You are too tired."};
    return recipe_plan(player, recipe, plan);
}

static void interrupt(Entity *entity, Refusal why)
{
    Desk *desk = &entity->desk;
    if (desk->crafter)
        player_tell(desk->crafter, &(Event){EVENT_CRAFT_INTERRUPTED,
                                            .craft = {entity->id, desk->recipe->id,
                                                      .reason = why.reason, .text = why.text}});
    desk->crafter = NULL;
}

static void finish(Entity *entity)
{
    Desk *desk = &entity->desk;
    Player *player = desk->crafter;
    RecipePlan plan = {0};
    Refusal refusal = check_crafting(entity, player, desk->recipe, &plan);
    if (refusal.reason) {
        interrupt(entity, refusal);
        return;
    }
    desk->crafter = NULL;
    vitals_spend_stamina(player, data_of(entity)->stamina_drain);
    recipe_carry_out(player, desk->recipe, &plan);
    object_cue(entity, "hit_particle_effect");
    player_tell(player, &(Event){EVENT_CRAFTED,
                                 .craft = {entity->id, desk->recipe->id, .item = plan.product.item,
                                           .material = plan.product.material,
                                           .count = plan.product.count}});
}

static const Recipe *find_recipe(const Entity *entity, const char *id)
{
    ARRAY_EACH (const Recipe, recipe, data_of(entity)->recipes)
        if (text_equal(recipe->id, id))
            return recipe;
    return NULL;
}

Refusal desk_craft(Player *player, const ItemRequest *request, Held held)
{
    (void)held;
    Entity *entity = open_desk(player);
    if (!entity)
        return NO_DESK;
    Desk *desk = &entity->desk;
    if (desk->crafter)
        return (Refusal){"crafting", "You are already making something."};
    const Recipe *recipe = find_recipe(entity, request->recipe);
    if (!recipe)
        return (Refusal){"no_recipe", "That cannot be made here."};
    Refusal refusal = check_crafting(entity, player, recipe, &(RecipePlan){0});
    if (refusal.reason)
        return refusal;
    desk->crafter = player;
    desk->recipe = recipe;
    desk->done_at = player->session->outbox.frame + recipe->frames;
    entity_wake(entity);
    object_cue(entity, "crafting_sounds");
    player_tell(player, &(Event){EVENT_CRAFTING,
                                 .craft = {entity->id, recipe->id, .frames = recipe->frames}});
    return ACCEPTED;
}

Refusal desk_add_fuel(Player *player, const ItemRequest *request, Held held)
{
    Entity *entity = open_desk(player);
    return entity ? fuel_add(entity, player, held, request->count) : NO_DESK;
}

/* ---- In the map ---- */

/* The product comes first, so that fuel which lasts exactly as long as a recipe is enough. */
static void desk_step(Entity *entity)
{
    Desk *desk = &entity->desk;
    if (desk->crafter && entity->stage->session->outbox.frame >= desk->done_at)
        finish(entity);
    fuel_burn(entity);
    if (fuel_is_out(entity))
        interrupt(entity, NO_FUEL);
    if (!desk->crafter && (!desk->fuel || fuel_is_out(entity)))
        entity_sleep(entity);
}

static void desk_open(Entity *entity, Player *player)
{
    if (opened_by(entity) & ~seat_bit(player->seat)) {
        object_decline(player, (Refusal){"in_use", "Someone else is using it."});
        return;
    }
    if (player->opened.entity == entity)
        return;
    const DeskData *data = data_of(entity);
    Event event = {EVENT_DESK, .desk = {.entity = entity->id,
                                        .item = entity->def->object.item->info.id,
                                        .tool = data->required_tool,
                                        .stamina = data->stamina_drain,
                                        .needs_fuel = data->needs_fuel,
                                        .fuel = data->fuel ? data->fuel->info.id : NULL,
                                        .fire = fuel_left(entity)}};
    event.desk.recipes.items = recipes_describe(data, &player->session->outbox.arena);
    event.desk.recipes.count = data->recipes.count;
    opened_begin(player, entity);
    player_tell(player, &event);
}

static void desk_closed(Entity *entity, Player *player)
{
    (void)player;
    interrupt(entity, LEFT);
}

static void desk_vanish(Entity *entity)
{
    interrupt(entity, (Refusal){"closed", "The desk has gone."});
}

static const Behaviour DESK_BEHAVIOUR = {
    OBJECT_COMMON,         .place = fuel_load,          .vanish = desk_vanish,
    .step = desk_step,     .reach = object_reach,       .interact = desk_open,
    .closed = desk_closed, .describe = object_describe,
};

const ItemRules DESK_RULES = {.placed = &DESK_BEHAVIOUR};
