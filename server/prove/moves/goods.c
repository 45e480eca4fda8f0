#include "server/prove/moves/goods.h"

#include "base/text.h"
#include "server/content/entities/object.h"
#include "server/prove/moves/acting.h"
#include "server/prove/moves/footing.h"
#include "server/prove/moves/going.h"

enum { BOW_RANGE = 12 * UNIT, MOST_GATHERING_BLOWS = 8, DROP_FRAMES = 45 };

static const char BAG[] = "bag";

static const ItemDef *item_of(const Turn *turn)
{
    const World *world = turn->play->world;
    return (size_t)turn->move.item < world->items.count ? &world->items.items[turn->move.item]
                                                        : NULL;
}

static int32_t find_stack(Stacks stacks, const ItemDef *item)
{
    for (size_t i = 0; item && i < stacks.count; i++)
        if (text_equal(stacks.items[i].item, item->info.id))
            return (int32_t)i;
    return -1;
}

static int64_t count_in(Stacks stacks, const ItemDef *item)
{
    int64_t count = 0;
    ARRAY_EACH (const ItemStack, stack, stacks)
        count += text_equal(stack->item, item->info.id) ? stack->count : 0;
    return count;
}

bool goods_suffice(Stacks bag, const Recipe *recipe)
{
    ARRAY_EACH (const ItemAmount, needed, recipe->ingredients)
        if (count_in(bag, needed->item) < needed->count)
            return false;
    return true;
}

/* Makes a request about the item's first stack in `request.from`. False if there is none. */
static bool ask_about(Turn *turn, RequestType type, const ItemDef *item, ItemRequest request)
{
    Stacks stacks = sight_stacks(&turn->sight, request.from);
    request.index = find_stack(stacks, item);
    if (!item || request.index < 0)
        return false;
    request.item = item->info.id;
    request.count = clamp_int(request.count, 0, stacks.items[request.index].count);
    return turn_ask(turn, (Request){type, .item = request});
}

static bool is_worn(const Turn *turn, const ItemDef *item)
{
    return item->info.worn &&
           find_stack(sight_stacks(&turn->sight, WORN_NAMES[item->info.worn]), item) >= 0;
}

static bool put_on(Turn *turn, const ItemDef *item)
{
    if (item && item->info.worn && !is_worn(turn, item))
        ask_about(turn, REQUEST_USE, item, (ItemRequest){.from = BAG});
    return item && is_worn(turn, item);
}

void goods_attack(Turn *turn)
{
    const ItemDef *weapon = item_of(turn);
    if (!put_on(turn, weapon))
        return;
    int32_t range = UNIT + (weapon->item_class == CLASS_bow ? turn_roll(turn, BOW_RANGE) : 0);
    act_fight(turn, (Request){.type = REQUEST_ATTACK}, range);
}

static const ObjectDef *target_object(const Turn *turn)
{
    Thing thing;
    return turn_target(turn, &thing) ? as_object(thing.def) : NULL;
}

static bool target_is_inert(const Turn *turn)
{
    Thing thing;
    return !turn_target(turn, &thing) || (thing.marks & MARK_INERT);
}

void goods_gather(Turn *turn)
{
    put_on(turn, item_of(turn));
    int32_t blows = 1 + turn_roll(turn, MOST_GATHERING_BLOWS);
    while (blows-- && !target_is_inert(turn) && turn_wait_until_ready(turn))
        if (!act_reach_and_interact(turn))
            return;
}

/* Returns the name of its container, or NULL. */
static const char *open_chest(Turn *turn)
{
    const ObjectDef *chest = target_object(turn);
    bool opened =
        chest && chest->container && act_reach_and_interact(turn) && !target_is_inert(turn);
    return opened ? chest->container : NULL;
}

static void shut(Turn *turn)
{
    turn_ask(turn, (Request){.type = REQUEST_CLOSE});
}

void goods_take(Turn *turn)
{
    const char *chest = open_chest(turn);
    if (!chest)
        return;
    ItemRequest request = {.from = chest, .to = BAG};
    if (item_of(turn)) {
        ask_about(turn, REQUEST_MOVE, item_of(turn), request);
    } else {
        for (size_t i = sight_stacks(&turn->sight, chest).count; i-- > 0;) {
            Stacks stacks = sight_stacks(&turn->sight, chest);
            if (i < stacks.count)
                ask_about(turn, REQUEST_MOVE, world_item(turn->play->world, stacks.items[i].item),
                          request);
        }
    }
    shut(turn);
}

