/* Checks that every slot, item, line, event, map and entity that a script names exists. */
#include "server/content/entities/speaker.h"
#include "server/content/script/gifts.h"
#include "server/content/script/map_index.h"
#include "server/content/script/reading.h"
#include "server/content/slots.h"

typedef struct Check {
    Loader *loader;
    MapIndexes *indexes;
    const ScriptUse *use;
    const Op *op;
} Check;

static void report_missing(Check check, const char *kind, const Argument *argument,
                           const char *nearest)
{
    report_error(check.use->origin, "|%s|: there is no %s \"%s\"%s%s%s", check.op->form->name, kind,
                 argument->text, nearest ? "; did you mean \"" : "", nearest ? nearest : "",
                 nearest ? "\"?" : "");
}

static const char *nearest_line(Check check, const char *name)
{
    ARRAY(const char *) keys = {0};
    ARRAY_EACH (const Line, line, check.loader->world->common_lines)
        ARRAY_PUSH(keys, line->key);
    if (check.use->map)
        ARRAY_EACH (const Line, line, check.use->map->lines)
            ARRAY_PUSH(keys, line->key);
    ARRAY_PUSH(keys, NULL);
    const char *nearest = text_nearest(keys.items, name);
    ARRAY_FREE(keys);
    return nearest;
}

static bool has_number(const NameTable *table, int32_t number)
{
    char key[sizeof "-2147483648"];
    snprintf(key, sizeof key, "%d", number);
    return name_table_get(table, key) != NULL;
}

static bool has_line(const MapIndex *map, const Argument *line)
{
    return line->source == FROM_NAME ? name_table_get(&map->lines, line->text) != NULL
                                     : has_number(&map->lines, line->number);
}

static bool has_entity(const MapIndex *map, const Argument *who)
{
    if (who->source != FROM_NAME)
        return who->number < (int32_t)map->entity_count;
    return text_equal_loosely(who->text, "null") || text_equal_loosely(who->text, "caller") ||
           loose_table_get(&map->entities, who->text);
}

static bool has_actor(const MapIndex *map, const Argument *code_name)
{
    return name_table_get(&map->actors, code_name->text) != NULL;
}

static bool has_path(const MapIndex *map, const Argument *name)
{
    return loose_table_get(&map->paths, name->text) != NULL;
}

static bool has_appear_point(const MapIndex *map, const Argument *number)
{
    return has_number(&map->appear_points, number->number);
}

/* A script that can run anywhere passes if any map has what it names. A map that could not be
 * read in full may have anything. */
static bool on_its_map(Check check, const Argument *argument,
                       bool (*has)(const MapIndex *, const Argument *))
{
    const NameTable *incomplete = &check.loader->incomplete_maps;
    const MapDef *map = check.use->map;
    return (map ? name_table_get(incomplete, map->id) != NULL : incomplete->count > 0) ||
           has(map_index(check.indexes, map), argument);
}

static void check_line(Check check, const Argument *line)
{
    const Lines *common = &check.loader->world->common_lines;
    if (lines_find(&(Lines){0}, common, line) || on_its_map(check, line, has_line))
        return;
    bool suggest = line->source == FROM_NAME && loader_may_suggest(check.loader);
    report_missing(check, "line", line, suggest ? nearest_line(check, line->text) : NULL);
}

static void check_label(Check check, const Argument *label)
{
    Arena *scratch = &check.loader->scratch;
    Script script;
    if (label->text[0] != '@')
        check_line(check, label);
    else if (!script_parse(&check.loader->world->vocabulary, label_source(label->text, scratch),
                           scratch, &script, (ScriptFaults){0}))
        report_error(check.use->origin, "|prompt|: the label \"%s\" has a faulty command",
                     label->text);
}

static void check_item(Check check, const Argument *argument)
{
    const World *world = check.loader->world;
    ItemType range = op_item_range(check.op);
    if (range == ITEM_BERRY || check.loader->items_incomplete)
        return;
    const ItemDef *item = argument->source == FROM_NAME
                              ? world_item(world, argument->text)
                              : world_item_numbered(world, range, argument->number);
    if (!item)
        report_missing(check, "item", argument, NULL);
    else if (item_is_fixture(item))
        report_error(check.use->origin, "|%s|: \"%s\" stands in a map, so nobody can carry it",
                     check.op->form->name, item->info.id);
    else if (!(check.op->form->does & DOES_TEST) &&
             (item->info.type == ITEM_BERRY ||
              (item->info.type == ITEM_MEDAL) != (range == ITEM_MEDAL)))
        report_error(check.use->origin, "|%s|: \"%s\" is a %s item, which does not go there",
                     check.op->form->name, item->info.id, ITEM_TYPE_NAMES[item->info.type]);
}

static void check_material(Check check, const Argument *argument)
{
    const ItemDef *material = world_item(check.loader->world, argument->text);
    if (!check.loader->items_incomplete && !(material && item_is_material(material)))
        report_missing(check, "material", argument, NULL);
}

static void check_map(Check check, const Argument *map)
{
    bool unknowable = map->source != FROM_NAME && check.loader->map_numbers_incomplete;
    if (!unknowable && !world_map_given(check.loader->world, map))
        report_missing(check, "map", map, NULL);
}

