/* The check commands, each of which redirects to its line if its test holds. */
#include <string.h>

#include "server/sim/core/query.h"
#include "server/sim/core/variables.h"
#include "server/sim/script/commands.h"

/* In a list, an entry that is not above 0 asks for the opposite. */
static void check_flags(Player *player, const Op *op)
{
    const char *list = op->arguments[0].text;
    bool several = strchr(list, '@') != NULL;
    for (int32_t slot = 0; flag_list_next(&list, &slot);) {
        bool inverted = slot < 0 || (several && slot == 0);
        bool wanted = (op->code == OP_IF_FLAGS) != inverted;
        if (progress_flag(&player->session->progress, abs(slot)) != wanted)
            return;
    }
    redirect_to_line(player, op);
}

static void check_regional_flag(Player *player, const Op *op)
{
    bool on = progress_regional_flag(&player->session->progress, player->map->def->area,
                                     number_at(player, op, 0));
    if (on == (number_at(player, op, 2) != 0))
        redirect_to_line(player, op);
}

static void check_variable(Player *player, const Op *op)
{
    int32_t held = variable_number(player, number_at(player, op, 0));
    int32_t given = number_at(player, op, 1);
    if ((op->code == OP_IF_VAR_EQUAL && held == given) ||
        (op->code == OP_IF_VAR_DIFFERS && held != given) ||
        (op->code == OP_IF_VAR_LESS && held < given) ||
        (op->code == OP_IF_VAR_AT_LEAST && held >= given))
        redirect_to_line(player, op);
}

static void check_money(Player *player, const Op *op)
{
    if (player->session->progress.money < number_at(player, op, 0))
        redirect_to_line(player, op);
}

static void check_quantity(Player *player, const Op *op)
{
    const Container *container = container_of(player, op);
    bool reached = op->code == OP_IF_FULL
                       ? inventory_is_full(container)
                       : (int64_t)container->stacks.count >= number_at(player, op, 1);
    if (reached && number_at(player, op, 0) != CONTAINER_KEY)
        redirect_to_line(player, op);
}

static void check_owning(Player *player, const Op *op)
{
    const ItemDef *item = item_of(player, op);
    if (!item)
        return;
    if (is_corrected(player->session, CORRECTION_CARRIED_ITEMS) &&
        inventory_count_carried(&player->session->inventory, player->name, item->info.id))
        return;
    for (ItemType type = ITEM_STANDARD; type <= ITEM_MEDAL; type++) {
        const Container *home = inventory_home(&player->session->inventory, player->name, type);
        if (container_find(home, item->info.id) >= 0)
            return;
    }
    redirect_to_line(player, op);
}

static void check_query(Player *player, const Op *op)
{
    if (query_holds(op_argument(op, ARG_QUERY)->query, player->map, player))
        redirect_to_line(player, op);
}

const Handler CHECK_COMMANDS[OPCODE_COUNT] = {
    [OP_IF_FLAGS] = check_flags,
    [OP_UNLESS_FLAGS] = check_flags,
    [OP_IF_REGIONAL_FLAG] = check_regional_flag,
    [OP_IF_VAR_EQUAL] = check_variable,
    [OP_IF_VAR_DIFFERS] = check_variable,
    [OP_IF_VAR_LESS] = check_variable,
    [OP_IF_VAR_AT_LEAST] = check_variable,
    [OP_IF_POORER] = check_money,
    [OP_IF_FULL] = check_quantity,
    [OP_IF_HOLDING] = check_quantity,
    [OP_UNLESS_OWNING] = check_owning,
    [OP_IF_QUERY] = check_query,
};
