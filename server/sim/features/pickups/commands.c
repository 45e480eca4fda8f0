/* Commands that give and take money and items. */
#include "server/sim/core/carried.h"
#include "server/sim/core/grant.h"
#include "server/sim/core/player.h"
#include "server/sim/core/variables.h"
#include "server/sim/features/pickups/ground.h"
#include "server/sim/features/pickups/mystery.h"
#include "server/sim/features/pickups/pickup.h"
#include "server/sim/script/dialogue.h"

enum { CREATED_ITEM_FRAMES = 300 };

static Cause cause_of(const Run *run)
{
    return run->player ? player_cause(run->player, "script") : (Cause){.reason = "rule"};
}

/* Without a player, `check` has made sure that the container is the party's. */
static void add_for_party(const Run *run, const ItemDef *item, Container *container)
{
    if (grant_is_money(item, item->info.type))
        progress_add_money(&run->session->progress, item->info.money, item->info.id, cause_of(run));
    else
        inventory_add(&run->session->inventory, container, stack_of(item, 1, NULL), cause_of(run));
}

static void change_money(const Run *run, const Op *op)
{
    int64_t amount = number_at(run, op, 0);
    if (op->form->does & DOES_TAKE)
        amount = -(int64_t)run_flagvar(run, (int32_t)amount);
    int32_t change = clamp_int(amount, INT32_MIN, INT32_MAX);
    if (run->player)
        grant_money(run->player, change, "script");
    else
        progress_add_money(&run->session->progress, change, NULL, cause_of(run));
}

static void add_item(const Run *run, const Op *op)
{
    const ItemDef *item = item_of(run, op);
    if (item && !run->player)
        add_for_party(run, item, container_given(run, &op->arguments[0]));
    else if (item)
        grant_into(run->player, (Grant){.item = item, .type = item->info.type, .reason = "script"},
                   container_given(run, &op->arguments[0]));
}

static void add_item_or_toss(const Run *run, const Op *op)
{
    const ItemDef *item = item_of(run, op);
    if (item)
        pickup_add_or_toss(run->player, item, op_item_range(op));
}

/* The gift is already made, so that it is saved together with whatever paid for it. */
static void announce_gift(const Run *run, const Op *op, const char *source)
{
    Dialogue *dialogue = run->dialogue;
    const Argument *reference = op_argument(op, ARG_LINE);
    const Script *line = reference ? line_of(run, reference) : NULL;
    if (reference && !line)
        return;
    if (line) {
        dialogue->depth = 0;
        dialogue_splice(run, *line);
    }
    if (!text_box_has_unseen_text(&dialogue->box))
        text_box_clear(&dialogue->box);
    else if (*source)
        text_box_write(&dialogue->box, "\n");
    dialogue_splice_text(run, source);
}

#define ITEM_GIFT \
    "|anim,-1,4|You got |string,1| |color,1||string,0||color,0|!|next||destroydescbox||anim,-1,0|"

static void present_gift(Player *player, const ItemDef *item, ItemType type)
{
    dialogue_of(player)->holding_up = true;
    pickup_present(player, item, type);
}

static void give_item(const Run *run, const Op *op)
{
    Session *session = run->session;
    const SpecialSlots *slots = &session->world->slots;
    ItemType type = op_item_range(op);
    const ItemDef *item = item_of(run, op);
    if (item && type == ITEM_MEDAL && progress_flag(&session->progress, slots->mystery)) {
        const ItemDef *drawn = mystery_draw(session);
        item = drawn ? drawn : item;
    }
    if (!item)
        return;
    Grant gift = {.item = item, .type = type, .reason = "gift"};
    if (!grant(run->player, gift)) {
        if (session->world->format < SAFER_FORMAT && !item->essential)
            return;
        /* It overfills the bag: on the ground it could be missed, and later tests would fail. */
        grant_anyway(run->player, gift);
    }
    if (type == ITEM_MEDAL)
        progress_set_flag(&session->progress, slots->medal_tutorial, true);
    present_gift(run->player, item, type);
    announce_gift(run, op, ITEM_GIFT);
}

static void give_berry(const Run *run, const Op *op)
{
    const ItemDef *berry = run->session->world->crystal_berry;
    bool is_new = grant(run->player, (Grant){.item = berry,
                                             .type = ITEM_BERRY,
                                             .berry_slot = number_at(run, op, 0),
                                             .reason = "gift"});
    if (is_new)
        present_gift(run->player, berry, ITEM_BERRY);
    announce_gift(run, op, is_new ? ITEM_GIFT : "");
}

static void give_money(const Run *run, const Op *op)
{
    int32_t amount = number_at(run, op, 0);
    grant_money(run->player, amount, "gift");
    variable_set_text(
        run->player, 0,
        arena_format(&run->session->outbox.arena, "%d %s", amount, amount == 1 ? "coin" : "coins"));
    variable_set_text(run->player, 1, "");
    announce_gift(run, op, "You got |color,1||string,0||color,0|!|next|");
}

/* Whatever `checkhas` has found on the player can be taken, or a trade would be free. */
static Container *find_on_player(Player *player, Container *bag, const ItemDef *item)
{
    if (!bag->player || container_find(bag, item->info.id) >= 0 ||
        !is_corrected(player->session, CORRECTION_CARRIED_ITEMS))
        return bag;
    Container *other = carried_find(player, item->info.id);
    return other ? other : bag;
}

