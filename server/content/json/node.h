/* Walking a JSON content file. A node is a value that knows its file and place, so whoever reads
 * it can say where a fault is. value.h turns nodes into numbers, texts and vectors:
 *
 *     if (!node_object(chest))
 *         return;
 *     def->position = node_vec(node_require(chest, "position"), (Vec3){0});
 *     def->slots = node_int(node_get(chest, "max_slots"), 1, 100, 8);
 *     node_finish(chest);
 *
 * Nothing here stops at a fault. It is reported and reading goes on with a fallback, and every
 * function accepts an absent node. */
#pragma once

#include "server/content/source.h"

/* The endings of JSON files' names, NULL-terminated. */
extern const char *const JSON_ENDINGS[];

typedef struct json_object Json;

typedef struct JsonFile {
    Origin origin;
    Json *root;
    Arena *keep;   /* where the getters put texts */
    Arena scratch; /* lasts until the file is closed */
} JsonFile;

/* Valid until its file is closed. */
typedef struct Node {
    JsonFile *file;
    Json *value; /* NULL if absent or null */
    const struct NodeStep *step;
} Node;

/* Each reports why it cannot and returns false, in which case there is nothing to close. */
bool json_file_open(JsonFile *file, const char *path, Arena *keep, Diagnostics *diagnostics);
bool json_file_parse(JsonFile *file, const Source *source, Arena *keep);

Node json_file_root(JsonFile *file);

/* A node for properties that were read at `origin`, in a file of another format. It borrows both.
 */
Node node_adopt(JsonFile *file, Json *value, Origin origin);

void json_file_close(JsonFile *file);

/* Whether the file gives this value. A key set to null counts as left out. */
bool node_given(Node node);

/* The node's file and place, such as "entities[3].position". Valid until the file is closed. */
Origin node_origin(Node node);

/* Reports `expected WHAT, but found ...`. */
void node_expected(Node node, const char *format, ...) __attribute__((format(printf, 2, 3)));

/* These tell alternative forms apart, and report nothing. */
bool node_is_object(Node node);
bool node_is_list(Node node);

/* Whether the node is absent or "", which is how editors export a field that was left empty. */
bool node_is_blank(Node node);

/* Whether the node is an object. Being given as anything else is an error. */
bool node_object(Node node);

/* An object's member, whatever the case and separators of its key. `key` is borrowed. */
Node node_get(Node object, const char *key);

/* The same, without counting as having asked for the key. */
Node node_peek(Node object, const char *key);

/* As node_get, and an error if the object lacks it. */
Node node_require(Node object, const char *key);

/* A member that has two names. Giving both is an error. */
Node node_get_either(Node object, const char *key, const char *other_key);

/* Warns of each key that nobody has asked for, suggesting the nearest that somebody has. */
void node_finish(Node object);

/* The length of a list, or 0 and an error if it passes `limit`. A lone value is a list of one. */
size_t node_count(Node list, size_t limit);
Node node_at(Node list, size_t index);

/* For an object whose keys are the author's own: its members in order, and the key of each. */
typedef struct NodeList {
    const Node *items;
    size_t count;
} NodeList;

NodeList node_members(Node object, size_t limit);
const char *node_key(Node member);

/* The rest is for bare values, which have no place. This loops over the members of an object, and
 * over nothing for any other value. */
#define JSON_EACH(entry, object) \
    for (struct lh_entry *entry = json_first_entry(object); entry; entry = lh_entry_next(entry))
struct lh_entry *json_first_entry(Json *object);

/* The key of an object that loosely equals `name`, or NULL. */
const char *json_loose_key(Json *object, const char *name);

/* That key's value, or NULL. */
Json *json_loose_member(Json *object, const char *name);

/* A text, number or boolean as text; NULL for anything else. */
const char *json_scalar(Json *value);
