/* Draws a move from all that the player could try now, each by its weight. */
#include "base/text.h"
#include "protocol/motion/angle.h"
#include "server/content/entities/object.h"
#include "server/content/entities/platform.h"
#include "server/content/entities/puzzle.h"
#include "server/prove/moves/footing.h"
#include "server/prove/moves/goods.h"

enum {
    MOST_THINGS = 128, /* that are looked at; of more, a sample */
    MOST_LEDGES = 32,
    NEARBY = 8 * UNIT,
    LONGEST_REST = 60 * FRAMES_PER_SECOND,
};

/* Weights, which for an entity fall with its distance. */
enum { RARE = 10, SELDOM = 40, USUAL = 160, EAGER = 480 };

typedef struct Draw {
    const Sight *sight;
    const Move *previous;
    Random *random;
    Stacks bag, in_hand;
    bool has_company;
    uint32_t total;
    Move move;
} Draw;

static int32_t roll(Random *random, int32_t bound)
{
    return (int32_t)random_below(random, (uint32_t)bound);
}

static void offer(Draw *draw, int32_t weight, MoveKind kind, int32_t target, int32_t item)
{
    draw->total += (uint32_t)weight;
    if (random_below(draw->random, draw->total) < (uint32_t)weight)
        draw->move = (Move){.kind = (uint8_t)kind, .target = target, .item = item};
}

static void offer_at(Draw *draw, int32_t weight, MoveKind kind, const Thing *thing, int32_t item)
{
    const Move *previous = draw->previous;
    if (previous && previous->kind == kind && previous->target == thing->id)
        weight /= 4;
    Vec3 way = vec_sub(thing->position, draw->sight->body->position);
    int64_t distance = (int64_t)abs(way.x) + abs(way.z) + 2 * (int64_t)abs(way.y);
    offer(draw, 1 + (int32_t)((int64_t)weight * 2 * NEARBY / (NEARBY + distance)), kind, thing->id,
          item);
}

static int32_t index_of(const Draw *draw, const ItemStack *stack)
{
    const ItemDef *item = world_item(draw->sight->world, stack->item);
    return item ? (int32_t)(item - draw->sight->world->items.items) : NO_ITEM;
}

static int32_t any_of(const Draw *draw, Stacks stacks)
{
    return index_of(draw, &stacks.items[roll(draw->random, (int32_t)stacks.count)]);
}

/* One of the weapons that the player carries or holds, which is that tool unless it is NULL. */
static int32_t any_weapon(const Draw *draw, const char *tool)
{
    int32_t chosen = NO_ITEM, found = 0;
    for (size_t i = 0; i < draw->bag.count + draw->in_hand.count; i++) {
        int32_t index =
            index_of(draw, i < draw->bag.count ? &draw->bag.items[i] : draw->in_hand.items);
        const ItemDef *item = index == NO_ITEM ? NULL : &draw->sight->world->items.items[index];
        if (item && item->info.worn == WORN_WEAPON &&
            (!tool || text_equal(item->equipment.tool, tool)) && !roll(draw->random, ++found))
            chosen = index;
    }
    return chosen;
}

static void offer_fixture(Draw *draw, const Thing *thing, const ObjectDef *object)
{
    const ItemDef *item = object->item;
    if (object->container) {
        Stacks within = sight_stacks(draw->sight, object->container);
        if (within.count)
            offer_at(draw, USUAL, MOVE_TAKE, thing,
                     roll(draw->random, 2) ? any_of(draw, within) : NO_ITEM);
        if (draw->bag.count)
            offer_at(draw, RARE, MOVE_STORE, thing, any_of(draw, draw->bag));
    } else if (item->data == DATA_DESK) {
        for (size_t i = 0; i < item->desk.recipes.count; i++)
            if (goods_suffice(draw->bag, &item->desk.recipes.items[i]))
                offer_at(draw, EAGER, MOVE_CRAFT, thing, (int32_t)i);
    } else if (item->data == DATA_RESOURCE && !(thing->marks & MARK_INERT)) {
        const char *tool = item->resource.required_tool;
        int32_t weapon = tool ? any_weapon(draw, tool) : NO_ITEM;
        if (!tool || weapon != NO_ITEM)
            offer_at(draw, USUAL, MOVE_GATHER, thing, weapon);
    }
}

