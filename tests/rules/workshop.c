#include "tests/rules/workshop.h"

#include <string.h>

#include "server/sim/core/player.h"
#include "server/sim/features/items/access.h"
#include "server/sim/features/items/opened.h"
#include "server/sim/session.h"

enum { POUCH_SLOTS = 3, CHEST_SLOTS = 4 };

static const char WORLD[] = "{format: 1, name: 'Workshop', sizes: {bag: 6, storage: 3},"
                            " start: {map: 'field', position: [0, 0, 0]}}";

static const char ITEMS[] =
    "[{id: 'stone', item_name: 'Stone', max_stack_size: 5, drop_sound: 'thud',"
    "  pickup_sound: 'clack'},"
    " {id: 'iron', full_class_name: 'material', max_stack_size: 5, color: '#808890',"
    "  durability_bonus: 2, damage_bonus: 1},"
    " {id: 'log', full_class_name: 'fuel', max_stack_size: 5, energy_duration_per_unit: 3},"
    " {id: 'apple', full_class_name: 'food', max_stack_size: 3, amount: 2},"
    " {id: 'tonic', full_class_name: 'potion', amount: 4},"
    " {id: 'brass_key'},"
    " {id: 'chest', full_class_name: 'chest', max_slots: 4, open_sound: 'creak',"
    "  close_sound: 'slam', lock_sound: 'click', unlock_sound: 'clunk'},"
    " {id: 'pouch', full_class_name: 'bag', max_slots: 3, open_sound: 'rustle'},"
    " {id: 'casket', full_class_name: 'bag', is_locked: true, key: 'brass_key'},"
    " {id: 'arrow', full_class_name: 'arrow', max_stack_size: 5, damage: 1},"
    " {id: 'axe', full_class_name: 'weapon', damage: 1, durability: 3, tool_type: 'axe'},"
    " {id: 'bow', full_class_name: 'bow', durability: 2},"
    " {id: 'shirt', full_class_name: 'torso', armor: 1, durability: 2},"
    " {id: 'trousers', full_class_name: 'leggings'},"
    " {id: 'boots', full_class_name: 'shoes'},"
    " {id: 'shield', full_class_name: 'off_hand', armor: 1},"
    " {id: 'oak', full_class_name: 'tree', required_tool_type: 'axe', resource_item: 'log',"
    "  resource_amount: 2, stamina_drain: 2, on_destroy_items: ['apple'], regrow_time: 1},"
    " {id: 'vein', full_class_name: 'ore_mine', resource_item: 'stone', resource_amount: 3,"
    "  stamina_drain: 20, gather_chance_factor: 0.8, regrow_time: 1},"
    " {id: 'anvil', full_class_name: 'crafting_desk', stamina_drain: 10, crafting_recipe_db:"
    "  [{product: 'iron', ingredients: ['stone'], time: 0.1},"
    "   {product: 'arrow', count: 2, ingredients: ['log'], time: 0.1}]},"
    " {id: 'forge', full_class_name: 'crafting_desk', fuel_data: 'log', stamina_drain: 10,"
    "  crafting_recipe_db: [{product: 'iron', ingredients: ['stone'], time: 0.1},"
    "   {product: 'axe', ingredients: ['iron'], time: 0.3},"
    "   {product: 'arrow', count: 7, ingredients: ['log'], time: 0.2},"
    "   {product: 'boots', ingredients: ['pouch'], time: 0.1}]}]";

static Game *game_on_maps(const char *field, const char *yard)
{
    Arena arena = {0};
    const char *maps[] = {field, yard};
    for (size_t i = 0; i < COUNT_OF(maps); i++)
        maps[i] = arena_format(&arena, "{solids: [" FLOOR "], entities: [%s]}", maps[i]);
    Game *game = game_of({"world.json", WORLD}, {"items/workshop.json", ITEMS},
                         {"maps/field.json", maps[0]}, {"maps/yard.json", maps[1]});
    arena_free(&arena);
    return game;
}

