/* Looks at what comes before each gift, following scripts through their lines and events: whether
 * the bag has been tested, and whether a flag makes it a one-time gift. */
#include "server/content/script/gifts.h"

#include "server/content/entities/item.h"
#include "server/content/findings.h"
#include "server/content/script/reading.h"

/* The scripts that some others lead to. */
typedef struct Reach {
    Loader *loader;
    NameTable scripts; /* by the address of their commands */
    ARRAY(ScriptUse) unfollowed;
} Reach;

static const char *key_of(Reach *reach, Script script)
{
    return arena_format(&reach->loader->scratch, "%p", (const void *)script.items);
}

static bool reaches(Reach *reach, Script script)
{
    return name_table_get(&reach->scripts, key_of(reach, script)) != NULL;
}

static void add(Reach *reach, const Script *script, const MapDef *map)
{
    if (!script || reaches(reach, *script))
        return;
    name_table_put(&reach->scripts, key_of(reach, *script), reach);
    ARRAY_PUSH(reach->unfollowed, (ScriptUse){.script = *script, .map = map});
}

static void follow(Reach *reach)
{
    const World *world = reach->loader->world;
    while (reach->unfollowed.count) {
        ScriptUse use = reach->unfollowed.items[--reach->unfollowed.count];
        const Lines *own = use.map ? &use.map->lines : &(Lines){0};
        ARRAY_EACH (const Op, op, use.script) {
            for (size_t i = 0; i < op->argument_count; i++) {
                const Argument *argument = &op->arguments[i];
                if (argument->type == ARG_LINE)
                    add(reach, lines_find(own, &world->common_lines, argument), use.map);
                else if (argument->type == ARG_EVENT)
                    add(reach, lines_numbered(&world->events, argument->number), use.map);
            }
        }
    }
    ARRAY_FREE(reach->unfollowed);
}

/* A trade makes its own room. */
static bool sees_to_room(const Op *op)
{
    const Argument *container = op_argument(op, ARG_CONTAINER);
    return container && container->number == CONTAINER_BAG &&
           (op->form->does & (DOES_TEST | DOES_TAKE));
}

static size_t unguarded_length(Script script)
{
    size_t length = 0;
    while (length < script.count && !sees_to_room(&script.items[length]))
        length++;
    return length;
}

static bool is_lost_to_a_full_bag(const World *world, const Op *op)
{
    const Argument *given = op_argument(op, ARG_ITEM);
    if (!given || !text_equal(op->form->name, "giveitem") || op_item_range(op) != ITEM_STANDARD)
        return false;
    if (given->source == FROM_FLAGVAR)
        return true;
    const ItemDef *item = given->source == FROM_NAME
                              ? world_item(world, given->text)
                              : world_item_numbered(world, ITEM_STANDARD, given->number);
    return item && !item->info.money && !item->essential;
}

static void warn_of_lost_gifts(Loader *loader)
{
    Reach guarded = {.loader = loader};
    ARRAY_EACH (const ScriptUse, use, loader->scripts) {
        size_t past = unguarded_length(use->script) + 1;
        if (past < use->script.count)
            add(&guarded, &(Script){use->script.items + past, use->script.count - past}, use->map);
    }
    follow(&guarded);
    ARRAY_EACH (const ScriptUse, use, loader->scripts) {
        Script unguarded = {use->script.items, unguarded_length(use->script)};
        ARRAY_EACH (const Op, op, unguarded)
            if (is_lost_to_a_full_bag(loader->world, op) && !reaches(&guarded, use->script))
                report_finding(use->origin, FINDING_LOST_GIFT,
                               "|giveitem|: in format 1 this gift is lost if the bag is full; use "
                               "\"format\": 2, or test first with |checkinvqtd,0,full,LINE|");
    }
    name_table_free(&guarded.scripts);
}

static bool sets_a_flag(Script script)
{
    ARRAY_EACH (const Op, op, script)
        if (op->form->writes == FACT_FLAG && op->argument_count &&
            op->arguments[op->argument_count - 1].number)
            return true;
    return false;
}

static void add_pickup_events(Reach *reach, const MapDef *map)
{
    ARRAY_EACH (const EntityDef, def, map->entities) {
        const PickupDef *pickup = as_pickup(def);
        if (pickup && pickup->event != NO_EVENT &&
            (def->activation_flag != NO_SLOT || pickup->type == ITEM_BERRY))
            add(reach, lines_numbered(&reach->loader->world->events, pickup->event), map);
    }
}

static void list_one_time_gifts(Loader *loader)
{
    World *world = loader->world;
    Reach once = {.loader = loader};
    ARRAY_EACH (const ScriptUse, use, loader->scripts)
        if (sets_a_flag(use->script))
            add(&once, &use->script, use->map);
    ARRAY_EACH (const MapDef, map, world->maps)
        add_pickup_events(&once, map);
    follow(&once);

    ARRAY(const Op *) gifts = {0};
    ARRAY_EACH (const ScriptUse, use, loader->scripts)
        ARRAY_EACH (const Op, op, use->script)
            if (text_equal(op->form->name, "createitem") && reaches(&once, use->script))
                ARRAY_PUSH(gifts, op);
    world->one_time_gifts.items = (const Op **)arena_copy(&world->arena, (const void *)gifts.items,
                                                          gifts.count, sizeof(const Op *));
    world->one_time_gifts.count = gifts.count;
    ARRAY_FREE(gifts);
    name_table_free(&once.scripts);
}

void gifts_study(Loader *loader)
{
    if (loader->world->format == FIRST_FORMAT)
        warn_of_lost_gifts(loader);
    list_one_time_gifts(loader);
}
