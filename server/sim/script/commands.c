#include "server/sim/script/commands.h"

#include "server/sim/core/map.h"
#include "server/sim/core/variables.h"
#include "server/sim/script/dialogue.h"

/* -1 is the player, -2 and -3 their first partners on the map, and -4 to -6 the first seats. */
static int32_t party_member(const Player *player, int32_t who)
{
    SeatSet seats = player->map->seats;
    if (who == -1)
        return seat_entity(player->seat);
    if (who <= -4) {
        seats &= seat_bit(-who - 4);
    } else {
        seats &= ~seat_bit(player->seat);
        if (who == -3)
            seats &= seats - 1;
    }
    return seats ? seat_entity(take_player(player->session, &seats)->seat) : 0;
}

int32_t entity_id_at(const Run *run, const Op *op, size_t index)
{
    const Argument *who = &op->arguments[index];
    int32_t placed = who->number;
    if (who->source == FROM_NAME && text_equal_loosely(who->text, "caller"))
        return run->dialogue->caller ? run->dialogue->caller->id : 0;
    if (who->source == FROM_NAME)
        placed = map_entity_named(run->map->def, who->text);
    else if (placed < 0)
        return run->player ? party_member(run->player, placed) : 0;
    bool on_map = placed >= 0 && (size_t)placed < run->map->def->entities.count;
    return on_map && map_entity(run->map, FIRST_PLACED_ID + placed) ? FIRST_PLACED_ID + placed : 0;
}

const Script *line_of(const Run *run, const Argument *reference)
{
    const Script *line =
        lines_find(&run->map->def->lines, &run->session->world->common_lines, reference);
    if (!line)
        dialogue_fail(run, "there is no line \"%s\"", reference->text);
    return line;
}

const ItemDef *item_given(const Run *run, const Argument *argument, ItemType range)
{
    const World *world = run->session->world;
    return range == ITEM_BERRY                ? world->crystal_berry
           : argument->source == FROM_FLAGVAR ? variable_item(run->player, argument->number, range)
           : argument->source == FROM_NAME    ? world_item(world, argument->text)
                                              : world_item_numbered(world, range, argument->number);
}

const ItemDef *item_of(const Run *run, const Op *op)
{
    const ItemDef *item = item_given(run, op_argument(op, ARG_ITEM), op_item_range(op));
    if (!item)
        dialogue_fail(run, "|%s| names an item that the world does not define", op->form->name);
    return item;
}

Container *container_given(const Run *run, const Argument *argument)
{
    static const char *const NAMES[] = {"bag", "key", "storage", "medal"};
    int32_t which = argument->number;
    return inventory_container(&run->session->inventory,
                               which == CONTAINER_BAG ? run->player->name : NULL, NAMES[which]);
}
