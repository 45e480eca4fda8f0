#include "server/content/json/node.h"

#include <json.h>
#include <string.h>

#include "server/content/json/listener.h"
#include "server/content/json/parse.h"

enum { LONGEST_QUOTED = 60 };

const char *const JSON_ENDINGS[] = {".json", ".jsonc", ".json5", NULL};

_Thread_local void (*node_listener)(Question question);

/* How a node was reached from its parent. The root has no step. */
typedef struct NodeStep {
    const struct NodeStep *parent;
    const char *key; /* NULL for an element of a list */
    size_t index;
    const Origin *adopted; /* where a value came from, if it has no parent */
    /* The keys asked of one object form a chain, whose head is the json-c object's user data. */
    const struct NodeStep *asked_before;
} NodeStep;

bool json_file_parse(JsonFile *file, const Source *source, Arena *keep)
{
    *file = (JsonFile){.origin = source->origin, .keep = keep};
    return json_source_parse(source, &file->root);
}

bool json_file_open(JsonFile *file, const char *path, Arena *keep, Diagnostics *diagnostics)
{
    Origin origin = {diagnostics, path, ""};
    FileRecord *record = source_record(origin);
    if (record->broken)
        return false;
    Arena text = {0};
    Source source;
    bool ok = source_read(&source, origin, &text) && json_file_parse(file, &source, keep);
    record->broken = !ok;
    arena_free(&text);
    return ok;
}

Node json_file_root(JsonFile *file)
{
    return (Node){file, file->root, NULL};
}

Node node_adopt(JsonFile *file, Json *value, Origin origin)
{
    NodeStep *step = ARENA_NEW(&file->scratch, NodeStep);
    step->adopted = arena_copy(&file->scratch, &origin, 1, sizeof origin);
    return (Node){file, value, step};
}

void json_file_close(JsonFile *file)
{
    json_object_put(file->root);
    arena_free(&file->scratch);
}

const char *node_key(Node member)
{
    return member.step ? member.step->key : NULL;
}

bool node_given(Node node)
{
    return node.value || !node_key(node);
}

static void append_place(TextBuffer *out, const NodeStep *step)
{
    if (!step)
        return;
    append_place(out, step->parent);
    if (step->adopted)
        text_append(out, step->adopted->place);
    else if (step->key && step->parent && step->parent->adopted)
        text_append_format(out, "%sproperty %.*s", out->count ? ", " : "", LONGEST_QUOTED,
                           step->key);
    else if (step->key)
        text_append_format(out, "%s%.*s", step->parent ? "." : "", LONGEST_QUOTED, step->key);
    else
        text_append_format(out, "[%zu]", step->index);
}

Origin node_origin(Node node)
{
    TextBuffer place = {0};
    append_place(&place, node.step);
    Origin origin = node.file->origin;
    for (const NodeStep *step = node.step; step; step = step->parent)
        if (step->adopted)
            origin = *step->adopted;
    origin.place = arena_text(&node.file->scratch, text_of(&place));
    ARRAY_FREE(place);
    return origin;
}

void node_path(Node node, NodePath *path)
{
    if (!node.step)
        return;
    node_path((Node){node.file, NULL, node.step->parent}, path);
    ARRAY_PUSH(*path, (NodeTurn){node.step->key, node.step->index});
}

static const char *describe(Node node)
{
    Arena *scratch = &node.file->scratch;
    if (!node.value)
        return "null";
    if (node_is_object(node))
        return "an object";
    if (node_is_list(node))
        return arena_format(scratch, "a list of %zu", json_object_array_length(node.value));
    const char *text = json_object_get_string(node.value);
    if (strlen(text) > LONGEST_QUOTED)
        return arena_format(scratch, "a text of %zu bytes", strlen(text));
    bool quoted = json_object_is_type(node.value, json_type_string);
    return quoted ? arena_format(scratch, "\"%s\"", text) : text;
}

void node_expected(Node node, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    const char *what = arena_vformat(&node.file->scratch, format, arguments);
    va_end(arguments);
    report_error(node_origin(node), "expected %s, but found %s", what, describe(node));
}

bool node_is_object(Node node)
{
    return json_object_is_type(node.value, json_type_object);
}

bool node_is_list(Node node)
{
    return json_object_is_type(node.value, json_type_array);
}

bool node_is_blank(Node node)
{
    return !node_given(node) || text_equal(json_scalar(node.value), "");
}

bool node_object(Node node)
{
    if (node_given(node) && !node_is_object(node))
        node_expected(node, "an object in { }");
    return node_is_object(node);
}

static NodeStep *new_step(Node parent, const char *key, size_t index)
{
    NodeStep *step = ARENA_NEW(&parent.file->scratch, NodeStep);
    *step = (NodeStep){.parent = parent.step, .key = key, .index = index};
    return step;
}