Game *workshop_with(const char *entities)
{
    return game_on_maps(entities, "");
}

#define OBJECT(item, id, x, more)                                                                \
    "{type: 'item', item: '" item "', id: '" id "', position: [" #x ", 0, 0], solid: false" more \
    "},"
#define PEDLAR(x, says) "{type: 'npc', position: [" #x ", 0, 8], says: '" says "|end|'},"

Game *workshop(void)
{
    /* clang-format off */
    return game_on_maps(
        OBJECT("chest", "loot", 0, ", contents: ['pouch', 'brass_key', 'charm', 'MoneySmall']")
        OBJECT("chest", "safe", 6, ", locked: true, key: 'key', contents: [{stone: 9}]")
        OBJECT("chest", "store", 12, ", storage: true, key: 'brass_key'")
        OBJECT("forge", "forge", 18, "")
        OBJECT("anvil", "anvil", -18, "")
        OBJECT("oak", "oak", 24, "")
        OBJECT("vein", "vein", 30, "")
        "{type: 'item', item: 'key', position: [-6, 0, 0], activationflag: 9},"
        "{type: 'item', item: 'arrow', count: 4, material: 'iron', position: [-12, 0, 0]},"
        PEDLAR(0, "|makeitem,axe,1,iron||makeitem,log,4||makeitem,stone,7|")
        PEDLAR(8, "|makeitem,bow,1||makeitem,arrow,3||makeitem,apple,2||makeitem,log,2|")
        PEDLAR(16, "|makeitem,apple,3||makeitem,pouch,2||makeitem,shirt,1|")
        PEDLAR(24, "|warp,yard|"),
        OBJECT("chest", "store", 0, ", storage: true")
        PEDLAR(0, "|makeitem,trousers,1||makeitem,shield,1||makeitem,tonic,1||warp,field|")
        PEDLAR(8, "|warp,field|"));
    /* clang-format on */
}

static int32_t roll(Random *random, size_t bound)
{
    return (int32_t)random_below(random, (uint32_t)bound);
}

static const Container *near_container(Random *random, const Player *player)
{
    const Container *open = opened_of(player)->bag ? opened_of(player)->bag : opened_chest(player);
    if (roll(random, 8) == 0)
        return worn_by(player, (Worn)(WORN_WEAPON + roll(random, WORN_COUNT - WORN_WEAPON)));
    return open && roll(random, 2) ? open : bag_of(player);
}

static void go_wild(Random *random, const Player *player, ItemRequest *request)
{
    static const int32_t NUMBERS[] = {INT32_MIN, -1, 0, 1, 2, 7, MAX_STACKS, INT32_MAX};
    const Inventory *inventory = &player->session->inventory;
    const Container *any = inventory->containers.items[roll(random, inventory->containers.count)];
    const char *const TEXTS[] = {NULL, "", "nowhere", "stone", "key", any->name, any->name};
    int32_t *numbers[] = {&request->index, &request->held, &request->count, &request->onto,
                          &request->serial};
    const char **texts[] = {&request->from, &request->to, &request->item, &request->recipe};
    if (roll(random, 2))
        *numbers[roll(random, COUNT_OF(numbers))] = NUMBERS[roll(random, COUNT_OF(NUMBERS))];
    else
        *texts[roll(random, COUNT_OF(texts))] = TEXTS[roll(random, COUNT_OF(TEXTS))];
}

static RequestType pick_type(Random *random, const Player *player)
{
    static const RequestType TYPES[] = {
        REQUEST_MOVE,  REQUEST_MOVE,   REQUEST_MOVE,   REQUEST_SPLIT, REQUEST_MERGE,
        REQUEST_MERGE, REQUEST_DROP,   REQUEST_USE,    REQUEST_USE,   REQUEST_CLOSE,
        REQUEST_LOCK,  REQUEST_ATTACK, REQUEST_ATTACK, REQUEST_CRAFT, REQUEST_ADD_FUEL};
    bool at_desk = opened_entity(player) && !opened_chest(player);
    if (at_desk && roll(random, 5))
        return roll(random, 2) ? REQUEST_CRAFT : REQUEST_ADD_FUEL;
    return TYPES[roll(random, COUNT_OF(TYPES))];
}