static void offer_blows(Draw *draw, const Thing *thing)
{
    offer_at(draw, thing->kind == ENTITY_COIL ? USUAL : SELDOM, MOVE_THROW, thing, NO_ITEM);
    if (thing->kind == ENTITY_ITEM)
        return;
    offer_at(draw, SELDOM, MOVE_STRIKE, thing, NO_ITEM);
    int32_t weapon = any_weapon(draw, NULL);
    if (weapon != NO_ITEM)
        offer_at(draw, SELDOM, MOVE_ATTACK, thing, weapon);
}

static int32_t worth_touching(const Thing *thing)
{
    switch (thing->kind) {
    case ENTITY_ITEM:
    case ENTITY_SPRING:
    case ENTITY_EXIT:
    case ENTITY_PLATE:
        return USUAL;
    case ENTITY_ZONE:
    case ENTITY_DOOR:
        return 2 * SELDOM;
    case ENTITY_HAZARD:
    case ENTITY_WATER:
        return 0;
    default:
        return thing->def && thing->def->key ? USUAL : thing->feels_touch ? RARE : 0;
    }
}

static bool is_on_plate(const Sight *sight, const Thing *crate)
{
    Box box = box_standing(crate->position, crate->def->size);
    ARRAY_EACH (const int32_t, index, sight->map->puzzle_parts) {
        const EntityDef *def = &sight->map->entities.items[*index];
        if (as_plate(def) && box_overlaps(def->box, box))
            return true;
    }
    return false;
}

static void offer_thing(Draw *draw, const Thing *thing)
{
    if (as_object(thing->def)) {
        offer_fixture(draw, thing, as_object(thing->def));
        return;
    }
    if (as_platform(thing->def))
        offer_at(draw, USUAL, MOVE_RIDE, thing, NO_ITEM);
    if (thing->kind == ENTITY_CRATE)
        offer_at(draw, is_on_plate(draw->sight, thing) ? RARE : EAGER, MOVE_PUSH, thing, NO_ITEM);
    if (thing->reach)
        offer_at(draw, thing->kind == ENTITY_CRATE ? RARE : USUAL, MOVE_INTERACT, thing, NO_ITEM);
    if (thing->feels_blows && thing->kind != ENTITY_SPRING)
        offer_blows(draw, thing);
    int32_t weight = worth_touching(thing);
    if (weight)
        offer_at(draw, weight, MOVE_TOUCH, thing, NO_ITEM);
    if (weight && draw->has_company && thing->kind != ENTITY_ITEM)
        offer_at(draw, weight / 2, MOVE_MEET, thing, NO_ITEM);
    if (draw->has_company && (thing->kind == ENTITY_PLATE || thing->kind == ENTITY_ZONE))
        offer_at(draw, weight, MOVE_SPREAD, thing, NO_ITEM);
}

static void offer_things(Draw *draw)
{
    const Sight *sight = draw->sight;
    int32_t stride = (sight->id_end - FIRST_PLACED_ID) / MOST_THINGS + 1;
    for (int32_t id = FIRST_PLACED_ID + roll(draw->random, stride); id < sight->id_end;
         id += stride) {
        Thing thing;
        if (sight_thing(sight, id, &thing) && insides_meet(thing.inside, sight->body->inside))
            offer_thing(draw, &thing);
    }
}

/* One of the solids around other than the one underfoot. */
static void offer_ledge(Draw *draw)
{
    const Sight *sight = draw->sight;
    const Body *body = sight->body;
    const Terrain *terrain = sight->space->terrain;
    int64_t rise = body->rise > 0 ? (int64_t)body->rise * body->rise / GRAVITY / 2 : 0;
    int32_t highest = clamp_int(body->position.y + rise + 2 * (int64_t)footing_jump_height(sight),
                                -MAX_COORDINATE, MAX_COORDINATE);
    Box around = box_standing(body->position, (Vec3){2 * NEARBY, 0, 2 * NEARBY});
    around.min.y -= NEARBY;
    around.max.y = highest;
    Box sole = body_box(body);
    sole.max.y = sole.min.y--;
    int32_t chosen = 0, found = 0;
    SpaceQuery query = space_query(sight->space, around, body->inside);
    for (const Collider *solid; found < MOST_LEDGES && (solid = space_next(&query));)
        if (solid->kind == COLLIDER_SOLID && query.node <= terrain->node_count && !solid->ramp &&
            solid->box.max.y <= highest && !box_overlaps(solid->box, sole) &&
            !roll(draw->random, ++found))
            chosen = (int32_t)(solid - terrain->colliders);
    if (found)
        offer(draw, body->spring_cooldown ? EAGER : USUAL, MOVE_CLIMB, chosen, NO_ITEM);
}