static bool was_asked(Node object, const char *key)
{
    const NodeStep *asked = json_object_get_userdata(object.value);
    while (asked && !text_equal_loosely(asked->key, key))
        asked = asked->asked_before;
    return asked != NULL;
}

static void report_repeat(Node object, const char *key, const char *other_key)
{
    report_error(node_origin(object), "\"%.*s\" and \"%.*s\" are the same key; keep one",
                 LONGEST_QUOTED, key, LONGEST_QUOTED, other_key);
}

Node node_get(Node object, const char *key)
{
    NodeStep *step = new_step(object, key, 0);
    Node member = {object.file, NULL, step};
    NODE_OVERHEAR(ASK_KEY, .node = member);
    if (!node_is_object(object))
        return member;
    const char *spelling = NULL;
    JSON_EACH (entry, object.value) {
        if (!text_equal_loosely(lh_entry_k(entry), key))
            continue;
        if (!spelling) {
            spelling = step->key = lh_entry_k(entry);
            member.value = lh_entry_v(entry);
        } else if (!was_asked(object, key)) {
            report_repeat(object, spelling, lh_entry_k(entry));
        }
    }
    step->asked_before = json_object_get_userdata(object.value);
    json_object_set_userdata(object.value, step, NULL);
    return member;
}

Node node_peek(Node object, const char *key)
{
    return (Node){object.file, json_loose_member(object.value, key), new_step(object, key, 0)};
}

Node node_require(Node object, const char *key)
{
    Node member = node_get(object, key);
    NODE_OVERHEAR(ASK_REQUIRED, .node = member);
    if (node_is_object(object) && !member.value)
        report_error(node_origin(object), "\"%s\" is missing", key);
    return member;
}

Node node_get_either(Node object, const char *key, const char *other_key)
{
    Node member = node_get(object, key);
    Node other = node_get(object, other_key);
    if (member.value && other.value)
        report_repeat(object, node_key(member), node_key(other));
    return other.value ? other : member;
}

static void warn_unknown(Node object, const char *key)
{
    ARRAY(const char *) known = {0};
    const NodeStep *asked = json_object_get_userdata(object.value);
    for (; asked; asked = asked->asked_before)
        ARRAY_PUSH(known, asked->key);
    ARRAY_PUSH(known, NULL);
    Origin origin = node_origin((Node){object.file, NULL, new_step(object, key, 0)});
    bool listed = origin.diagnostics->warnings < MAX_DIAGNOSTICS;
    const char *nearest = listed ? text_nearest(known.items, key) : NULL;
    if (nearest)
        report_warning(origin, "unknown key; did you mean \"%s\"?", nearest);
    else
        report_warning(origin, "unknown key");
    ARRAY_FREE(known);
}

void node_finish(Node object)
{
    JSON_EACH (entry, object.value) {
        const char *key = lh_entry_k(entry);
        if (!was_asked(object, key) && !json_key_is_note(key))
            warn_unknown(object, key);
    }
}

static size_t within_limit(Node node, size_t count, size_t limit)
{
    if (count <= limit)
        return count;
    report_error(node_origin(node), "it has %zu entries, and the limit is %zu", count, limit);
    return 0;
}

size_t node_count(Node list, size_t limit)
{
    if (!node_is_list(list))
        return node_given(list);
    return within_limit(list, json_object_array_length(list.value), limit);
}

Node node_at(Node list, size_t index)
{
    if (!node_is_list(list))
        return list;
    return (Node){list.file, json_object_array_get_idx(list.value, index),
                  new_step(list, NULL, index)};
}

NodeList node_members(Node object, size_t limit)
{
    if (!node_object(object))
        return (NodeList){0};
    size_t room = within_limit(object, (size_t)json_object_object_length(object.value), limit);
    Node *members = ARENA_ARRAY(&object.file->scratch, Node, room);
    size_t count = 0;
    JSON_EACH (entry, object.value)
        if (room && !json_key_is_note(lh_entry_k(entry)))
            members[count++] =
                (Node){object.file, lh_entry_v(entry), new_step(object, lh_entry_k(entry), 0)};
    return (NodeList){members, count};
}

struct lh_entry *json_first_entry(Json *object)
{
    bool is_object = json_object_is_type(object, json_type_object);
    return is_object ? lh_table_head(json_object_get_object(object)) : NULL;
}

const char *json_loose_key(Json *object, const char *name)
{
    JSON_EACH (entry, object)
        if (text_equal_loosely(lh_entry_k(entry), name))
            return lh_entry_k(entry);
    return NULL;
}

Json *json_loose_member(Json *object, const char *name)
{
    const char *key = json_loose_key(object, name);
    return key ? json_object_object_get(object, key) : NULL;
}

const char *json_scalar(Json *value)
{
    bool compound =
        json_object_is_type(value, json_type_object) || json_object_is_type(value, json_type_array);
    return compound ? NULL : json_object_get_string(value);
}
