#include "server/content/findings.h"

#include <string.h>

#include "server/content/json/value.h"

enum { MAX_ALLOWED = 10000, MAX_ALLOW_BYTES = 1000 };

const char *const FINDING_NAMES[] = {
#define FINDING(id, name) name,
#include "server/content/findings.def"
#undef FINDING
    NULL,
};

static const char *key_of(Arena *arena, Finding finding, const char *file, const char *place)
{
    return arena_format(arena, "%d\n%s\n%s", (int)finding, file ? file : "", place ? place : "");
}

bool finding_is_allowed(Origin origin, Finding finding)
{
    const NameTable *allowed = &origin.diagnostics->allowed;
    if (!allowed->count)
        return false;
    Arena arena = {0};
    bool found = name_table_get(allowed, key_of(&arena, finding, "", "")) ||
                 name_table_get(allowed, key_of(&arena, finding, origin.file, ""));
    const char *place = origin.place ? origin.place : "";
    for (size_t end = 0; !found && place[end];) {
        end += 1 + strcspn(place + end + 1, ".[,:");
        const char *around = arena_format(&arena, "%.*s", (int)end, place);
        found = name_table_get(allowed, key_of(&arena, finding, origin.file, around)) != NULL;
    }
    arena_free(&arena);
    return found;
}

bool report_finding(Origin origin, Finding finding, const char *format, ...)
{
    if (finding_is_allowed(origin, finding))
        return false;
    Arena arena = {0};
    va_list arguments;
    va_start(arguments, format);
    const char *cause = arena_vformat(&arena, format, arguments);
    va_end(arguments);
    report_warning(origin, "%s [%s]", cause, FINDING_NAMES[finding]);
    arena_free(&arena);
    return true;
}

/* One "NAME" or "NAME at PLACE". The place is in the file that says so. */
static void allow_one(Node node, const char *text, Origin scope)
{
    Diagnostics *diagnostics = scope.diagnostics;
    Arena *scratch = &node.file->scratch;
    text += strspn(text, " [");
    const char *at = strstr(text, " at ");
    size_t length = at ? (size_t)(at - text) : strlen(text);
    while (length && strchr(" ]", text[length - 1]))
        length--;
    const char *name = arena_format(scratch, "%.*s", (int)length, text);
    int finding = text_find_loosely(FINDING_NAMES, name);
    if (finding < 0) {
        const char *nearest = text_nearest(FINDING_NAMES, name);
        report_warning(node_origin(node), "no warning is called \"%.60s\"; %s \"%s\"%s", name,
                       nearest ? "did you mean" : "give the name in its brackets, such as",
                       nearest ? nearest : FINDING_NAMES[0], nearest ? "?" : "");
        return;
    }
    if (at)
        scope = (Origin){diagnostics, node_origin(node).file, at + strlen(" at ")};
    const char *key = key_of(&diagnostics->arena, (Finding)finding, scope.file, scope.place);
    name_table_put(&diagnostics->allowed, key, diagnostics);
}

void findings_allow(Node allow, Origin scope)
{
    size_t count = node_count(allow, MAX_ALLOWED);
    for (size_t i = 0; i < count; i++) {
        Node node = node_at(allow, i);
        /* Tiled has no lists, so one text may hold several. */
        for (const char *rest = node_text(node, MAX_ALLOW_BYTES, ""); *rest;) {
            size_t length = strcspn(rest, ",");
            allow_one(node, arena_format(&node.file->scratch, "%.*s", (int)length, rest), scope);
            rest += length + strspn(rest + length, ", ");
        }
    }
}

void findings_allow_everywhere(Node allow)
{
    findings_allow(allow, (Origin){allow.file->origin.diagnostics, "", ""});
}
