/* The keys of each type of entity. */
#include "server/content/entities/hazard.h"
#include "server/content/schema/form.h"

#define ENTITY FORM(FORM_NAME, .reference = true)

static const Key COMMON[] = {
    KEY("type", STRING, "What it is", .required = true, .json_only = true),
    KEY("objecttype", NOTHING, "Only in place of `type`", .json_only = true),
    KEY("name", STRING, "What scripts, queries and other entities call it", .json_only = true),
    KEY("position", POINT, "Where its feet are", .required = true, .json_only = true),
    KEY("size", VECTOR, "The box that players touch", .json_only = true),
    KEY("look", STRING, "The name of a look, or a picture's path"),
    KEY("color", COLOR, "For clients to draw it", .alias = "colour"),
    KEY("facing", REAL(-360, 360), "Degrees: 0 faces +z and 90 faces +x", .usual = "0"),
    KEY("condition", STRING, "A query that must hold for it to exist"),
    KEY("inside", NAME, "outdoors, everywhere or an inside's number", .alias = "insideid"),
    KEY("activationflag", NAME, "A flag that an item, trigger, door or exit sets"),
    KEY("regionalflag", NAME, "While this flag of the area is set, it does not exist"),
    KEY("requires", LIST_OF(NAME), "Flags that must all be set for it to exist"),
    KEY("limit", LIST_OF(NAME), "Flags that remove it once all are set"),
    KEY("allow", LIST_OF(STRING), "The names of the warnings about it that you mean"),
    {0},
};

static const Key BOXCOL[] = {
    KEY("boxcol",
        OBJECT("boxcol", KEY("size", VECTOR, "Its width, height and depth", .required = true),
               KEY("center", VECTOR, "Its middle, from the position", .alias = "centre")),
        "Its box as Bug Fables gives it, instead of `size`", .json_only = true),
    {0},
};

static const Key ONCE[] = {
    KEY("once", BOOLEAN, "Whether the save remembers it, so that it never comes back",
        .usual = "false"),
    KEY("id", STRING, "Names it in the save, if its name does not"),
    {0},
};

static const Key KEYHOLE[] = {
    KEY("key", NAME, "The item that unlocks it. It then needs a name"),
    KEY("takes_key", BOOLEAN, "Whether unlocking uses up the key", .usual = "false",
        .sometimes = true),
    {0},
};

static const Key SPEECH[] = {
    KEY("says", SCRIPT, "Its script. Give one of `says`, `line` and `event`"),
    KEY("line", NAME, "One of the map's lines"),
    KEY("event", NAME, "One of the world's events"),
    {0},
};

static const Key PICKUP[] = {
    {.group = ONCE},
    KEY("fixed", BOOLEAN, "Hangs where it is placed instead of falling", .usual = "false",
        .sometimes = true),
    KEY("event", NAME, "The event that starts once it is collected"),
    KEY("catchable", BOOLEAN, "Whether the beemerang can catch it", .usual = "true",
        .sometimes = true),
    KEY("timer", WHOLE(-1, 216000), "Frames until it vanishes; -1 is never", .usual = "-1",
        .sometimes = true),
    KEY("detect", CHOICE("detection", "anywhere", "nearby", "never"),
        "Where the detector medal senses it from"),
    KEY("slot", NAME, "For a crystal berry that is not `once`: its own slot"),
    {0},
};

static const Key STACK[] = {
    KEY("count", WHOLE(1, 9999), "How many", .usual = "1", .sometimes = true),
    KEY("material", NAME, "What equipment or an arrow is made of", .alias = "material_data"),
    {0},
};

static const Key FIXTURE[] = {
    KEY("id", STRING, "Names it in the save; its name by default"),
    KEY("solid", BOOLEAN, "Whether its box blocks the way", .usual = "true"),
    KEY("material", NAME, "For a tree or ore: the material of the equipment that it yields"),
    KEY("contents", &AMOUNTS_FORM, "The items that a chest starts with"),
    KEY("locked", BOOLEAN, "Whether a chest starts locked", .alias = "is_locked"),
    KEY("key", NAME, "The item that unlocks a chest"),
    KEY("storage", BOOLEAN, "Whether a chest opens the party's storage", .usual = "false",
        .sometimes = true),
    {0},
};

static const Key ITEM[] = {
    KEY("item", NAME, "The id or number of an item, such as MoneySmall"),
    KEY("item_type", NAME, "Collects it as standard, key or medal instead", .json_only = true),
    KEY("item_class_name", STRING, "Names the item by its class instead", .json_only = true),
    {.group = STACK},
    {.group = PICKUP},
    {.group = FIXTURE, .json_only = true},
    {0},
};

static const Key SPRING[] = {
    KEY("height", LENGTH,
        "The launch speed, which lifts a player height * height / 80; or with "
        "`jump_to`, twice the height of the arc"),
    KEY("jump_to", POINT, "Where the flight ends"),
    KEY("multiplier", REAL(-1e9, 1e9), "Divides the flight's time; 1 to 99", .usual = "1",
        .sometimes = true),
    KEY("falling_only", BOOLEAN, "Acts only on what falls onto it", .usual = "false"),
    KEY("door", ENTITY, "With `jump_to`: a door that the flight passes"),
    {0},
};

