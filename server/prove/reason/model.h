/* A world as a graph of claims, and the parts that build and read it. Private to reason/. */
#pragma once

#include "server/content/loose_table.h"
#include "server/prove/reason/graph.h"
#include "server/prove/reason/ground/ground.h"
#include "server/prove/reason/reason.h"

/* What a claim is about. */
typedef enum Subject {
    ABOUT_NOTHING,

    /* The slot `number` */
    ABOUT_FLAG,
    ABOUT_FLAG_OFF,
    ABOUT_FLAG_CLEARED,
    ABOUT_REGIONAL_FLAG, /* in any area */
    ABOUT_BERRY,
    ABOUT_BERRY_LEFT,
    ABOUT_HIGHEST, /* a tally: the most that a flagvar holds */
    ABOUT_LOWEST,  /* a tally: the least, negated */
    ABOUT_BLACKOUT,
    ABOUT_CHANCE, /* these two always may hold, and only show what rests on them */
    ABOUT_CLOCK,

    /* Tallies */
    ABOUT_MONEY,
    ABOUT_ITEM, /* `name` */

    /* `name`, on any map */
    ABOUT_SWITCH,
    ABOUT_PLATE,
    ABOUT_TIMER,
    ABOUT_KILLED,
    ABOUT_TOOL,
    ABOUT_LABEL,     /* a line that is shown as a choice; only whether it has a claim matters */
    ABOUT_LINE_NAME, /* it is called from a script that can run on any map */

    ABOUT_AMOUNT,   /* a threshold of a tally */
    ABOUT_CONSTANT, /* a term that the map decides, or nothing does */
    ABOUT_MAP,
    ABOUT_LINE, /* `name` */
    ABOUT_EVENT,
    ABOUT_OP,
    ABOUT_RULE,
    ABOUT_RECIPE,

    /* `entity` */
    ABOUT_REACH,
    ABOUT_PRESENCE,
    ABOUT_ABSENCE,
    ABOUT_LOCK,
} Subject;

typedef struct Topic {
    Subject subject;
    int32_t number;
    const char *name;
    const MapDef *map;
    const EntityDef *entity;
    Written written;
} Topic;

/* Whether a condition may hold, and whether it may fail. */
typedef struct Odds {
    Claim holds, fails;
} Odds;

/* Where a script runs or a query is asked. */
typedef struct Site {
    const MapDef *map; /* NULL if it may be any */
    Written written;
    Claim at;     /* it comes to this */
    Claim again;  /* and does so more than once */
    bool in_shop; /* whose own tests are no mistake if they never hold */
} Site;

/* A flag or an amount that some condition asks for. */
typedef struct Need {
    Claim claim;
    Site site;
} Need;

/* A command that takes an item from a container. */
typedef struct Taking {
    const ItemDef *item;
    ScriptContainer container;
    const Op *op;
    Site site;
} Taking;

typedef struct EntityClaims {
    Claim reached, present, absent;
    Claim unlocked; /* ALWAYS without a lock */
    Claim killed;
} EntityClaims;

typedef struct LineClaims {
    Claim entered;
    Claim runs; /* a tally */
} LineClaims;

typedef struct MapClaims {
    Claim visited, left;
    Claim first_region; /* the others follow */
    Claim warped_to;    /* without a position */
    bool has_way_in;    /* from another map, open or not */
    EntityClaims *entities;
    LineClaims *lines;
} MapClaims;

typedef struct ItemClaims {
    Claim tally;
    Claim used;     /* of a desk or resource; NEVER until one is placed */
    Claim has_key;  /* of a locked kind of bag */
    unsigned homes; /* a bit for each ScriptContainer that something puts it in */
} ItemClaims;

typedef struct Model {
    const World *world;
    Regions *const *regions; /* by map */
    Graph graph;
    ARRAY(Topic) topics;
    MapClaims *maps;
    ItemClaims *items;
    LineClaims *common_lines, *events;
    NameTable known;     /* claims by subject and number or name */
    NameTable scripts;   /* of Written, by the address of the first op */
    NameTable saved;     /* see saves.c */
    LooseTable item_ids; /* of ItemDef */
    LooseTable map_ids;  /* of MapDef */
    Claim money;
    Claim any_item;     /* a flagvar names what is given */
    Claim roaming_warp; /* a script that can run on any map warps */
    Claim roaming_jump; /* or moves a player to an appear point */
    Claim rescued;      /* the rules put a player back at the world's start */
    bool is_under_way;  /* it starts from a save */
    bool is_opaque;     /* a script may run that cannot be followed, so anything may happen */
    bool has_twins;     /* two ids are loosely alike, and a query that names one means both */
    Claims asked;       /* what any term rests on */
    ARRAY(Need) needs;
    ARRAY(Taking) takings;
    Arena arena;
} Model;

/* model.c */

/* Builds the claims of a new game or, unless that is NULL, of one that has come as far as `save`.
 * The caller may add queries, and then settles the graph. */
