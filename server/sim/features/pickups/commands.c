/* Commands that give and take money and items. */
#include "server/sim/core/grant.h"
#include "server/sim/core/player.h"
#include "server/sim/core/variables.h"
#include "server/sim/features/pickups/mystery.h"
#include "server/sim/features/pickups/pickup.h"
#include "server/sim/script/dialogue.h"

enum { CREATED_ITEM_FRAMES = 300 };

static void change_money(Player *player, const Op *op)
{
    int64_t amount = number_at(player, op, 0);
    if (op->code == OP_PAY)
        amount = -(int64_t)variable_number(player, (int32_t)amount);
    grant_money(player, clamp_int(amount, INT32_MIN, INT32_MAX), "script");
}

static void add_item(Player *player, const Op *op)
{
    const ItemDef *item = item_of(player, op);
    if (item)
        grant_into(player, (Grant){.item = item, .type = item->info.type, .reason = "script"},
                   container_of(player, op));
}

static void add_item_or_toss(Player *player, const Op *op)
{
    const ItemDef *item = item_of(player, op);
    if (item)
        pickup_add_or_toss(player, item, op_item_range(op));
}

/* The gift is already made, so that it is saved together with whatever paid for it. */
static void announce_gift(Player *player, const Op *op, const char *source)
{
    Dialogue *dialogue = dialogue_of(player);
    const Argument *reference = op_argument(op, ARG_LINE);
    const Script *line = reference ? line_of(player, reference) : NULL;
    if (reference && !line)
        return;
    if (line) {
        dialogue->depth = 0;
        dialogue_splice(player, *line);
    }
    if (!text_box_has_unseen_text(&dialogue->box))
        text_box_clear(&dialogue->box);
    else if (*source)
        text_box_write(&dialogue->box, "\n");
    dialogue_splice_text(player, source);
}

#define ITEM_GIFT \
    "|anim,-1,4|You got |string,1| |color,1||string,0||color,0|!|next||destroydescbox||anim,-1,0|"

static void present_gift(Player *player, const ItemDef *item, ItemType type)
{
    dialogue_of(player)->holding_up = true;
    pickup_present(player, item, type);
}

static void give_item(Player *player, const Op *op)
{
    Session *session = player->session;
    const SpecialSlots *slots = &session->world->slots;
    ItemType type = op_item_range(op);
    const ItemDef *item = item_of(player, op);
    if (item && type == ITEM_MEDAL && progress_flag(&session->progress, slots->mystery)) {
        const ItemDef *drawn = mystery_draw(session);
        item = drawn ? drawn : item;
    }
    if (!item || !grant(player, (Grant){.item = item, .type = type, .reason = "gift"}))
        return;
    if (type == ITEM_MEDAL)
        progress_set_flag(&session->progress, slots->medal_tutorial, true);
    present_gift(player, item, type);
    announce_gift(player, op, ITEM_GIFT);
}

static void give_berry(Player *player, const Op *op)
{
    const ItemDef *berry = player->session->world->crystal_berry;
    bool is_new = grant(player, (Grant){.item = berry,
                                        .type = ITEM_BERRY,
                                        .berry_slot = number_at(player, op, 0),
                                        .reason = "gift"});
    if (is_new)
        present_gift(player, berry, ITEM_BERRY);
    announce_gift(player, op, is_new ? ITEM_GIFT : "");
}

static void give_money(Player *player, const Op *op)
{
    int32_t amount = number_at(player, op, 0);
    grant_money(player, amount, "gift");
    variable_set_text(player, 0,
                      arena_format(&player->session->outbox.arena, "%d %s", amount,
                                   amount == 1 ? "coin" : "coins"));
    variable_set_text(player, 1, "");
    announce_gift(player, op, "You got |color,1||string,0||color,0|!|next|");
}

/* Whatever `checkhas` has found on the player can be taken, or a trade would be free. */
static Container *find_on_player(Player *player, Container *bag, const ItemDef *item)
{
    Inventory *inventory = &player->session->inventory;
    if (!bag->player || container_find(bag, item->info.id) >= 0 ||
        !is_corrected(player->session, CORRECTION_CARRIED_ITEMS))
        return bag;
    ARRAY_EACH (Container *, other, inventory->containers)
        if (container_find(*other, item->info.id) >= 0 &&
            text_equal(inventory_outermost(inventory, *other)->player, player->name))
            return *other;
    return bag;
}

static void remove_item(Player *player, const Op *op)
{
    Container *container = container_of(player, op);
    int64_t index = number_at(player, op, 1);
    if (op->code == OP_REMOVE_ITEM) {
        const ItemDef *item = item_of(player, op);
        container = item ? find_on_player(player, container, item) : container;
        index = item ? container_find(container, item->info.id) : -1;
    }
    if (index >= 0 && (size_t)index < container->stacks.count)
        inventory_remove(&player->session->inventory, container, (size_t)index,
                         player_cause(player, "script"));
}

static void create_item(Player *player, const Op *op)
{
    PickupDef what = pickup_def(NULL, ITEM_STANDARD);
    what.fixed = true;
    size_t place = op->code == OP_CREATE_BERRY ? 1 : 2; /* where x, y and z would start */
    if (op->code == OP_CREATE_BERRY) {
        what.item = player->session->world->crystal_berry;
        what.type = ITEM_BERRY;
        what.berry_slot = number_at(player, op, 0);
    } else {
        what.item = item_of(player, op);
        what.type = op_item_range(op);
    }
    Vec3 position =
        op->argument_count > place ? position_at(player, op, place) : player->body.position;
    int32_t timer =
        op->argument_count > place + 3 ? number_at(player, op, place + 3) : CREATED_ITEM_FRAMES;
    if (what.item &&
        !item_create(player->map, what, position, (Vec3){0}, timer, player->body.inside))
        grant_unplaced(player, what);
}

static void make_item(Player *player, const Op *op)
{
    const ItemDef *item = item_of(player, op);
    if (!item)
        return;
    const Argument *name = op_argument(op, ARG_MATERIAL);
    const ItemDef *material = name ? world_item(player->session->world, name->text) : NULL;
    if (name && !(material && item_is_material(material))) {
        dialogue_fail(player, "there is no material \"%s\"", name->text);
        return;
    }
    PickupDef what =
        pickup_def(item, item->info.type == ITEM_BERRY ? ITEM_STANDARD : item->info.type);
    what.instance = stack_of(item, number_at(player, op, 1), material);
    if (!grant(player, (Grant){item, what.type, .reason = "script", .instance = what.instance}) &&
        !pickup_throw(player, what, player->body.facing, NO_TIMER))
        grant_unplaced(player, what);
}

const Handler GOODS_COMMANDS[OPCODE_COUNT] = {
    [OP_MONEY] = change_money,         [OP_PAY] = change_money,
    [OP_ADD_ITEM] = add_item,          [OP_ADD_ITEM_TOSS] = add_item_or_toss,
    [OP_GIVE_ITEM] = give_item,        [OP_GIVE_BERRY] = give_berry,
    [OP_GIVE_MONEY] = give_money,      [OP_REMOVE_ITEM] = remove_item,
    [OP_REMOVE_ITEM_AT] = remove_item, [OP_CREATE_ITEM] = create_item,
    [OP_CREATE_BERRY] = create_item,   [OP_MAKE_ITEM] = make_item,
};