static void offer_goods(Draw *draw)
{
    const Sight *sight = draw->sight;
    Stacks worn = sight_stacks(sight, WORN_NAMES[1 + roll(draw->random, WORN_COUNT - 1)]);
    if (worn.count)
        offer(draw, RARE, MOVE_USE, 0, any_of(draw, worn));
    int32_t index = draw->bag.count ? any_of(draw, draw->bag) : NO_ITEM;
    if (index == NO_ITEM)
        return;
    const ItemDef *item = &sight->world->items.items[index];
    bool full = draw->bag.count >= (size_t)sight->world->sizes.bag;
    if (item->info.worn || item->data == DATA_CONSUMABLE)
        offer(draw, SELDOM, MOVE_USE, 0, index);
    if (item->item_class == CLASS_bag)
        offer(draw, full ? USUAL : RARE, MOVE_PACK, 0, index);
    if (item->essential)
        return;
    offer(draw, full ? SELDOM : RARE, MOVE_DROP, 0, index);
    for (SeatSet left = sight->here & ~seat_bit(sight->seat); left; left &= left - 1)
        offer(draw, SELDOM, MOVE_GIVE, __builtin_ctz(left), index);
}

static uint16_t choose_frames(MoveKind kind, Random *random)
{
    if (kind == MOVE_REST) /* mostly a moment, and now and then enough for a timer or stamina */
        return (uint16_t)(1 + roll(random, roll(random, 16) ? FRAMES_PER_SECOND : LONGEST_REST));
    if (kind == MOVE_RIDE)
        return (uint16_t)roll(random, 6 * FRAMES_PER_SECOND);
    return (uint16_t)(kind == MOVE_ROAM ? 20 + roll(random, 120) : 3 + roll(random, 36));
}

static Move draw_move(const Sight *sight, const Move *previous, Random *random)
{
    Draw draw = {sight,
                 previous,
                 random,
                 sight_stacks(sight, "bag"),
                 sight_stacks(sight, WORN_NAMES[WORN_WEAPON]),
                 .has_company = sight->here != seat_bit(sight->seat)};
    offer_things(&draw);
    /* However much there is to go to, some of the moves look for what no entity marks. */
    int32_t blind = clamp_int(draw.total / 8, 2 * SELDOM, INT32_MAX / 8);
    int32_t facing = roll(random, 2) ? roll(random, FACINGS) : roll(random, 8) * (FACINGS / 8);
    offer(&draw, 2 * blind, MOVE_WANDER, facing, NO_ITEM);
    offer(&draw, blind, MOVE_ROAM, facing, NO_ITEM);
    offer(&draw, blind / 8, MOVE_REST, 0, NO_ITEM);
    offer_ledge(&draw);
    offer_goods(&draw);
    if (survey_seated(sight->session) != seat_bit(sight->seat))
        offer(&draw, RARE, MOVE_LEAVE, 0, NO_ITEM);
    return draw.move;
}

/* Mostly whoever moved last, so that one player gets somewhere. */
static int choose_seat(const Session *session, int players, const Move *previous, Random *random)
{
    int seat =
        previous && previous->seat < players && previous->kind != MOVE_LEAVE && roll(random, 4)
            ? previous->seat
            : roll(random, players);
    if (!(survey_seated(session) & seat_bit(seat)))
        return seat;
    return sight_of(session, seat).leader;
}

Move move_choose(const Play *play, int players, const Move *previous, Random *random)
{
    int seat = choose_seat(play->session, players, previous, random);
    Move move = {.kind = MOVE_JOIN, .item = NO_ITEM};
    if (survey_seated(play->session) & seat_bit(seat)) {
        Sight sight = sight_of(play->session, seat);
        if (sight.wait == WAIT_CHOICE) {
            move.kind = MOVE_ANSWER;
            move.target = sight.cancellable && !roll(random, 16) ? -1 : roll(random, sight.choices);
        } else {
            move = draw_move(&sight, previous, random);
            move.frames = choose_frames(move.kind, random);
        }
    }
    move.seat = (uint8_t)seat;
    move.bits = (uint32_t)random_next(random);
    return move;
}