void goods_store(Turn *turn)
{
    const char *chest = open_chest(turn);
    if (!chest)
        return;
    ask_about(turn, REQUEST_MOVE, item_of(turn), (ItemRequest){.from = BAG, .to = chest});
    shut(turn);
}

/* Adds enough of one of the bag's fuels to last the recipe. */
static void stoke(Turn *turn, const DeskData *desk, const Recipe *recipe)
{
    const ItemDef *fuel = NULL;
    int32_t fuels = 0;
    Stacks bag = sight_stacks(&turn->sight, BAG);
    ARRAY_EACH (const ItemStack, stack, bag) {
        const ItemDef *item = world_item(turn->play->world, stack->item);
        if (item && item->data == DATA_FUEL && (!desk->fuel || item == desk->fuel) &&
            !turn_roll(turn, ++fuels))
            fuel = item;
    }
    int32_t burn = fuel ? clamp_int(fuel->material.burn_frames, 1, INT32_MAX) : 1;
    int32_t units = recipe->frames / burn + 1;
    while (units-- > 0)
        if (!ask_about(turn, REQUEST_ADD_FUEL, fuel, (ItemRequest){.from = BAG, .count = 1}))
            return;
}

void goods_craft(Turn *turn)
{
    const ObjectDef *object = target_object(turn);
    if (!object || object->item->data != DATA_DESK)
        return;
    const DeskData *desk = &object->item->desk;
    if ((size_t)turn->move.item >= desk->recipes.count || !act_reach_and_interact(turn))
        return;
    const Recipe *recipe = &desk->recipes.items[turn->move.item];
    if (desk->needs_fuel && (target_is_inert(turn) || !turn_roll(turn, 4)))
        stoke(turn, desk, recipe);
    if (!target_is_inert(turn) && goods_suffice(sight_stacks(&turn->sight, BAG), recipe) &&
        turn_ask(turn, (Request){REQUEST_CRAFT, .item.recipe = recipe->id})) {
        turn_prolong(turn, recipe->frames);
        turn_hold(turn, (Command){0}, recipe->frames);
    }
    shut(turn);
}

void goods_use(Turn *turn)
{
    const ItemDef *item = item_of(turn);
    if (item)
        ask_about(turn, REQUEST_USE, item,
                  (ItemRequest){.from = is_worn(turn, item) ? WORN_NAMES[item->info.worn] : BAG});
}

static bool drop(Turn *turn)
{
    return ask_about(turn, REQUEST_DROP, item_of(turn),
                     (ItemRequest){.from = BAG, .count = !turn_roll(turn, 4)}) &&
           turn_hold(turn, (Command){0}, DROP_FRAMES);
}

void goods_drop(Turn *turn)
{
    drop(turn);
}

/* The id of the nearest item that the map did not place, or 0. */
static int32_t nearest_loose_item(const Sight *sight)
{
    int32_t nearest = 0, least = INT32_MAX;
    for (int32_t id = FIRST_PLACED_ID + (int32_t)sight->map->entities.count; id < sight->id_end;
         id++) {
        Thing thing;
        if (sight_thing(sight, id, &thing) && thing.kind == ENTITY_ITEM &&
            flat_distance(sight->body->position, thing.position) < least) {
            least = flat_distance(sight->body->position, thing.position);
            nearest = id;
        }
    }
    return nearest;
}

void goods_give(Turn *turn)
{
    int32_t seat = turn->move.target;
    if (seat < 0 || seat >= MAX_SEATS || !drop(turn) || !(turn->sight.here & seat_bit(seat)))
        return;
    turn->move.target = nearest_loose_item(&turn->sight);
    turn->sight = sight_of(turn->play->session, seat);
    go_touch(turn);
}

void goods_pack(Turn *turn)
{
    const ItemDef *pouch = item_of(turn);
    if (!pouch || pouch->item_class != CLASS_bag ||
        !ask_about(turn, REQUEST_USE, pouch, (ItemRequest){.from = BAG}))
        return;
    Stacks bag = sight_stacks(&turn->sight, BAG);
    int32_t index = find_stack(bag, pouch);
    const char *within = index < 0 ? NULL : bag.items[index].contents;
    if (!within)
        return;
    Stacks packed = sight_stacks(&turn->sight, within);
    bool unpacks = packed.count && turn_roll(turn, 2);
    Stacks from = unpacks ? packed : bag;
    const char *item = from.items[turn_roll(turn, (int32_t)from.count)].item;
    ask_about(turn, REQUEST_MOVE, world_item(turn->play->world, item),
              (ItemRequest){.from = unpacks ? within : BAG, .to = unpacks ? BAG : within});
    shut(turn);
}
