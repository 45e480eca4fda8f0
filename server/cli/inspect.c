/* `springberry inspect`: prints a content file as the server reads it, whatever its name. */
#include <errno.h>
#include <json.h>
#include <string.h>

#include "server/cli/commands.h"
#include "server/cli/options.h"
#include "server/content/companions/companions.h"
#include "server/content/file_check.h"
#include "server/content/json/node.h"
#include "server/content/json/parse.h"
#include "server/content/tables/table.h"
#include "server/content/tiled/print.h"
#include "server/content/tiled/read.h"
#include "server/sim/vocabulary.h"

static bool has_any(Node object, const char *const *keys)
{
    for (; *keys; keys++)
        if (node_given(node_get(object, *keys)))
            return true;
    return false;
}

/* Whether this is world.json, a map, an item or a list of items. */
static bool is_world_file(Node root)
{
    static const char *const TABLE_KEYS[] = {"rows", "fields", NULL};
    static const char *const ITEM_KEYS[] = {"id", NULL};
    static const char *const ROW_KEYS[] = {"pos_x", "pnt0_x", "item0", "num_pnt", NULL};
    if (!node_is_list(root))
        return node_is_object(root) && !has_any(root, TABLE_KEYS);
    return node_count(root, SIZE_MAX) > 0 && has_any(node_at(root, 0), ITEM_KEYS) &&
           !has_any(node_at(root, 0), ROW_KEYS);
}

static void append_line_break(TextBuffer *out, int depth)
{
    text_append_format(out, "\n%*s", 2 * depth, "");
}

/* Standard JSON without the notes, with an object's members and a list's objects a line each. */
static void append_json(TextBuffer *out, Node node, int depth)
{
    bool object = node_is_object(node);
    if (!object && !node_is_list(node)) {
        if (json_object_is_type(node.value, json_type_string))
            text_append_json(out, json_object_get_string(node.value));
        else
            text_append(out, json_object_to_json_string(node.value));
        return;
    }
    NodeList members = object ? node_members(node, SIZE_MAX) : (NodeList){0};
    size_t count = object ? members.count : node_count(node, SIZE_MAX);
    bool tall = count > 0 && (object || node_is_object(node_at(node, 0)));
    text_append(out, object ? "{" : "[");
    for (size_t i = 0; i < count; i++) {
        if (i > 0)
            text_append(out, tall ? "," : ", ");
        if (tall)
            append_line_break(out, depth + 1);
        if (object) {
            text_append_json(out, node_key(members.items[i]));
            text_append(out, ": ");
        }
        append_json(out, object ? members.items[i] : node_at(node, i), depth + tall);
    }
    if (tall)
        append_line_break(out, depth);
    text_append(out, object ? "}" : "]");
}

static void inspect_table(TextBuffer *out, FileBytes file, Origin origin, Arena *arena)
{
    const Table *table = table_parse(file, origin, arena);
    table_check_columns(table);
    table_append_json(out, table);
}

/* Returns false if the file is a table, which is left to the table reader. */
static bool inspect_json(TextBuffer *out, FileBytes bytes, const Source *source, Arena *arena)
{
    JsonFile file;
    if (!json_file_parse(&file, source, arena))
        return true;
    if (tiled_json_is_map(file.root)) {
        json_file_close(&file);
        tiled_inspect(out, source->origin);
        return true;
    }
    bool companions = companions_file_is(file.root);
    bool world_file =
        is_world_file(json_file_root(&file)) || (companions && node_is_list(json_file_root(&file)));
    Source strict; /* only tables may be in the older encodings */
    if (world_file && source_decode(&strict, bytes, source->origin, arena)) {
        if (companions) {
            companions_inspect(&strict, rules_vocabulary(), out);
        } else {
            file_check(source->origin, rules_vocabulary());
            append_json(out, json_file_root(&file), 0);
        }
    }
    json_file_close(&file);
    return world_file;
}

static bool is_named_as_tiled_map(const char *path)
{
    const char *ending = strrchr(path, '.');
    return ending && text_find_loosely(TILED_MAP_ENDINGS, ending) >= 0;
}

static void inspect(TextBuffer *out, Origin origin, Arena *arena)
{
    static const char *const XML_STARTS[] = {"<?xml", "<map ", NULL};
    if (is_named_as_tiled_map(origin.file)) {
        tiled_inspect(out, origin);
        return;
    }
    FileBytes file;
    if (!source_read_bytes(&file, origin, arena))
        return;
    if (!encoding_is_binary(file)) {
        Source source;
        if (!encoding_decode(&source, file, origin, arena) ||
            (json_source_is_likely(&source) && inspect_json(out, file, &source, arena)))
            return;
        if (prefix_length(source.text, XML_STARTS)) {
            tiled_inspect(out, origin);
            return;
        }
    }
    inspect_table(out, file, origin, arena);
}

int command_inspect(int argc, char **argv)
{
    static const Usage usage = {
        .command = "springberry inspect",
        .arguments = "FILE",
        .summary = "Print a table, companion, world, map, Tiled map or item file as JSON.",
    };
    Arguments arguments = options_parse(&usage, argc, argv);

    Diagnostics diagnostics = {0};
    Arena arena = {0};
    TextBuffer out = {0};
    Origin origin = {&diagnostics, arguments.items[0], ""};
    inspect(&out, origin, &arena);
    if (diagnostics.errors == 0 && (puts(text_of(&out)) == EOF || fflush(stdout) == EOF))
        report_error(origin, "cannot print it: %s", strerror(errno));
    int status = diagnostics.errors == 0 ? EXIT_SUCCESS : EXIT_FAILURE;
    diagnostics_print(&diagnostics, stderr);
    ARRAY_FREE(out);
    arena_free(&arena);
    diagnostics_free(&diagnostics);
    return status;
}
