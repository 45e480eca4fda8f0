/* Commands that put text and cues in the box. */
#include "server/sim/core/map.h"
#include "server/sim/core/variables.h"
#include "server/sim/script/commands.h"
#include "server/sim/script/dialogue.h"

/* A Bug Fables save keeps the name that its player typed here, so it is never run as a script. */
enum { FILE_NAME_SLOT = 10 };

enum { SHOWS_ITSELF, SHOWS_BREAK, SHOWS_NAME, SHOWS_STRING, SHOWS_VAR };

/* The text that an op stands for, or NULL if it is not text. */
static const char *text_of_op(const Run *run, const Op *op, Arena *arena)
{
    if (!(op->form->does & DOES_SHOW))
        return NULL;
    switch (op->form->variant) {
    case SHOWS_ITSELF:
        return op->source;
    case SHOWS_BREAK:
        return "\n";
    case SHOWS_NAME:
        return run->player->name;
    case SHOWS_STRING:
        return variable_text(run->player, number_at(run, op, 0));
    default:
        return arena_format(arena, "%d", run_flagvar(run, number_at(run, op, 0)));
    }
}

const char *label_text(const Run *run, const Argument *label, Arena *arena)
{
    Script script = {0};
    if (label->text[0] == '@') {
        script_parse(&run->session->world->vocabulary, label_source(label->text, arena), arena,
                     &script, (ScriptFaults){0});
    } else {
        const Script *line = line_of(run, label);
        if (!line)
            return NULL;
        script = *line;
    }
    TextBuffer text = {0};
    ARRAY_EACH (const Op, op, script) {
        const char *piece = text_of_op(run, op, arena);
        if (piece && text.count < MAX_SCRIPT_BYTES)
            text_append(&text, piece);
    }
    const char *kept = arena_text(arena, text_of(&text));
    ARRAY_FREE(text);
    return kept;
}

static void write_text(const Run *run, const Op *op)
{
    text_box_write(&run->dialogue->box, text_of_op(run, op, &run->session->outbox.arena));
}

static void splice_string(const Run *run, const Op *op)
{
    int32_t slot = number_at(run, op, 0);
    if (slot == FILE_NAME_SLOT)
        write_text(run, op);
    else
        dialogue_splice_text(run, variable_text(run->player, slot));
}

static void pass_cue(const Run *run, const Op *op)
{
    text_box_cue(&run->dialogue->box, op->form->name, 0, number_at(run, op, 0));
}

static void set_color(const Run *run, const Op *op)
{
    run->dialogue->box.color = number_at(run, op, 0);
}

static void half_line(const Run *run, const Op *op)
{
    (void)op;
    text_box_half_line(&run->dialogue->box);
}

static void blank(const Run *run, const Op *op)
{
    (void)op;
    dialogue_blank(run);
}

static void center(const Run *run, const Op *op)
{
    text_box_cue(&run->dialogue->box, "center", 0, op->argument_count > 0);
}

/* An entity that clients do not know of counts as nobody. */
static int32_t seen_id_at(const Run *run, const Op *op, size_t index)
{
    int32_t id = entity_id_at(run, op, index);
    const Entity *entity = map_entity(run->map, id);
    return entity && entity->unseen ? 0 : id;
}

static void animate(const Run *run, const Op *op)
{
    text_box_cue(&run->dialogue->box, "anim", seen_id_at(run, op, 0), number_at(run, op, 1));
}

static void point_tail(const Run *run, const Op *op)
{
    run->dialogue->speaker = seen_id_at(run, op, 0);
    text_box_cue(&run->dialogue->box, "tail", run->dialogue->speaker, 0);
}

const CommandForm PLAIN_TEXT = {"text", "", write_text, DOES_SHOW, .variant = SHOWS_ITSELF};

const CommandForm TEXT_COMMANDS[] = {
    {"boxstyle", "<style>", .run = pass_cue},
    {"spd", "<seconds>", pass_cue, .does = DOES_STYLE},
    {"fwait", "<seconds>", pass_cue, .does = DOES_STYLE},
    {"stopskip", "", .run = pass_cue},
    {"destroydescbox", "", .run = pass_cue},
    {"center", "<word>?", .run = center},
    {"color", "<color>", set_color, .does = DOES_STYLE},
    {"line", "<word>?", write_text, DOES_SHOW, .variant = SHOWS_BREAK},
    {"halfline", "", .run = half_line},
    {"blank", "", .run = blank},
    {"anim", "<who>,<number>", .run = animate},
    {"tail", "<who>", .run = point_tail},
    {"string", "<flagstring>", splice_string, DOES_SHOW, .reads = FACT_FLAGSTRING,
     .variant = SHOWS_STRING},
    {"var", "<flagvar>", write_text, DOES_SHOW, .reads = FACT_FLAGVAR, .variant = SHOWS_VAR},
    {"name", "", write_text, DOES_SHOW, .variant = SHOWS_NAME},
    {0},
};
