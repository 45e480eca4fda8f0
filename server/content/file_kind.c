#include "server/content/file_kind.h"

#include "server/content/companions/companions.h"
#include "server/content/json/node.h"
#include "server/content/json/parse.h"
#include "server/content/tables/table.h"

static bool has(Node object, const char *key)
{
    return node_given(node_peek(object, key));
}

static FileKind kind_of_root(Node root)
{
    Node first = node_count(root, SIZE_MAX) > 0 ? node_at(root, 0) : root;
    if (companions_file_is(root.value))
        return FILE_COMPANIONS;
    if (has(node_peek(root, "start"), "map"))
        return FILE_WORLD;
    if (has(root, "solids") || has(root, "entities"))
        return FILE_MAP;
    if (has(first, "product") && has(first, "ingredients"))
        return FILE_RECIPES;
    return has(first, "id") && !has(first, "pos_x") ? FILE_ITEMS : FILE_OTHER;
}

static FileKind kind_of_json(const Source *source, Arena *arena)
{
    JsonFile file;
    if (!json_file_parse(&file, source, arena))
        return FILE_OTHER;
    FileKind kind = kind_of_root(json_file_root(&file));
    json_file_close(&file);
    return kind;
}

/* Only these columns tell: a `name` may head any list. */
static FileKind kind_of_table(const Table *table)
{
    static const char *const TELLING[] = {"pos_x", "item0", "num_pnt", "do_type", "EventNo", NULL};
    if (table_row_count(table) == 0)
        return FILE_OTHER;
    Row first = {table, 0};
    for (const char *const *column = TELLING; *column; column++)
        if (row_has(first, *column))
            return FILE_TABLE;
    return row_has(first, "pnt0_x") ? FILE_PATH : FILE_OTHER;
}

FileKind file_kind(const char *path)
{
    Diagnostics unheard = {0};
    Arena *arena = &unheard.arena;
    Origin origin = {&unheard, path, ""};
    FileKind kind = FILE_OTHER;
    FileBytes file;
    Source source;
    if (source_read_bytes(&file, origin, arena)) {
        if (!encoding_is_binary(file) && encoding_decode(&source, file, origin, arena) &&
            json_source_is_likely(&source))
            kind = kind_of_json(&source, arena);
        if (kind == FILE_OTHER)
            kind = kind_of_table(table_parse(file, origin, arena));
    }
    diagnostics_free(&unheard);
    return kind;
}