static const Key COIL[] = {
    KEY("item", ENTITY, "The item or berry of this map that it holds", .required = true),
    KEY("offset", VECTOR, "Where the item is held, from the coil's position"),
    KEY("flag", NAME, "Set when the item is freed"),
    {0},
};

static const Key DOOR[] = {
    KEY("to_inside", WHOLE(0, 999), "The inside that it leads to", .required = true),
    KEY("enter_to", POINT, "Where a player walks on going in", .required = true),
    KEY("leave_to", POINT, "Where a player walks on going out", .required = true),
    {.group = KEYHOLE},
    {0},
};

static const Key EXIT[] = {
    KEY("map", NAME, "The id or number of the map that it leads to", .required = true),
    KEY("arrive", VECTOR, "Where on that map: a point, or an object's name", .required = true),
    KEY("walk_in", POINT, "Where on this map the player walks first"),
    KEY("walk_out", VECTOR, "Where on the other map they walk from `arrive`"),
    KEY("jump_height", LENGTH, "Above 0.1, they fly to `walk_out` as from a spring", .usual = "0"),
    {.group = KEYHOLE},
    {0},
};

static const Key HAZARD[] = {
    KEY("hazard", CHOICE_OF("hazard_kind", HAZARD_NAMES), "What it is", .required = true),
    KEY("speed", WHOLE(1, 216000), "The frames that a temp_fire stays off, and then on",
        .usual = "60", .sometimes = true),
    KEY("player_only", BOOLEAN, "Spares dropped items", .usual = "false"),
    KEY("respawn_entities", LIST_OF(NAME), "Items that go back when it returns a player"),
    {0},
};

static const Key GREETING[] = {
    KEY("flag", NAME, "The flag that must be set"),
    KEY("animation", WHOLE(0, 2147483647), "For clients", .usual = "0"),
    {.group = SPEECH},
    {0},
};

static const Key NPC[] = {
    {.group = SPEECH},
    KEY("dialogues", LIST_OF(EITHER(OBJECT("dialogue", {.group = GREETING}), LIST_OF(NAME))),
        "Several scripts, of which the last whose flag is set runs", .json_only = true),
    KEY("radius", REAL(0.1, 10), "From how far it can be talked to", .usual = "2"),
    KEY("save_point", POINT, "The respawn point that its script's `save` sets"),
    {0},
};

static const Key PLATFORM[] = {
    KEY("to", POINT, "Where it goes, and comes back from"),
    KEY("path", FORM(FORM_LIST, .of = POINT, .reference = true), "Several stops, instead of `to`"),
    KEY("speed", REAL(0.1, 20), "In units a second", .usual = "3"),
    KEY("wait", REAL(0, 600), "Seconds at each stop", .usual = "1"),
    KEY("loop", BOOLEAN, "Goes from the last stop straight to the first", .usual = "false"),
    KEY("while", STRING, "A query: it moves only while this holds"),
    {0},
};

#define TYPE(name, about, ...) KEY(name, OBJECT(name, __VA_ARGS__, {.group = COMMON}), about)
#define PLAIN_TYPE(name, about) KEY(name, OBJECT(name, {.group = COMMON}), about)

static const Key TYPES[] = {
    TYPE("item", "Something to pick up", {.group = ITEM}),
    TYPE("crystal_berry", "A rare berry that the party counts", {.group = PICKUP},
         {.group = STACK, .json_only = true}),
    TYPE("object", "A chest, crafting desk, tree or ore mine",
         KEY("item", NAME, "The id of the fixture", .required = true), {.group = FIXTURE}),
    TYPE("npc", "Someone or something to talk to", {.group = NPC}),
    TYPE("trigger", "Runs a script for whoever enters it", {.group = SPEECH}, {.group = ONCE},
         {.group = BOXCOL}),
    TYPE("dialogue_trigger", "Another name for a trigger", {.group = SPEECH}, {.group = ONCE},
         {.group = BOXCOL}),
    TYPE("exit", "Leads to another map", {.group = EXIT}, {.group = BOXCOL}),
    TYPE("door", "Leads into an inside of this map", {.group = DOOR}, {.group = BOXCOL}),
    TYPE("gate", "A solid that comes and goes", {.group = KEYHOLE}),
    TYPE("spring", "Throws whatever touches it", {.group = SPRING}, {.group = BOXCOL}),
    TYPE("coil", "Holds an item until it is hit", {.group = COIL}, {.group = BOXCOL}),
    TYPE("hazard", "Sends a player back to their respawn point", {.group = HAZARD}),
    TYPE("respawn_zone", "Moves a player's respawn point",
         KEY("point", POINT, "The new point; where they stand by default"), {.group = BOXCOL}),
    PLAIN_TYPE("water", "Shallow and harmless"),
    TYPE("platform", "A solid that moves and carries players", {.group = PLATFORM}),
    TYPE("plate", "Pressed while someone stands on it. It needs a name",
         KEY("players", WHOLE(1, 16), "How many it takes", .usual = "1")),
    TYPE("switch", "Turned on and off by players. It needs a name",
         KEY("stays_on", BOOLEAN, "Whether it cannot be turned off", .usual = "false")),
    PLAIN_TYPE("zone", "A box that queries and rules can ask about. It needs a name"),
    PLAIN_TYPE("crate", "A solid that players push"),
    {0},
};

const Form ENTITY_FORM = {FORM_TAGGED, .name = "entity", .keys = TYPES};