Request workshop_request(Random *random, const Guest *guest)
{
    static const char *const RECIPES[] = {"iron", "axe", "arrow", "boots"};
    const Player *player = player_of(guest);
    const Container *from = near_container(random, player);
    const Container *to = near_container(random, player);
    Request request = {pick_type(random, player), .item = {.from = from->name, .to = to->name}};
    ItemRequest *item = &request.item;
    item->onto = roll(random, to->stacks.count + 1);
    item->recipe = RECIPES[roll(random, COUNT_OF(RECIPES))];
    item->locked = roll(random, 2);
    if (from->stacks.count) {
        item->index = roll(random, from->stacks.count);
        if (request.type == REQUEST_ADD_FUEL && container_count(from, "log") && roll(random, 4))
            item->index = container_find(from, "log");
        const ItemStack *stack = &from->stacks.items[item->index];
        item->item = stack->item;
        item->held = roll(random, 2) ? stack->count : 0;
        item->count = roll(random, (size_t)stack->count + 1);
    }
    if (roll(random, 5) == 0)
        go_wild(random, player, item);
    return request;
}

static bool is_bag_contents(const Container *container)
{
    return strncmp(container->name, "bag:", strlen("bag:")) == 0;
}

static int count_ways_in(const Inventory *inventory, const char *contents)
{
    int ways = 0;
    ARRAY_EACH (Container *const, container, inventory->containers)
        ARRAY_EACH (const ItemStack, stack, (*container)->stacks)
            ways += text_equal(stack->contents, contents);
    return ways;
}

static void check_container(const Inventory *inventory, Container *container)
{
    const char *slash = strchr(container->name, '/');
    bool is_chest = slash && !strchr(slash + 1, '/'); /* a desk's fuel has a second one */
    int32_t slots = is_bag_contents(container) ? POUCH_SLOTS
                    : is_chest                 ? CHEST_SLOTS
                                               : container->capacity;
    if (container->stacks.count > (size_t)slots)
        fail_msg("%s holds %zu stacks", container->name, container->stacks.count);
    if (container->stacks.count && is_bag_contents(inventory_outermost(inventory, container)))
        fail_msg("there is no way into %s", container->name);
    int worn = container->player ? text_find_loosely(WORN_NAMES, container->name) : -1;
    ARRAY_EACH (const ItemStack, stack, container->stacks) {
        const ItemDef *item = world_item(inventory->world, stack->item);
        assert_in_range(stack->count, 1, item->info.max_stack);
        assert_true(worn < 0 || item->info.worn == (Worn)worn);
        assert_true(!stack->contents || count_ways_in(inventory, stack->contents) == 1);
    }
}

void workshop_check_limits(const Game *game)
{
    const Inventory *inventory = &game->session->inventory;
    ARRAY_EACH (Container *const, container, inventory->containers)
        check_container(inventory, *container);
}

void workshop_check_reload(const Game *game)
{
    SaveRecords save = {game->save.items, game->save.count};
    Session *reloaded = session_create(game->world, save, game->saved_frame, game->seed);
    Arena arena = {0};
    SaveRecords listed = session_save(reloaded, &arena);
    assert_int_equal(listed.count, save.count);
    ARRAY_EACH (const SaveRecord, record, listed) {
        const SaveRecord *kept = saved(game, *record);
        assert_true(kept && shape_equal(&SAVE_RECORD_SHAPE, kept, record));
    }
    assert_int_equal(reloaded->outbox.warnings.count + reloaded->outbox.ledger.count, 0);
    arena_free(&arena);
    session_free(reloaded);
}