static void check_reference(Check check, const Argument *argument)
{
    Error error;
    if (!argument_check(check.loader, argument, &error))
        report_error(check.use->origin, "|%s|: %s", check.op->form->name, error.message);
}

static void check_flag_list(Check check, const char *text)
{
    for (FlagList list = {&check.loader->world->names, .rest = text}; flag_list_next(&list);)
        check_reference(check, &(Argument){ARG_FLAG, .number = list.slot});
}

static void check_argument(Check check, const Argument *argument)
{
    const World *world = check.loader->world;
    ArgumentType type = argument->source == FROM_FLAGVAR ? ARG_FLAGVAR : argument->type;
    check_reference(check, argument);
    if (type == ARG_FLAG_LIST)
        check_flag_list(check, argument->text);
    else if (type == ARG_ITEM)
        check_item(check, argument);
    else if (type == ARG_MATERIAL)
        check_material(check, argument);
    else if (type == ARG_LINE)
        check_line(check, argument);
    else if (type == ARG_LABEL)
        check_label(check, argument);
    else if (type == ARG_EVENT && !lines_numbered(&world->events, argument->number))
        report_missing(check, "event", argument, NULL);
    else if (type == ARG_COMPANION && !check.loader->companions_incomplete &&
             !world_companion(world, argument->text))
        report_missing(check, "companion", argument, NULL);
    else if (type == ARG_MAP)
        check_map(check, argument);
    else if (type == ARG_WHO && !on_its_map(check, argument, has_entity))
        report_missing(check, "entity", argument, NULL);
    else if (type == ARG_ACTOR && !on_its_map(check, argument, has_actor))
        report_missing(check, "actor with the CodeName", argument, NULL);
    else if (type == ARG_PATH && !on_its_map(check, argument, has_path))
        report_missing(check, "path", argument, NULL);
}

static void check_warp(Check check)
{
    const Argument *given = check.op->arguments;
    const MapDef *map = world_map_given(check.loader->world, &given[0]);
    if (!map || (check.op->argument_count == 1 &&
                 (map->tables.appear_points.count ||
                  name_table_get(&check.loader->incomplete_maps, map->id))))
        return;
    Vec3 feet = check.op->argument_count > 1
                    ? (Vec3){given[1].number, given[2].number, given[3].number}
                    : map->start;
    footing_check_arrival(check.loader, check.use->origin, map, feet, INSIDE_OUTDOORS);
}

/* The map of the script's next warp. NULL if that is left to another script. */
static const MapDef *next_warp(Check check)
{
    const Script *script = &check.use->script;
    for (const Op *op = check.op; op < script->items + script->count; op++)
        if (op->form->does & DOES_WARP)
            return world_map_given(check.loader->world, &op->arguments[0]);
    return NULL;
}

static void check_appear_point(Check check)
{
    const Argument *number = &check.op->arguments[0];
    ScriptUse use = *check.use;
    if (check.op->form->does & DOES_AIM_WARP) {
        if (number->number == 0) /* a warp falls back on the map's start */
            return;
        use.map = next_warp(check);
    }
    if (!on_its_map((Check){check.loader, check.indexes, &use, check.op}, number, has_appear_point))
        report_missing(check, "appear point", number, NULL);
}

static void check_npc(Check check)
{
    const Argument *who = &check.op->arguments[0];
    const MapDef *map = check.use->map;
    if (map)
        ((MapDef *)map)->moves_npcs = true;
    else
        check.loader->world->moves_npcs = true;
    int32_t index = who->source != FROM_NAME ? who->number
                    : map                    ? map_entity_named(map, who->text)
                                             : -1;
    bool is_player = who->source != FROM_NAME && index < 0;
    bool known = map && index >= 0 && (size_t)index < map->entities.count;
    if (is_player || (known && !as_npc(&map->entities.items[index])))
        report_error(check.use->origin, "|%s|: \"%s\" is not an npc", check.op->form->name,
                     who->text);
}

static void check_op(Check check)
{
    for (size_t i = 0; i < check.op->argument_count; i++)
        check_argument(check, &check.op->arguments[i]);
    if (check.op->form->does & DOES_WARP)
        check_warp(check);
    if (check.op->form->does & DOES_MOVE_NPC)
        check_npc(check);
    const Argument *flag = op_argument(check.op, ARG_FLAG);
    if (flag && (check.op->form->writes & FACT_FLAG))
        slots_check_flag(check.loader->world, check.use->origin, flag->number);
    if (op_argument(check.op, ARG_POINT))
        check_appear_point(check);
}

void scripts_check(Loader *loader)
{
    MapIndexes indexes = {.world = loader->world};
    World *world = loader->world;
    WrittenScript *scripts = ARENA_ARRAY(&world->arena, WrittenScript, loader->scripts.count);
    world->scripts.items = scripts;
    ARRAY_EACH (const ScriptUse, use, loader->scripts) {
        scripts[world->scripts.count++] =
            (WrittenScript){use->script, use->map, loader_written(loader, use->origin)};
        ARRAY_EACH (const Op, op, use->script)
            check_op((Check){loader, &indexes, use, op});
        script_check_payment(loader->world, use);
    }
    map_indexes_free(&indexes);
    gifts_study(loader);
}
