#include "server/sim/script/commands.h"

#include "server/sim/core/map.h"
#include "server/sim/core/variables.h"
#include "server/sim/script/dialogue.h"

Handler command_handler(const Session *session, Opcode code)
{
    static const Handler *const TABLES[] = {TEXT_COMMANDS, FLOW_COMMANDS, CHECK_COMMANDS,
                                            STATE_COMMANDS};
    for (size_t i = 0; i < COUNT_OF(TABLES); i++)
        if (TABLES[i][code])
            return TABLES[i][code];
    for (const Feature *const *feature = session->features->all; *feature; feature++)
        if ((*feature)->commands && (*feature)->commands[code])
            return (*feature)->commands[code];
    return NULL;
}

void command_run(Player *player, const Op *op)
{
    Handler handler = command_handler(player->session, op->code);
    if (handler)
        handler(player, op);
    else
        dialogue_fail(player, "this server lacks |%s|", op->text);
}

int32_t number_at(const Player *player, const Op *op, size_t index)
{
    if (index >= op->argument_count)
        return 0;
    const Argument *argument = &op->arguments[index];
    if (argument->source == FROM_MONEY)
        return player->session->progress.money;
    return argument->source == FROM_FLAGVAR ? variable_number(player, argument->number)
                                            : argument->number;
}

Vec3 position_at(const Player *player, const Op *op, size_t index)
{
    return (Vec3){number_at(player, op, index), number_at(player, op, index + 1),
                  number_at(player, op, index + 2)};
}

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

int32_t entity_id_at(const Player *player, const Op *op, size_t index)
{
    const Argument *who = &op->arguments[index];
    int32_t placed = who->number;
    if (who->source == FROM_NAME && text_equal_loosely(who->text, "caller"))
        return dialogue_of(player)->caller ? dialogue_of(player)->caller->id : 0;
    if (who->source == FROM_NAME)
        placed = map_entity_named(player->map->def, who->text);
    else if (placed < 0)
        return party_member(player, placed);
    bool on_map = placed >= 0 && (size_t)placed < player->map->def->entities.count;
    return on_map && map_entity(player->map, FIRST_PLACED_ID + placed) ? FIRST_PLACED_ID + placed
                                                                       : 0;
}

const Script *line_of(Player *player, const Argument *reference)
{
    const Script *line =
        lines_find(&player->map->def->lines, &player->session->world->common_lines, reference);
    if (!line)
        dialogue_fail(player, "there is no line \"%s\"", reference->text);
    return line;
}

const ItemDef *item_of(Player *player, const Op *op)
{
    const World *world = player->session->world;
    const Argument *argument = op_argument(op, ARG_ITEM);
    ItemType range = op_item_range(op);
    const ItemDef *item =
        range == ITEM_BERRY                ? world->crystal_berry
        : argument->source == FROM_FLAGVAR ? variable_item(player, argument->number, range)
        : argument->source == FROM_NAME    ? world_item(world, argument->text)
                                           : world_item_numbered(world, range, argument->number);
    if (!item)
        dialogue_fail(player, "|%s| names an item that the world does not define", op->text);
    return item;
}

Container *container_of(Player *player, const Op *op)
{
    static const char *const NAMES[] = {"bag", "key", "storage", "medal"};
    int32_t which = op_argument(op, ARG_CONTAINER)->number;
    return inventory_container(&player->session->inventory,
                               which == CONTAINER_BAG ? player->name : NULL, NAMES[which]);
}

void redirect_to_line(Player *player, const Op *op)
{
    const Script *line = line_of(player, op_argument(op, ARG_LINE));
    if (line)
        dialogue_redirect(player, *line);
}
