/* Companions as JSON, for `springberry inspect`. */
#include <json.h>

#include "server/content/companions/reading.h"

static void put(Json *object, const char *key, Json *value)
{
    json_object_object_add(object, key, value);
}

static Json *text(const char *value)
{
    return value ? json_object_new_string(value) : NULL;
}

static Json *number(double value)
{
    char digits[32];
    snprintf(digits, sizeof digits, "%.15g", value);
    return json_object_new_double_s(value, digits);
}

static Json *truth(bool value)
{
    return json_object_new_boolean(value);
}

static Json *pixels(Pixels value)
{
    Json *pair = json_object_new_array();
    json_object_array_add(pair, number(value.x));
    json_object_array_add(pair, number(value.y));
    return pair;
}

static Json *names(NameList list)
{
    Json *array = json_object_new_array();
    for (size_t i = 0; i < list.count; i++)
        json_object_array_add(array, text(list.items[i]));
    return array;
}

static Json *rectangle(PixelRect rect)
{
    Json *object = json_object_new_object();
    put(object, "x", number(rect.x));
    put(object, "y", number(rect.y));
    put(object, "width", number(rect.width));
    put(object, "height", number(rect.height));
    return object;
}

static Json *frame_overrides(const ClipDef *clip, double interval)
{
    Json *array = json_object_new_array();
    ARRAY_EACH (const FrameOverrideDef, frame, clip->frame_overrides) {
        Json *object = json_object_new_object();
        put(object, "source_rect", frame->has_source_rect ? rectangle(frame->source_rect) : NULL);
        put(object, "origin", frame->has_origin ? pixels(frame->origin) : NULL);
        put(object, "interval", number(frame->interval < 0 ? interval : frame->interval));
        json_object_array_add(array, object);
    }
    return array;
}

static Json *clip_object(const CompanionDef *def, const ClipDef *clip)
{
    Json *object = json_object_new_object();
    double interval = clip->interval < 0 ? def->interval : clip->interval;
    put(object, "frame_start", number(clip->frame_start));
    put(object, "frame_length", number(clip->frame_length));
    put(object, "interval", number(interval));
    put(object, "loop_mode", text(LOOP_MODE_NAMES[clip->loop_mode]));
    put(object, "flip",
        text(SPRITE_FLIP_NAMES[clip->flip == SPRITE_FLIP_INHERITED ? def->flip : clip->flip]));
    put(object, "pause_movement", truth(clip->pause_movement));
    put(object, "use_extra", truth(clip->use_extra));
    put(object, "nop", truth(clip->nop));
    put(object, "condition", text(clip->condition_text));
    put(object, "frame_overrides", frame_overrides(clip, interval));
    put(object, "random_weight", number(clip->random_weight));
    Json *alternatives = json_object_new_array();
    ARRAY_EACH (const ClipDef, alternative, clip->random_clips)
        json_object_array_add(alternatives, clip_object(def, alternative));
    put(object, "random_clips", alternatives);
    return object;
}

static Json *args_object(const CompanionDef *def)
{
    Json *object = json_object_new_object();
    for (const ArgRow *row = MOTION_ARGS; row->name; row++) {
        const void *value = (const char *)&def->args + row->offset;
        if (!(row->classes & (1U << def->motion)))
            continue;
        if (row->type == ARG_TYPE_REAL)
            put(object, row->name, number(*(const double *)value));
        else if (row->type == ARG_TYPE_INT)
            put(object, row->name, number(*(const int32_t *)value));
        else if (row->type == ARG_TYPE_BOOL)
            put(object, row->name, truth(*(const bool *)value));
        else
            put(object, row->name, pixels(*(const Pixels *)value));
    }
    return object;
}

static Json *anchors(const CompanionDef *def)
{
    Json *array = json_object_new_array();
    ARRAY_EACH (const AnchorDef, anchor, def->anchors) {
        Json *object = json_object_new_object();
        put(object, "mode", text(ANCHOR_MODE_NAMES[anchor->mode]));
        put(object, "range", number(anchor->range));
        put(object, "stop_range", number(anchor->stop_range));
        put(object, anchor->filters_invert ? "only" : "filters", names(anchor->filters));
        put(object, "required_abilities", names(anchor->required_abilities));
        put(object, "active", truth(anchor->active));
        json_object_array_add(array, object);
    }
    return array;
}

static Json *abilities(const CompanionDef *def)
{
    Json *array = json_object_new_array();
    ARRAY_EACH (const CompanionAbility, ability, def->abilities) {
        Json *object = json_object_new_object();
        put(object, "id", text(ability->id));
        put(object, "ability_class", text(ability->ability_class));
        put(object, "proc", text(PROC_NAMES[ability->proc]));
        put(object, "proc_timer", number(ability->proc_timer));
        put(object, "proc_sync_index",
            ability->sync_index < 0 ? NULL : number(ability->sync_index));
        put(object, "damage_threshold", number(ability->damage_threshold));
        put(object, "condition", text(ability->condition_text));
        put(object, "proc_oneshot_anim", text(ability->oneshot));
        put(object, "proc_sound", text(ability->sound));
        json_object_array_add(array, object);
    }
    return array;
}

static Json *companion_object(const CompanionDef *def)
{
    Json *object = json_object_new_object();
    put(object, "name", text(def->name));
    put(object, "look", text(def->look));
    put(object, "color", text(def->color));
    put(object, "texture", text(def->texture));
    put(object, "texture_extra", text(def->texture_extra));
    put(object, "width", number(def->sheet.width));
    put(object, "height", number(def->sheet.height));
    put(object, "columns", number(def->sheet.columns));
    put(object, "motion_class", text(MOTION_CLASS_NAMES[def->motion]));
    put(object, "direction_mode", text(DIRECTION_MODE_NAMES[def->direction_mode]));
    put(object, "loop_mode", text(LOOP_MODE_NAMES[def->loop_mode]));
    put(object, "frame_start", number(def->frame_start));
    put(object, "frame_length", number(def->frame_length));
    put(object, "interval", number(def->interval));
    put(object, "flip", text(SPRITE_FLIP_NAMES[def->flip]));
    put(object, "always_moving", truth(def->always_moving));
    put(object, "collision", text(def->needs_line_of_sight ? "Line" : "None"));
    put(object, "offset", pixels(def->offset));
    put(object, "args", args_object(def));
    put(object, "anchors", anchors(def));
    put(object, "abilities", abilities(def));
    Json *clips = json_object_new_object();
    ARRAY_EACH (const KeyedClip, entry, def->clips)
        put(clips, entry->key, entry->clip ? clip_object(def, entry->clip) : NULL);
    put(object, "clips", clips);
    return object;
}

void companions_append_json(TextBuffer *out, CompanionList companions)
{
    Json *root = json_object_new_object();
    Json *by_id = json_object_new_object();
    ARRAY_EACH (const CompanionDef, def, companions)
        put(by_id, def->id, companion_object(def));
    put(root, "companions", by_id);
    int style = JSON_C_TO_STRING_PRETTY | JSON_C_TO_STRING_SPACED | JSON_C_TO_STRING_NOSLASHESCAPE;
    text_append(out, json_object_to_json_string_ext(root, style));
    json_object_put(root);
}
