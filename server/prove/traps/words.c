/* Says what a step was. */
#include "server/content/entities/reader.h"
#include "server/prove/moves/moves.h"
#include "server/prove/traps/step.h"

static int32_t in_units(int32_t length)
{
    return (length + (length < 0 ? -UNIT : UNIT) / 2) / UNIT;
}

static void append_position(TextBuffer *out, Vec3 position)
{
    text_append_format(out, "[%d, %d, %d]", in_units(position.x), in_units(position.y),
                       in_units(position.z));
}

static void append_speaker(TextBuffer *out, const char *before, const Step *step)
{
    if (!step->speaker)
        return;
    text_append(out, before);
    if (step->speaker->name) {
        text_append(out, step->speaker->name);
        return;
    }
    text_append_format(out, "the %s at ", step->speaker->type->name);
    append_position(out, step->speaker->position);
}

static void append_loss(TextBuffer *out, const Step *step)
{
    const char *verb = step->loss         ? step->loss->verb
                       : step->gained     ? "trading"
                       : step->earned > 0 ? "selling"
                       : step->speaker    ? "giving"
                                          : "losing";
    if (step->loss && step->lost->item_class == CLASS_potion && text_equal(verb, "eating"))
        verb = "drinking";
    text_append_format(out, "%s the %s", verb, step->lost->info.name);
    if (!step->loss)
        append_speaker(out, " to ", step);
    if (step->gained)
        text_append_format(out, " for the %s", step->gained->info.name);
}

static void append_spending(TextBuffer *out, const Step *step)
{
    if (step->gained) {
        text_append_format(out, "buying the %s", step->gained->info.name);
        append_speaker(out, " from ", step);
    } else {
        text_append_format(out, "paying %d", step->paid - step->earned);
        append_speaker(out, " to ", step);
    }
}

static void append_change(TextBuffer *out, const Step *step)
{
    if (step->change.speaker) {
        append_speaker(out, "talking to ", &(Step){.speaker = step->change.speaker});
    } else {
        if (step->gained)
            text_append_format(out, "taking the %s near ", step->gained->info.name);
        else
            text_append(out, "coming to ");
        append_position(out, step->position);
        text_append_format(out, " in %s", step->map->name);
    }
    if (!step->change.is_once)
        text_append_format(out, ", which %s the %s %s", step->change.cleared ? "clears" : "sets",
                           step->change.noun, step->change.name);
}

void step_append_words(TextBuffer *out, const Step *step, int times)
{
    switch (step->kind) {
    case STEP_NONE:
    case STEP_FALL:
        text_append(out, step->kind == STEP_FALL ? "falling to " : "going to ");
        append_position(out, step->position);
        text_append_format(out, " in %s", step->map->name);
        return;
    case STEP_CHANGE:
        append_change(out, step);
        return;
    case STEP_TRAVEL:
        text_append_format(out, "going from %s to %s", step->from->name, step->map->name);
        return;
    case STEP_DESERT:
        text_append_format(out, "%s left for good", move_player_name(step->seat));
        if (step->lost)
            text_append_format(out, " with the %s", step->lost->info.name);
        text_append(out, " and a newcomer joined");
        return;
    case STEP_SPEND:
        append_spending(out, step);
        break;
    case STEP_LOSE:
        append_loss(out, step);
        break;
    }
    if (times > 1)
        text_append_format(out, " %d times", times);
}
