#include "server/content/script/lines.h"

#include <stdio.h>
#include <string.h>

static int compare_with_line(const void *key, const void *line)
{
    return strcmp(key, ((const Line *)line)->key);
}

static const Line *find_named(const Lines *lines, const char *name)
{
    return lines->count ? bsearch(name, lines->items, lines->count, sizeof(Line), compare_with_line)
                        : NULL;
}

static const Line *find_numbered(const Lines *lines, int32_t number)
{
    if (number < -1)
        return lines->stand_ins ? find_named(lines, lines->stand_ins[-2 - number]) : NULL;
    char key[16];
    snprintf(key, sizeof key, "%d", number);
    return find_named(lines, key);
}

const Script *lines_named(const Lines *lines, const char *name)
{
    const Line *line = find_named(lines, name);
    return line ? &line->script : NULL;
}

const Script *lines_numbered(const Lines *lines, int32_t number)
{
    const Line *line = find_numbered(lines, number);
    return line ? &line->script : NULL;
}

const char *lines_key(const Lines *lines, int32_t number)
{
    const Line *line = find_numbered(lines, number);
    return line ? line->key : NULL;
}

const Script *lines_find(const Lines *map, const Lines *common, const Argument *reference)
{
    if (reference->source != FROM_NAME)
        return reference->number >= 0 ? lines_numbered(map, reference->number)
                                      : lines_numbered(common, -reference->number - 1);
    const Script *own = lines_named(map, reference->text);
    return own ? own : lines_named(common, reference->text);
}

const char *label_source(const char *label, Arena *arena)
{
    char *source = arena_text(arena, label + 1);
    for (char *c = source; (c = strpbrk(c, "{}")); c++)
        *c = *c == '{' ? '|' : ',';
    return source;
}
