/* The keys of a map, and of the lines and rules that world.json has too. */
#include "server/content/schema/form.h"

static const Key OFFER[] = {
    KEY("item", NAME, "The id of an item", .required = true),
    KEY("price", NAME, "A whole number of coins", .required = true),
    {0},
};

static const Key SALE[] = {
    {.group = OFFER},
    KEY("when", STRING, "A query that must hold for the sale"),
    KEY("count", WHOLE(1, 9999), "How many one purchase gives", .usual = "1"),
    KEY("stock", WHOLE(1, 2147483647), "How often it can be bought; needs `sold`"),
    KEY("sold", NAME, "The variable that counts its sales"),
    {0},
};

static const Key SHOP[] = {
    KEY("sells", LIST_OF(OBJECT("sale", {.group = SALE})), "What players can buy"),
    KEY("buys", LIST_OF(OBJECT("purchase", {.group = OFFER})), "What players can sell"),
    KEY("sell_prompt", STRING, "Said above the goods for sale"),
    KEY("buy_prompt", STRING, "Said above the goods that it buys"),
    KEY("thanks", STRING, "Said after a trade"),
    KEY("farewell", STRING, "Said on leaving"),
    KEY("withheld", STRING, "Said if an offer's `when` does not hold"),
    KEY("sold_out", STRING, "Said if the stock is gone"),
    KEY("poor", STRING, "Said if the party has too little money"),
    KEY("full", STRING, "Said if the bag is full"),
    KEY("lacking", STRING, "Said if the player has none to sell"),
    KEY("rich", STRING, "Said if the purse could not hold the money"),
    {0},
};

static const Form LINE = {FORM_EITHER, .of = OBJECT("shop", {.group = SHOP}), .other = SCRIPT};

const Form LINES_FORM = {FORM_EITHER, .of = TABLE_OF(&LINE), .other = LIST_OF(&LINE)};

static const Key RULE[] = {
    KEY("when", STRING, "A query. Without `on`, the rule runs each time that it becomes true"),
    KEY("do", SCRIPT, "The script to run", .required = true),
    KEY("on", CHOICE("crossing", "enter", "leave"), "Runs as a player enters or leaves"),
    KEY("zone", STRING, "The zone that `on` is about; the whole map by default"),
    KEY("once", BOOLEAN, "Whether it runs only once in a save", .usual = "false"),
    KEY("name", STRING, "Names it in the save"),
    {0},
};

const Form RULES_FORM = {FORM_LIST, .of = OBJECT("rule", {.group = RULE})};

static const Key SOLID[] = {
    KEY("min", VECTOR, "The corner that is less on every axis"),
    KEY("max", VECTOR, "The opposite corner"),
    KEY("position", VECTOR, "With `size`, instead of corners: the middle of its base"),
    KEY("size", VECTOR, "Its width, height and depth"),
    KEY("look", STRING, "The name of a terrain, or a picture's path"),
    KEY("color", COLOR, "For clients to draw it", .alias = "colour"),
    KEY("ramp", STRING, "Makes it a ramp that rises towards +x, -x, +z or -z"),
    KEY("inside", NAME, "Where it blocks: everywhere, outdoors or an inside's number",
        .alias = "insideid"),
    {0},
};

static const Key ROOM[] = {
    KEY("number", WHOLE(0, 9999), "As the tables' room_no gives it", .required = true),
    KEY("min", VECTOR, "The corner that is less on every axis", .required = true),
    KEY("max", VECTOR, "The opposite corner", .required = true),
    KEY("lit", BOOLEAN, "Whether its light starts on", .usual = "true"),
    KEY("inside", NAME, "outdoors, everywhere or an inside's number", .alias = "insideid"),
    {0},
};

/* An entity as Bug Fables writes it. */
static const Form RAW_ENTITY = {
    FORM_OBJECT, .name = "raw_entity", .open = true,
    .keys = KEYS(KEY("objecttype", NAME, "Bug Fables' name for its type", .required = true))};

static const Key MAP[] = {
    KEY("name", STRING, "Shown to players; the map's id by default"),
    KEY("area", WHOLE(0, 9999), "Maps of one area share regional flags", .usual = "0"),
    KEY("number", WHOLE(0, 1000000), "A second way for exits and scripts to name it"),
    KEY("start", POINT, "Where a warp without a position ends", .json_only = true),
    KEY("allow", LIST_OF(STRING), "The warnings that you mean: NAME, or NAME at PLACE"),
    KEY("sky", STRING, "The name or path of a picture"),
    KEY("music", STRING, "The name or path of a sound"),
    KEY("y_limit", LENGTH, "Whatever falls below this height is put back"),
    KEY("springs_only_from_above", BOOLEAN, "Springs ignore whatever is not higher than they are",
        .usual = "false"),
    KEY("solids", LIST_OF(OBJECT("solid", {.group = SOLID})), "Floors, walls and ceilings",
        .json_only = true),
    KEY("entities", LIST_OF(EITHER(&ENTITY_FORM, &RAW_ENTITY)), "Everything else on it",
        .json_only = true),
    KEY("lines", &LINES_FORM, "Its scripts and shops, by name", .json_only = true),
    KEY("rules", &RULES_FORM, "Scripts that run when something becomes true", .json_only = true),
    KEY("scale", REAL(0.0001, 1000), "Multiplies the lengths in its tables of actors", .usual = "1",
        .json_only = true),
    KEY("rooms", LIST_OF(OBJECT("room", {.group = ROOM})), "The rooms that its tables name",
        .json_only = true),
    {0},
};

const Form MAP_FORM = {FORM_OBJECT, .name = "map", .keys = MAP};
