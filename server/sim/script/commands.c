#include "server/sim/script/commands.h"

#include "server/sim/player.h"

static int32_t number_at(const Player *player, const Op *op, size_t index)
{
    if (index >= op->argument_count)
        return 0;
    const Argument *argument = &op->arguments[index];
    return argument->source == FROM_FLAGVAR ? variable_number(player, argument->number)
                                            : argument->number;
}

static void add_item_toss(Player *player, const Op *op)
{
    ItemType type = (ItemType)number_at(player, op, 0);
    const Argument *argument = &op->arguments[1];
    const ItemDef *item = argument->source == FROM_FLAGVAR
                              ? variable_item(player, argument->number, type)
                              : world_item(player->session->world, argument->text);
    if (item)
        pickup_add_or_toss(player, item, type);
    else
        dialogue_fail(player, "|additemtoss| names no item");
}

void command_run(Player *player, const Op *op)
{
    TextBox *box = &player->dialogue.box;
    Progress *progress = &player->session->progress;
    int32_t first = number_at(player, op, 0);
    int32_t second = number_at(player, op, 1);
    switch (op->code) {
    case OP_TEXT:
        text_box_write(box, op->text);
        break;
    case OP_CUE:
        text_box_cue(box, op->text, 0, first);
        break;
    case OP_COLOR:
        box->color = first;
        break;
    case OP_LINE:
        text_box_write(box, "\n");
        break;
    case OP_HALFLINE:
        text_box_half_line(box);
        break;
    case OP_ANIM:
        text_box_cue(box, op->text, seat_entity(player->seat), second);
        break;
    case OP_SHOW_STRING:
        dialogue_splice_text(player, variable_text(player, first));
        break;
    case OP_BREAK:
        dialogue_wait_for_confirm(player);
        break;
    case OP_END:
        dialogue_waive_confirm(player);
        break;
    case OP_FLAG:
        progress_set_flag(progress, first, second);
        break;
    case OP_REGIONAL_FLAG:
        progress_set_regional_flag(progress, player->stage->map->area, first, second);
        break;
    case OP_ADD_ITEM_TOSS:
        add_item_toss(player, op);
        break;
    case OP_NOTHING:
    case OPCODE_COUNT:
        break;
    }
}