static void remove_item(const Run *run, const Op *op)
{
    Container *container = container_given(run, &op->arguments[0]);
    int64_t index = number_at(run, op, 1);
    if (op_argument(op, ARG_ITEM)) {
        const ItemDef *item = item_of(run, op);
        container = item && run->player ? find_on_player(run->player, container, item) : container;
        index = item ? container_find(container, item->info.id) : -1;
    }
    if (index >= 0 && (size_t)index < container->stacks.count)
        inventory_remove(&run->session->inventory, container, (size_t)index, cause_of(run));
}

/* Whether the party would have no second chance at what this command creates. */
static bool is_one_time(const Run *run, const Op *op, ItemType type)
{
    const Entity *caller = run->dialogue->caller;
    if (!is_corrected(run->session, CORRECTION_KEPT_ITEMS))
        return false;
    ARRAY_EACH (const Op *const, gift, run->session->world->one_time_gifts)
        if (*gift == op)
            return true;
    return !run->player || type != ITEM_STANDARD ||
           (caller && caller->def && caller->def->activation_flag != NO_SLOT);
}

/* What the map has no room for goes to whoever made it, or else to the first of the party. */
static void hand_over(const Run *run, PickupDef what)
{
    SeatSet seats = run->session->seated;
    if (run->player || seats)
        grant_unplaced(run->player ? run->player : take_player(run->session, &seats), what);
    else
        dialogue_fail(run, "the map has no room for a \"%s\"", what.item->info.id);
}

static void create_item(const Run *run, const Op *op)
{
    PickupDef what = pickup_def(NULL, ITEM_STANDARD);
    what.fixed = true;
    size_t place = op_argument(op, ARG_BERRY) ? 1 : 2; /* where x, y and z would start */
    if (op_argument(op, ARG_BERRY)) {
        what.item = run->session->world->crystal_berry;
        what.type = ITEM_BERRY;
        what.berry_slot = number_at(run, op, 0);
    } else {
        what.item = item_of(run, op);
        what.type = op_item_range(op);
    }
    Vec3 position =
        op->argument_count > place ? position_at(run, op, place) : run->player->body.position;
    what.timer = op->argument_count > place + 3    ? number_at(run, op, place + 3)
                 : is_one_time(run, op, what.type) ? NO_TIMER
                                                   : CREATED_ITEM_FRAMES;
    if (what.item && !(run->player ? ground_create(run->player, what, position, (Vec3){0}, "script")
                                   : ground_create_by_rule(run->map, what, position)))
        hand_over(run, what);
}

static void make_item(const Run *run, const Op *op)
{
    const ItemDef *item = item_of(run, op);
    if (!item)
        return;
    const Argument *name = op_argument(op, ARG_MATERIAL);
    const ItemDef *material = name ? world_item(run->session->world, name->text) : NULL;
    if (name && !(material && item_is_material(material))) {
        dialogue_fail(run, "there is no material \"%s\"", name->text);
        return;
    }
    PickupDef what =
        pickup_def(item, item->info.type == ITEM_BERRY ? ITEM_STANDARD : item->info.type);
    what.instance = stack_of(item, number_at(run, op, 1), material);
    if (!grant(run->player,
               (Grant){item, what.type, .reason = "script", .instance = what.instance}) &&
        !pickup_throw(run->player, what, run->player->body.facing, "script"))
        grant_unplaced(run->player, what);
}

const CommandForm GOODS_COMMANDS[] = {
    {"money", "var,-,<flagvar>", change_money, DOES_TAKE, FACT_FLAGVAR, .writes = FACT_MONEY,
     .playerless = true},
    {"money", "<number>", change_money, .writes = FACT_MONEY, .playerless = true},
    {"additem", "<inventory>,<item>", add_item, DOES_GIVE, .writes = FACT_ITEM, .playerless = true},
    {"additemtoss", "<type>,<item>", add_item_or_toss, DOES_GIVE, .writes = FACT_ITEM},
    {"giveitem", "-1,<number>,<line>?,<who>?", give_money, DOES_GIVE, .writes = FACT_MONEY},
    {"giveitem", "3,<berry>,<line>?,<who>?", give_berry, DOES_GIVE, .writes = FACT_BERRY},
    {"giveitem", "<type>,<item>,<line>?,<who>?", give_item, DOES_GIVE, .writes = FACT_ITEM},
    {"removeitem", "<inventory>,<item>", remove_item, DOES_TAKE, .writes = FACT_ITEM,
     .playerless = true},
    {"removeitemat", "<inventory>,<number>", remove_item, DOES_TAKE, .writes = FACT_ITEM,
     .playerless = true},
    {"createitem", "3,<berry>", create_item, DOES_GIVE, .writes = FACT_BERRY},
    {"createitem", "3,<berry>,<x>,<y>,<z>,<timer>?", create_item, DOES_GIVE, .writes = FACT_BERRY,
     .playerless = true},
    {"createitem", "<type>,<item>", create_item, DOES_GIVE, .writes = FACT_ITEM},
    {"createitem", "<type>,<item>,<x>,<y>,<z>,<timer>?", create_item, DOES_GIVE,
     .writes = FACT_ITEM, .playerless = true},
    {"makeitem", "<item>,<amount>,<material>?", make_item, DOES_GIVE, .writes = FACT_ITEM},
    {0},
};