void model_build(Model *model, const World *world, Regions *const *regions,
                 const SaveRecords *save);
void model_free(Model *model);

/* `fallback` if the script is empty, or is not written anywhere by itself. */
Written written_of_script(const Model *model, Script script, Written fallback);

static inline bool model_holds(const Model *model, Claim claim)
{
    return graph_at(&model->graph, claim)->holds;
}

static inline const Topic *model_topic(const Model *model, Claim claim)
{
    return &model->topics.items[graph_at(&model->graph, claim)->topic];
}

static inline MapClaims *model_map(const Model *model, const MapDef *map)
{
    return &model->maps[map - model->world->maps.items];
}

static inline bool is_locked_bag(const ItemDef *item)
{
    return item->data == DATA_CONTAINER && item->container.locked && !item_is_fixture(item);
}

static inline ItemClaims *model_item(const Model *model, const ItemDef *item)
{
    return &model->items[item - model->world->items.items];
}

/* claims.c */

/* Gives a claim that has just been made its topic, and returns it. */
Claim claim_name(Model *model, Claim claim, Topic topic);

/* A new claim on that topic, which follows from `ground`. */
Claim claim_about(Model *model, Claim ground, Topic topic);

/* The one claim about that slot or name. NEVER for NO_SLOT, which cannot be set. */
Claim claim_of_slot(Model *model, Subject subject, int32_t slot);
Claim claim_of_name(Model *model, Subject subject, const char *name);

/* The same if something has asked for it, or else NEVER. */
Claim claim_if_named(const Model *model, Subject subject, const char *name);

/* The claim that stands for all slots of a kind, where a flagvar says which is meant. */
Claim claim_of_any_slot(Model *model, Subject subject);

/* That the locks of that name have been opened. */
Claim claim_of_lock(Model *model, const MapDef *map, const char *name);

Claim claim_amount(Model *model, Claim tally, int64_t amount);
Claim claim_has(Model *model, const ItemDef *item, int32_t count);

void site_gains(Model *model, Site site, Claim tally, int64_t amount);

/* The party gets `count` of an item, or their worth, in the container for that type. */
void site_gives(Model *model, Site site, const ItemDef *item, int32_t count, ItemType type);
void site_gives_berry(Model *model, Site site, Claim berry);

/* queries.c */

Odds query_odds(Model *model, Site site, const Query *query);

/* scripts.c */

/* Makes the claims of every line and event, before anything refers to them. */
void lines_declare(Model *model);
void lines_follow(Model *model);

/* Whether the line is one of those that a shop is lowered to. */
bool line_is_lowered(const Lines *lines, const Line *line);

void script_follow(Model *model, Site site, Script script);
void site_calls(Model *model, Site site, const Argument *line);
void site_starts_event(Model *model, Site site, int32_t event);
void rules_follow(Model *model, const MapDef *map, Rules rules);
void trigger_follow(Model *model, Site site, const Trigger *trigger);

/* effects.c */

void effects_follow(Model *model, Site site, const Op *op);

/* places.c */

/* Makes the claims of every map, region and entity, before anything refers to them. */
void places_declare(Model *model);
void places_join(Model *model, const MapDef *map);
Claim place_at(const Model *model, const MapDef *map, Vec3 feet, int32_t inside);
Claim place_by(const Model *model, const MapDef *map, size_t entity);
void places_enter(Model *model, Claim from, const ExitDef *exit);
void places_start(Model *model, Claim from);

/* entities.c */

void entities_follow(Model *model, const MapDef *map);

/* saves.c */

/* Notes what the rest must know of a save before it is built. */
void save_index(Model *model, SaveRecords save);
void save_follow(Model *model, SaveRecords save);
bool save_has_slot(const Model *model, SlotKind kind, int32_t slot);
int32_t save_flagvar(const Model *model, int32_t slot);
bool save_has_latch(const Model *model, const char *kind, const MapDef *map, const char *name);
const ObjectRecord *save_object(const Model *model, const MapDef *map, const char *id);
void save_follow_container(Model *model, Claim at, const ContainerRecord *container);

/* What a chest holds, if that is saved. save_follow then leaves it to the caller. */
const ContainerRecord *save_take_chest(Model *model, const char *container);

/* words.c */

/* Whether anything in the world could make the claim hold, were it reached. */
bool claim_has_source(const Model *model, Claim claim);

/* Says that the claim never holds, or returns NULL if it is not worth a step of an argument. */
const char *claim_denial(const Model *model, Claim claim, Arena *arena);

/* explain.c */

/* What has been said of each claim so far. Set `model` and zero the rest. */
typedef struct Telling {
    const Model *model;
    struct Told *told;
    int32_t round;
} Telling;

/* Why the claim never holds. `is_news` is false if that comes down to what was told before. */
Reasons telling_explain(Telling *telling, Claim claim, Arena *arena, bool *is_news);
void telling_free(Telling *telling);

/* reason.c */

struct Reasoning {
    ARRAY(Regions *) regions;
    Model model;
    Claim goal;
};
