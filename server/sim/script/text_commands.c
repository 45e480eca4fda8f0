/* Commands that put text and cues in the box. */
#include "server/sim/core/map.h"
#include "server/sim/core/variables.h"
#include "server/sim/script/commands.h"
#include "server/sim/script/dialogue.h"

/* A Bug Fables save keeps the name that its player typed here, so it is never run as a script. */
enum { FILE_NAME_SLOT = 10 };

/* The text that an op stands for, or NULL if it is not text. */
static const char *text_of_op(const Player *player, const Op *op, Arena *arena)
{
    switch (op->code) {
    case OP_TEXT:
        return op->text;
    case OP_LINE:
        return "\n";
    case OP_SHOW_NAME:
        return player->name;
    case OP_SHOW_STRING:
        return variable_text(player, number_at(player, op, 0));
    case OP_SHOW_VAR:
        return arena_format(arena, "%d", variable_number(player, number_at(player, op, 0)));
    default:
        return NULL;
    }
}

const char *label_text(Player *player, const Argument *label, Arena *arena)
{
    Script script = {0};
    if (label->text[0] == '@') {
        script_parse(label_source(label->text, arena), arena, &script, (ScriptFaults){0});
    } else {
        const Script *line = line_of(player, label);
        if (!line)
            return NULL;
        script = *line;
    }
    TextBuffer text = {0};
    ARRAY_EACH (const Op, op, script) {
        const char *piece = text_of_op(player, op, arena);
        if (piece && text.count < MAX_SCRIPT_BYTES)
            text_append(&text, piece);
    }
    const char *kept = arena_text(arena, text_of(&text));
    ARRAY_FREE(text);
    return kept;
}

static void write_text(Player *player, const Op *op)
{
    text_box_write(&dialogue_of(player)->box,
                   text_of_op(player, op, &player->session->outbox.arena));
}

static void splice_string(Player *player, const Op *op)
{
    int32_t slot = number_at(player, op, 0);
    if (slot == FILE_NAME_SLOT)
        write_text(player, op);
    else
        dialogue_splice_text(player, variable_text(player, slot));
}

static void pass_cue(Player *player, const Op *op)
{
    text_box_cue(&dialogue_of(player)->box, op->text, 0, number_at(player, op, 0));
}

static void set_color(Player *player, const Op *op)
{
    dialogue_of(player)->box.color = number_at(player, op, 0);
}

static void half_line(Player *player, const Op *op)
{
    (void)op;
    text_box_half_line(&dialogue_of(player)->box);
}

static void blank(Player *player, const Op *op)
{
    (void)op;
    dialogue_blank(player);
}

static void center(Player *player, const Op *op)
{
    text_box_cue(&dialogue_of(player)->box, "center", 0, op->argument_count > 0);
}

/* An entity that clients do not know of counts as nobody. */
static int32_t seen_id_at(const Player *player, const Op *op, size_t index)
{
    int32_t id = entity_id_at(player, op, index);
    const Entity *entity = map_entity(player->map, id);
    return entity && entity->unseen ? 0 : id;
}

static void animate(Player *player, const Op *op)
{
    text_box_cue(&dialogue_of(player)->box, "anim", seen_id_at(player, op, 0),
                 number_at(player, op, 1));
}

static void point_tail(Player *player, const Op *op)
{
    dialogue_of(player)->speaker = seen_id_at(player, op, 0);
    text_box_cue(&dialogue_of(player)->box, "tail", dialogue_of(player)->speaker, 0);
}

const Handler TEXT_COMMANDS[OPCODE_COUNT] = {
    [OP_TEXT] = write_text,
    [OP_LINE] = write_text,
    [OP_SHOW_VAR] = write_text,
    [OP_SHOW_NAME] = write_text,
    [OP_SHOW_STRING] = splice_string,
    [OP_CUE] = pass_cue,
    [OP_COLOR] = set_color,
    [OP_HALFLINE] = half_line,
    [OP_BLANK] = blank,
    [OP_CENTER] = center,
    [OP_ANIM] = animate,
    [OP_TAIL] = point_tail,
};
