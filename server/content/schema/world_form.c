/* The keys of world.json. */
#include "server/content/schema/form.h"

static const Key SIZES[] = {
    KEY("flags", WHOLE(1, 10000), "Numbered permanent flags", .usual = "750"),
    KEY("regionalflags", WHOLE(1, 10000), "Numbered flags of each area", .usual = "100"),
    KEY("crystalbfflags", WHOLE(1, 10000), "Numbered crystal berry slots", .usual = "50"),
    KEY("flagvars", WHOLE(3, 1000), "Numbered saved numbers", .usual = "70"),
    KEY("flagstrings", WHOLE(2, 1000), "Saved texts", .usual = "15"),
    KEY("bag", WHOLE(1, 1000), "Items in a player's bag", .usual = "10"),
    KEY("storage", WHOLE(0, 1000), "Items in the party's storage", .usual = "35"),
    KEY("money", WHOLE(1, 999999999), "The most that a party holds", .usual = "999"),
    {0},
};

static const Key SLOTS[] = {
    KEY("bugfables", BOOLEAN, "Whether the other slots default to those of Bug Fables"),
    KEY("berry_count", NAME, "The flagvar that counts crystal berries"),
    KEY("medal_tutorial", NAME, "The flag that says the medal tutorial has been shown"),
    KEY("berry_tutorial", NAME, "The flag that says the berry tutorial has been shown"),
    KEY("mystery", NAME, "The flag that turns on mystery medals"),
    KEY("mystery_new_file", NAME, "The flag that exempts one medal from being a mystery"),
    KEY("mystery_queue", NAME, "The number of the flagstring that lists the medals to draw"),
    KEY("mystery_exempt_medal", NAME, "The number of the medal that is exempt"),
    KEY("detector_medal", NAME, "The number of the medal that senses items"),
    KEY("beemerang_withheld", NAME, "The flag that takes away throwing"),
    KEY("beemerang_granted", NAME, "The flag that gives it back"),
    KEY("beemerang_hold", NAME, "The flag that lets the beemerang be held in the air"),
    KEY("blackout", NAME, "A flag that is set during the blackout"),
    KEY("cleared_on_load", NAME, "A flag that is cleared whenever a map is loaded"),
    {0},
};

#define ABILITY(name) KEY(name, EITHER(BOOLEAN, STRING), "true, false, or a query that must hold")

static const Key PLAYER[] = {
    KEY("health", WHOLE(1, 1000000), "Each player's full health", .usual = "10"),
    KEY("stamina", WHOLE(1, 1000000), "Each player's full stamina", .usual = "100"),
    KEY("speed", REAL(1, 12), "Walking speed in units a second; 6.5 by default"),
    KEY("jump", REAL(0, 20), "The height of a jump; 1.25 by default, and 0 for no jumping"),
    KEY("abilities",
        OBJECT("abilities", ABILITY("throw"), ABILITY("horn"), ABILITY("dash"), ABILITY("ice")),
        "What players can do; all of it by default"),
    {0},
};

static const Key QUEST[] = {
    KEY("title", STRING, "Shown in the quest log", .required = true),
    KEY("id", STRING, "Unique in the world; the title by default"),
    KEY("text", STRING, "Shown until a step applies"),
    KEY("when", STRING, "A query: the quest is listed once it holds"),
    KEY("steps",
        LIST_OF(OBJECT("quest_step", KEY("when", STRING, "A query", .required = true),
                       KEY("text", STRING, "What to do next", .required = true))),
        "The last step whose query holds gives the text"),
    KEY("done", STRING, "A query: the quest is done while it holds", .required = true),
    KEY("done_text", STRING, "Shown once it is done"),
    {0},
};

static const Key ACTOR[] = {
    KEY("name", STRING, "Shown to players"),
    KEY("look", STRING, "The name of a look, or a picture's path"),
    KEY("color", COLOR, "For clients to draw it", .alias = "colour"),
    KEY("size", VECTOR, "Its box"),
    KEY("speed", REAL(0, 1000), "In units a second", .usual = "2"),
    KEY("health", WHOLE(0, 9999), "With 0 it cannot be hurt", .usual = "0"),
    KEY("hostile", BOOLEAN, "Whether it chases and hurts players", .usual = "false"),
    KEY("damage", WHOLE(0, 9999), "The health that its touch takes", .usual = "1"),
    KEY("sight", REAL(0, 1000), "How far it sees, in units", .usual = "6"),
    KEY("flies", BOOLEAN, "Whether it chases through solids and does not fall", .usual = "false"),
    KEY("minor", BOOLEAN, "Whether a room counts as cleared without it", .usual = "false"),
    KEY("role", CHOICE("role", "creature", "candle", "water"),
        "Players turn a candle or water on and off"),
    KEY("starts_off", BOOLEAN, "Whether a candle or water starts off", .usual = "false"),
    KEY("says", SCRIPT, "Runs when a player talks to it"),
    {0},
};

#define DECLARATIONS LIST_OF(EITHER(STRING, TABLE_OF(NAME)))

static const Key WORLD[] = {
    KEY("format", WHOLE(1, 2147483647), "Use 2 for a new world", .usual = "1"),
    KEY("name", STRING, "Shown to players"),
    KEY("language", NAME, "The code of the language that the world is written in, such as es"),
    KEY("start",
        OBJECT("start", KEY("map", NAME, "The id of a map", .required = true),
               KEY("position", VECTOR, "Where on it; the map's start by default")),
        "Where new players appear", .required = true),
    KEY("tiled",
        OBJECT("tiled", KEY("tile_size", REAL(0.25, 100), "A tile's side in units", .usual = "2"),
               KEY("classes", TABLE_OF(EITHER(STRING, NOTHING)),
                   "What your own classes and layer names stand for; null ignores one")),
        "How Tiled's maps are read"),
    KEY("allow", LIST_OF(STRING), "The warnings that you mean: NAME, or NAME at PLACE"),
    KEY("goal", STRING, "A query that holds once the game is finished"),
    KEY("flags", DECLARATIONS, "Names for permanent flags"),
    KEY("regionalflags", DECLARATIONS, "Names for the flags of each area"),
    KEY("berries", DECLARATIONS, "Names for crystal berry slots"),
    KEY("variables", DECLARATIONS, "Names for saved numbers"),
    KEY("quests", LIST_OF(OBJECT("quest", {.group = QUEST})), "The quest log"),
    KEY("rules", &RULES_FORM, "Scripts that run when something becomes true"),
    KEY("common_lines", &LINES_FORM, "Scripts and shops for every map"),
    KEY("events", &LINES_FORM, "Scripts that triggers, items and other scripts start"),
    KEY("player", OBJECT("player", {.group = PLAYER}), "How players move and what they can do"),
    KEY("item_folders", LIST_OF(STRING), "The folders of item files; items by default"),
    KEY("actors",
        EITHER(TABLE_OF(OBJECT("actor", {.group = ACTOR})),
               LIST_OF(OBJECT("listed_actor",
                              KEY("id", STRING, "As the tables name it", .required = true),
                              {.group = ACTOR}))),
        "The kinds of actor, by id"),
    KEY("player_actor", STRING, "The name of the table rows that are appear points"),
    KEY("sizes", OBJECT("sizes", {.group = SIZES}), "How much is saved"),
    KEY("slots", OBJECT("slots", {.group = SLOTS}), "Flags and variables with a special meaning"),
    {0},
};

const Form WORLD_FORM = {FORM_OBJECT, .name = "world", .keys = WORLD};
