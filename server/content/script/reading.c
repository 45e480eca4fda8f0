#include "server/content/script/reading.h"

#include <string.h>

#include "server/content/script/joining.h"
#include "server/content/script/shop.h"

enum { MAX_LINES = 10000, MAX_SCRIPT_PARTS = 1000 };

/* The pickup script's tutorials, unless the world words them itself. */
static const struct {
    const char *key, *source;
} BUILT_IN_LINES[] = {
    {"31", "Medals belong to the whole party, and each lends it a knack of its own."},
    {"87",
     "Crystal Berries are rare, and each is found only once. The party counts them together."},
};

static void report_fault(void *origin, const char *cause)
{
    report_error(*(const Origin *)origin, "%s", cause);
}

static Script compile(Loader *loader, const MapDef *map, Node node, const char *source)
{
    Origin origin = loader_keep_origin(loader, node);
    Script script;
    script_parse(&loader->world->vocabulary, source, &loader->world->arena, &script,
                 (ScriptFaults){report_fault, &origin});
    ARRAY_PUSH(loader->scripts, (ScriptUse){script, map, .origin = origin});
    return script;
}

Script script_read(Loader *loader, const MapDef *map, Node node)
{
    Joiner joiner = {0};
    size_t count = node_count(node, MAX_SCRIPT_PARTS);
    for (size_t i = 0; i < count; i++) {
        const char *text = node_text(node_at(node, i), MAX_SCRIPT_BYTES, "");
        if (loader->world->format >= SAFER_FORMAT)
            joiner_add(&joiner, &loader->world->vocabulary, text);
        else
            text_append(&joiner.source, text);
    }
    Script script = compile(loader, map, node, text_of(&joiner.source));
    ARRAY_FREE(joiner.source);
    return script;
}

Script script_referring(Loader *loader, const MapDef *map, const char *command, Node reference)
{
    const char *target = node_name(reference, NULL);
    if (!target)
        return (Script){0};
    return compile(loader, map, reference,
                   arena_format(&loader->scratch, "|%s,%s|", command, target));
}

static const char *read_key(Loader *loader, Node member)
{
    const char *key = node_key(member);
    int64_t number = 0;
    double real = 0;
    if (text_to_integer(key, 0, INT32_MAX, &number))
        return arena_format(&loader->world->arena, "%d", (int)number);
    if (text_to_real(key, &real) || !id_is_valid(key) || strpbrk(key, ",|@"))
        report_error(
            node_origin(member),
            "a line has a number from 0, or a name without commas, bars or @, of at most %d bytes",
            MAX_ID_BYTES);
    return arena_text(&loader->world->arena, key);
}

static int compare_keys(const void *a, const void *b)
{
    return strcmp(((const Line *)a)->key, ((const Line *)b)->key);
}

static Lines sort_lines(Line *lines, size_t count)
{
    qsort(lines, count, sizeof(Line), compare_keys);
    return (Lines){lines, .count = count};
}

typedef ARRAY(Line) LineArray;

static void read_shop(Loader *loader, const MapDef *map, const char *key, Node node,
                      LineArray *lines)
{
    ShopLines lowered = {0};
    shop_lower(loader, key, node, &lowered);
    ARRAY_EACH (const ShopLine, line, lowered) {
        ARRAY_PUSH(*lines, (Line){line->key, compile(loader, map, line->from, line->source)});
        loader->scripts.items[loader->scripts.count - 1].is_shop_menu = line->is_menu;
    }
    ARRAY_FREE(lowered);
}

Lines lines_read(Loader *loader, const MapDef *map, Node table)
{
    Arena *arena = &loader->world->arena;
    bool named = node_is_object(table);
    NodeList members = named ? node_members(table, MAX_LINES) : (NodeList){0};
    size_t count = named ? members.count : node_count(table, MAX_LINES);
    LineArray lines = {0};
    for (size_t i = 0; i < count; i++) {
        Node node = named ? members.items[i] : node_at(table, i);
        const char *key = named ? read_key(loader, node) : arena_format(arena, "%zu", i);
        if (node_is_object(node))
            read_shop(loader, map, key, node, &lines);
        else
            ARRAY_PUSH(lines, (Line){key, script_read(loader, map, node)});
    }
    Lines sorted =
        sort_lines(arena_copy(arena, lines.items, lines.count, sizeof(Line)), lines.count);
    ARRAY_FREE(lines);
    for (size_t i = 1; i < sorted.count; i++)
        if (compare_keys(&sorted.items[i - 1], &sorted.items[i]) == 0)
            report_error(node_origin(table), "line %s is given twice", sorted.items[i].key);
    return sorted;
}

static Lines with_built_in_lines(World *world, Lines own)
{
    Arena *arena = &world->arena;
    Line *lines = ARENA_ARRAY(arena, Line, own.count + COUNT_OF(BUILT_IN_LINES));
    size_t count = 0;
    ARRAY_EACH (const Line, line, own)
        lines[count++] = *line;
    for (size_t i = 0; i < COUNT_OF(BUILT_IN_LINES); i++) {
        if (lines_named(&own, BUILT_IN_LINES[i].key))
            continue;
        lines[count].key = BUILT_IN_LINES[i].key;
        script_parse(&world->vocabulary, BUILT_IN_LINES[i].source, arena, &lines[count++].script,
                     (ScriptFaults){0});
    }
    return sort_lines(lines, count);
}

/* Comes before any script is read. Returns the stand-ins for Lines. */
static const char *const *name_events(Loader *loader, Node table)
{
    World *world = loader->world;
    NodeList events = node_is_object(table) ? node_members(table, MAX_LINES) : (NodeList){0};
    const char **names = ARENA_ARRAY(&world->arena, const char *, events.count);
    for (size_t i = 0; i < events.count; i++) {
        double number = 0;
        names[i] = arena_text(&world->arena, node_key(events.items[i]));
        if (!text_to_real(names[i], &number) &&
            slot_may_declare(loader, SLOT_EVENT, names[i], node_origin(events.items[i])))
            slot_set_name(&world->names, SLOT_EVENT, -2 - (int32_t)i, names[i]);
    }
    return names;
}

void scripts_read_common(Loader *loader, Node common_lines, Node events)
{
    World *world = loader->world;
    const char *const *stand_ins = name_events(loader, events);
    world->common_lines = with_built_in_lines(world, lines_read(loader, NULL, common_lines));
    world->events = lines_read(loader, NULL, events);
    world->events.stand_ins = stand_ins;
}

Query query_read(Loader *loader, Node node)
{
    World *world = loader->world;
    Query query;
    Error error;
    if (!query_parse(&world->vocabulary, node_text(node, MAX_QUERY_BYTES, NULL), &world->arena,
                     &query, &error) ||
        !query_check(loader, &query, &error))
        report_error(node_origin(node), "%s", error.message);
    return query;
}

int32_t read_event(Loader *loader, Node node)
{
    const char *name = node_slot_name(node);
    if (name)
        return slot_named(loader, SLOT_EVENT, name, node_origin(node));
    int32_t event = node_int(node, INT32_MIN, INT32_MAX, NO_EVENT);
    if (event < 0)
        return NO_EVENT;
    if (!lines_numbered(&loader->world->events, event))
        report_error(node_origin(node), "there is no event %d in world.json's \"events\"", event);
    return event;
}
