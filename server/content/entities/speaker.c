#include "server/content/entities/speaker.h"

#include "server/content/entities/reader.h"
#include "server/content/script/reading.h"

enum { MAX_DIALOGUES = 100, USUAL_TALK_RADIUS = 2 };

/* The script of an object that has `says`, `line` or `event`. */
static Script read_speech(Placing placing, Node node)
{
    Loader *loader = placing.map->loader;
    const MapDef *map = placing.map->map;
    Node says = node_get(node, "says");
    Node line = node_get(node, "line");
    Node event = node_get(node, "event");
    if (node_given(says) + node_given(line) + node_given(event) != 1)
        report_error(node_origin(node), "give exactly one of \"says\", \"line\" and \"event\"");
    if (node_given(says))
        return script_read(loader, map, says);
    return node_given(line) ? script_referring(loader, map, "call", line)
                            : script_referring(loader, map, "event", event);
}

/* A negative one is no condition. */
static Query read_flag(Loader *loader, Node node)
{
    QueryBuilder when = loader_query(loader);
    int32_t flag = read_slot_from(loader, node, SLOT_FLAG, INT32_MIN);
    if (flag >= 0)
        query_add_number(&when, "FLAG $0", flag);
    return query_finish(&when);
}

/* An object, or the pages' [flag, line, animation]. */
static Greeting read_greeting(Placing placing, Node node)
{
    Loader *loader = placing.map->loader;
    if (node_is_list(node)) {
        size_t count = node_count(node, 3);
        if (count < 2) {
            node_expected(node, "[flag, line] or [flag, line, animation]");
            return (Greeting){0};
        }
        return (Greeting){read_flag(loader, node_at(node, 0)),
                          count == 3 ? node_int(node_at(node, 2), 0, INT32_MAX, 0) : 0,
                          script_referring(loader, placing.map->map, "call", node_at(node, 1))};
    }
    if (!node_object(node))
        return (Greeting){0};
    Greeting greeting = {.when = read_flag(loader, node_get(node, "flag"))};
    greeting.animation = node_int(node_get(node, "animation"), 0, INT32_MAX, 0);
    greeting.script = read_speech(placing, node);
    node_finish(node);
    return greeting;
}

static Greetings greetings_read(Placing placing)
{
    Node list = node_get(placing.node, "dialogues");
    size_t count = node_given(list) ? node_count(list, MAX_DIALOGUES) : 1;
    Greeting *greetings = ARENA_ARRAY(&placing.map->loader->world->arena, Greeting, count);
    for (size_t i = 0; i < count; i++)
        greetings[i] = node_given(list) ? read_greeting(placing, node_at(list, i))
                                        : (Greeting){.script = read_speech(placing, placing.node)};
    return (Greetings){greetings, count};
}

static void read_npc(Placing placing)
{
    NpcDef *npc = PLACING_OWN(placing, NpcDef);
    Node save_point = node_get(placing.node, "save_point");
    npc->greetings = greetings_read(placing);
    npc->radius = round_to_int(UNIT * node_real(node_get(placing.node, "radius"), 0.1,
                                                (double)MAX_REACH / UNIT, USUAL_TALK_RADIUS));
    npc->has_save_point = node_given(save_point);
    npc->save_point = placing_point(placing, save_point, (Vec3){0});
}

static void warn_of_question(Placing placing, Script scene)
{
    ARRAY_EACH (const Op, op, scene)
        if ((op->form->does & DOES_WAIT) && (op->form->does & DOES_JUMP))
            report_warning(node_origin(placing.node),
                           "a player who is cut off at this question is never asked again; set a "
                           "flag in its answers and name that in `limit`, instead of `once`");
}

static void define_trigger(Placing placing, Script scene)
{
    Loader *loader = placing.map->loader;
    EntityDef *def = placing.def;
    def->activation_flag = placing_read_once(placing, SLOT_FLAG, "trigger", def->activation_flag);
    if (node_bool(node_get(placing.node, "once"), false))
        warn_of_question(placing, scene);
    const Argument flags[] = {{.number = def->activation_flag}, {.number = def->regional_flag}};
    const char *effects = arena_format(
        &loader->scratch, "%s%s", def->activation_flag != NO_SLOT ? "|flag,$0,true|" : "",
        def->regional_flag != NO_SLOT ? "|regionalflag,$1,true|" : "");
    QueryBuilder when = loader_query(loader);
    query_add_number(&when, "PLAYER_TOUCHES $0", placing.id - FIRST_PLACED_ID);
    *PLACING_OWN(placing, Trigger) =
        (Trigger){FIRE_ON_ENTRY, .when = query_finish(&when),
                  .effects = loader_script(loader, effects, flags), .scene = scene};
    placing_until_activated(placing);
    placing_add_collider(placing, COLLIDER_SENSOR);
}

static void read_trigger(Placing placing)
{
    define_trigger(placing, read_speech(placing, placing.node));
}

/* data[0] is the line or event. */
static void read_raw_trigger(Placing placing, const char *command)
{
    Node target = placing_data(placing, 0);
    if (!node_given(target))
        report_error(node_origin(placing.node), "a trigger needs data[0]");
    define_trigger(placing,
                   script_referring(placing.map->loader, placing.map->map, command, target));
}

static void read_event_trigger(Placing placing)
{
    read_raw_trigger(placing, "event");
}

static void read_dialogue_trigger(Placing placing)
{
    read_raw_trigger(placing, "call");
}

const EntityReader NPC_READER = {
    .name = "npc",
    .size = {UNIT, 2 * UNIT, UNIT},
    .read = read_npc,
};

const EntityReader TRIGGER_READER = {
    .name = "trigger",
    .objecttype = "EventTrigger",
    .objecttype_number = 11,
    .size = {2 * UNIT, 2 * UNIT, 2 * UNIT},
    .read = read_trigger,
    .read_raw = read_event_trigger,
};

const EntityReader DIALOGUE_TRIGGER_READER = {
    .name = "dialogue_trigger",
    .objecttype = "DialogueTrigger",
    .objecttype_number = 12,
    .same_as = &TRIGGER_READER,
    .size = {2 * UNIT, 2 * UNIT, 2 * UNIT},
    .read = read_trigger,
    .read_raw = read_dialogue_trigger,
};
