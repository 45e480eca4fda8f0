/* Content Patcher's EditData action. */
#include <json.h>

#include "server/content/companions/pack.h"
#include "server/content/json/parse.h"

typedef enum HolderType {
    HOLDER_ASSET,
    HOLDER_DICTIONARY, /* its keys, like the asset's, are the author's and keep their case */
    HOLDER_MODEL,      /* its keys are field names */
    HOLDER_LIST,
} HolderType;

/* Something whose members can be edited. */
typedef struct Holder {
    Json *value; /* NULL if there is no such thing */
    HolderType type;
    bool in_companions;
    const char *id; /* of the asset's entry that it is part of */
} Holder;

static const char *const DICTIONARY_FIELDS[] = {"AnimClips", "Clips", NULL};
static const char *const LIST_FIELDS[] = {"Variants",       "Abilities", "Anchors",
                                          "RandomClips",    "Filters",   "RequiredAbilities",
                                          "FrameOverrides", NULL};

static const char *id_of(Json *item)
{
    Json *id = json_loose_member(item, "Id");
    if (!id)
        id = json_loose_member(item, "Mode"); /* an anchor's */
    return json_scalar(id ? id : item);
}

/* The position of the item with that Id, or of "#N"; the length if there is none. */
static size_t find_item(Json *list, const char *key)
{
    size_t count = json_object_array_length(list);
    int64_t position = 0;
    if (*key == '#' && text_to_integer(key + 1, 0, (int64_t)count, &position))
        return (size_t)position;
    size_t index = 0;
    while (index < count && !text_equal(id_of(json_object_array_get_idx(list, index)), key))
        index++;
    return index;
}

static const char *spelling_in(Holder holder, const char *key)
{
    const char *spelling = holder.type == HOLDER_MODEL ? json_loose_key(holder.value, key) : NULL;
    return spelling ? spelling : key;
}

static void set_item(const Edit *edit, Json *list, const char *key, Json *value)
{
    size_t index = find_item(list, key);
    bool exists = index < json_object_array_length(list);
    if (!exists && *key == '#') {
        assets_ignore(edit->assets, edit->file, NULL, "%s (the list has no item %.80s)",
                      edit->origin.place, key);
    } else if (value) {
        if (*key != '#' && json_object_is_type(value, json_type_object) &&
            !json_loose_key(value, "Id"))
            json_object_object_add(value, "Id", json_object_new_string(key));
        json_object_array_put_idx(list, index, json_object_get(value));
    } else if (exists) {
        json_object_array_del_idx(list, index, 1);
    }
}

/* Adds or replaces a member, or deletes it if `value` is NULL. */
static void set_member(const Edit *edit, Holder holder, const char *key, Json *value)
{
    bool is_list = holder.type == HOLDER_LIST;
    size_t count = is_list ? json_object_array_length(holder.value)
                           : (size_t)json_object_object_length(holder.value);
    if (count > MAX_PATCH_ENTRIES)
        report_error(edit->origin, "what it edits has more than %d entries", MAX_PATCH_ENTRIES);
    else if (is_list)
        set_item(edit, holder.value, key, value);
    else if (value)
        json_object_object_add(holder.value, spelling_in(holder, key), json_object_get(value));
    else
        json_object_object_del(holder.value, spelling_in(holder, key));
    if (holder.in_companions)
        assets_credit(edit->assets, edit->file, holder.id ? holder.id : key, !holder.id);
}

/* A field that a file leaves out still exists, empty, to be edited. So does a companion that a
 * bare or inspected file takes for granted. */
static Json *make_missing(const Edit *edit, Holder holder, const char *key)
{
    bool presumed = holder.type == HOLDER_ASSET && holder.in_companions && edit->assets->alone;
    if (holder.type != HOLDER_MODEL && !presumed)
        return NULL;
    if (presumed)
        assets_ignore(
            edit->assets, edit->file, NULL,
            "that \"%.80s\" is edited but not defined here (the rest of it has the defaults)", key);
    bool is_list = !presumed && text_find_loosely(LIST_FIELDS, key) >= 0;
    Json *made = is_list ? json_object_new_array() : json_object_new_object();
    set_member(edit, holder, key, made);
    bool kept = json_object_object_get(holder.value, spelling_in(holder, key)) == made;
    json_object_put(made);
    return kept ? made : NULL;
}

static Holder step_into(const Edit *edit, Holder holder, const char *key)
{
    Json *member = holder.type == HOLDER_LIST
                       ? json_object_array_get_idx(holder.value, find_item(holder.value, key))
                       : json_object_object_get(holder.value, spelling_in(holder, key));
    if (!member)
        member = make_missing(edit, holder, key);
    if (!member || json_scalar(member)) {
        if (holder.in_companions)
            assets_ignore(edit->assets, edit->file, NULL, "%s (there is no \"%.80s\" to edit)",
                          edit->origin.place, key);
        return (Holder){0};
    }
    Holder inner = {member, HOLDER_MODEL, holder.in_companions, holder.id ? holder.id : key};
    if (json_object_is_type(member, json_type_array))
        inner.type = HOLDER_LIST;
    else if (holder.type == HOLDER_MODEL && text_find_loosely(DICTIONARY_FIELDS, key) >= 0)
        inner.type = HOLDER_DICTIONARY;
    return inner;
}

static void set_members(const Edit *edit, Holder holder, Json *members)
{
    JSON_EACH (entry, members)
        if (!json_key_is_note(lh_entry_k(entry)))
            set_member(edit, holder, lh_entry_k(entry), lh_entry_v(entry));
}

static void set_fields(const Edit *edit, Holder holder, const char *key, Json *fields)
{
    if (!json_object_is_type(fields, json_type_object)) {
        report_error(edit->origin, "the Fields of \"%.80s\" must be an object in { }", key);
        return;
    }
    Holder entry = step_into(edit, holder, key);
    if (entry.value)
        set_members(edit, entry, fields);
}

void edit_apply(const Edit *edit, Json *asset)
{
    Holder holder = {asset, HOLDER_ASSET, asset == edit->assets->companions, NULL};
    size_t steps = edit->target_field ? json_object_array_length(edit->target_field) : 0;
    for (size_t i = 0; i < steps && holder.value; i++)
        holder = step_into(
            edit, holder, json_object_get_string(json_object_array_get_idx(edit->target_field, i)));
    if (!holder.value)
        return;
    set_members(edit, holder, edit->entries);
    JSON_EACH (entry, edit->fields)
        if (!json_key_is_note(lh_entry_k(entry)))
            set_fields(edit, holder, lh_entry_k(entry), lh_entry_v(entry));
}
