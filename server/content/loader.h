/* What the readers of a world's files share while it loads. Private to content/. */
#pragma once

#include "server/content/folder.h"
#include "server/content/json/value.h"
#include "server/content/loose_table.h"
#include "server/content/world.h"

enum {
    MAX_ITEMS = 10000,
    MAX_MAPS = 10000,
    MAX_SOLIDS = 50000,
    MAX_INSIDE = 999,
    MAX_MONEY = 999999999,
};

/* Points a LIST at `length` elements that outlast it. */
#define LIST_SET(list, elements, length) ((list).items = (elements), (list).count = (length))

/* Moves the elements of an ARRAY to an arena, as those of a LIST. */
#define LIST_KEEP(list, array, arena)                                                       \
    (LIST_SET(list, arena_copy(arena, (array).items, (array).count, sizeof *(array).items), \
              (array).count),                                                               \
     ARRAY_FREE(array))

/* A script that has been read, to be checked once the whole world is known. */
typedef struct ScriptUse {
    Script script;
    const MapDef *map; /* NULL if it can run on any */
    Origin origin;
    bool playerless; /* it is a rule's */
    bool is_shop_menu;
} ScriptUse;

typedef struct QueryUse {
    Query query;
    const MapDef *map;
    Origin origin;
} QueryUse;

typedef struct Loader {
    World *world;
    const char *folder;
    Listings listings;
    Diagnostics *diagnostics;
    struct ArtLoader *art;          /* NULL while companions are read without a world */
    LooseTable items, maps;         /* of ItemDef and MapDef */
    LooseTable item_classes;        /* of ItemClass, by each of its names */
    LooseTable items_by_class;      /* see item_of_class */
    LooseTable object_places;       /* by "MAP/ID": where that object is placed */
    LooseTable *places;             /* for each map; see places.c */
    LooseTable actor_kinds;         /* of ActorKind */
    NameTable recipe_files;         /* by path: the DeskData that first read it */
    const char *player_actor;       /* the `name` of the rows that are appear points */
    bool items_incomplete;          /* a file is unreadable, so an unknown item may be no fault */
    bool solids_incomplete;         /* likewise, so missing ground may be none */
    bool map_numbers_incomplete;    /* likewise for a map's number */
    bool maps_refused;              /* there are too many, so none was read */
    bool companions_incomplete;     /* and for a companion */
    NameTable resized_sheets;       /* the tilesets that have been warned of */
    NameTable incomplete_maps;      /* by id: those whose own file, or a table, is unreadable */
    const char *item_folder;        /* the first that world.json gives, or NULL */
    NameTable berry_places;         /* by slot, in decimal: where it is used */
    const bool *everything;         /* a Space.exists in which every entity does */
    ARRAY(struct Arrival) arrivals; /* see footing_check_later */
    ARRAY(struct Once) onces;       /* see onces_name */
    ARRAY(ScriptUse) scripts;
    ARRAY(QueryUse) queries;  /* see parts_check_later */
    const char *written_file; /* the last that loader_written kept */
    size_t suggestions;       /* how many have been looked for */
    Arena scratch;            /* lasts until the world is loaded */
} Loader;

/* One map while it is read. */
typedef struct MapLoader {
    Loader *loader;
    MapDef *map;
    ARRAY(Collider) colliders;
    LooseTable entities; /* of EntityDef: the first of each name */
    bool springs_only_from_above;
    bool painted; /* in Tiled */
} MapLoader;

/* A finished map, for checking positions on it. */
typedef struct Ground {
    const MapDef *map;
    const bool *exists; /* Loader.everything */
} Ground;

/* loader.c */

/* The errors so far. Compare two counts to skip checks that would only repeat a fault. */
size_t loader_errors(const Loader *loader);

/* The node's origin, which lasts until the world is loaded. */
Origin loader_keep_origin(Loader *loader, Node node);

/* The same, for as long as the world lasts. */
Written loader_written(Loader *loader, Origin origin);

/* "FILE at PLACE", for naming the first of two things that clash. */
const char *loader_place(Loader *loader, Node node);

/* Whether to look for one more suggestion. Each compares every id, so there is a limit. */
bool loader_may_suggest(Loader *loader);

/* '; did you mean "ID"?' for the id that `id` most likely misspells, or else "". */
const char *loader_suggestion(Loader *loader, const LooseTable *table, const char *id);

/* The `kind` of thing that a node names, or NULL after an error that suggests the nearest id. */
void *loader_find(Loader *loader, const LooseTable *table, const char *kind, Node reference);

/* For lowering to a query or a script that the world keeps. */
QueryBuilder loader_query(Loader *loader);
Script loader_script(Loader *loader, const char *source, const Argument *values);

/* An interior's index, "outdoors" or "everywhere". */
int32_t read_inside(Node node, int32_t fallback);

/* The box between an object's "min" and "max". */
Box read_corners(Node node);

/* slot_reading.c */

/* Reads the names of flags and variables from world.json, once the sizes are known. */
void slots_read_names(Loader *loader, Node root);

/* Whether that is a new and valid name. If not, it is an error. */
bool slot_may_declare(Loader *loader, SlotKind kind, const char *name, Origin origin);

/* A slot by number or name. Absent or -1 is NO_SLOT. */
int32_t read_slot(Loader *loader, Node node, SlotKind kind);

/* The same where numbers start at `least`. */
int32_t read_slot_from(Loader *loader, Node node, SlotKind kind, int32_t least);

/* The node's text, "" after an error in it, or NULL if it is to be read as a number. */
const char *node_slot_name(Node node);

/* The slot of that name, or NO_SLOT after an error. */
int32_t slot_named(Loader *loader, SlotKind kind, const char *name, Origin origin);

/* entities/once.c */

/* Names the slots of `once` entities, when all maps have been read. */
void onces_name(Loader *loader);

/* items/catalogue.c */

/* Fills the catalogue from the built-in items and a list of folders. */
void items_load(Loader *loader, Node folders);

/* The item that a node names by id, or by a number in the range of `type`; NULL after an error. */
const ItemDef *items_find(Loader *loader, Node reference, ItemType type);

/* unread.c */

/* Warns of the files that look like content, once all that will be read have been. */
void unread_files_check(Loader *loader);

/* places.c */

/* Lets a name stand for a point of a map. One that is added twice stands for neither. */
void places_add(Loader *loader, const MapDef *map, const char *name, Vec3 position);
bool places_has_one(const Loader *loader, const MapDef *map, const char *name);

/* Adds the first entity of each name that is still free. */
void places_add_entities(Loader *loader, const MapDef *map, Node list);

/* A point of any map, as a vector or a name. `map` is NULL after an error. */
Vec3 places_read(Loader *loader, const MapDef *map, Node node, Vec3 fallback);

void places_free(Loader *loader);

/* map_files.c */

/* `tiled` is that key of world.json. */
void maps_load(Loader *loader, Node tiled);

/* The map that a node names by id or number, even one not yet read; NULL after an error. */
const MapDef *maps_find(Loader *loader, Node reference);

/* entities/entity.c */

/* Reads the entity that will have `id`. Returns its type's reader, or NULL if it has none. */
const struct EntityReader *entity_read(MapLoader *map, Node node, EntityDef *def, int32_t id);

/* companions/companions.c */

/* Reads the companions folder, once the items and maps are known. */
void companions_load(Loader *loader);

/* quests.c */

/* Reads the quest log, once the items and maps are known. */
void quests_read(Loader *loader, Node list);

/* footing.c */

/* Whether a player put outdoors at `feet` would stand there. */
bool footing_is_sound(const Ground *ground, Vec3 feet);

/* Warns if a player put at `feet` would be inside a solid or fall out of the map. False then. */
bool footing_check_player(const Ground *ground, Node place, Vec3 feet, int32_t inside);

/* The same for a point on any map, once all are read. */
void footing_check_arrival(const Loader *loader, Origin origin, const MapDef *map, Vec3 feet,
                           int32_t inside);

/* The same for a point on a map that may not be read yet. footing_check_arrivals reports them. */
void footing_check_later(Loader *loader, Node place, const MapDef *map, Vec3 feet, int32_t inside);
void footing_check_arrivals(Loader *loader);

/* Warns if any other entity is buried in a solid or, being one that stands, is over nothing. */
void footing_check_entity(const Ground *ground, Node node, const EntityDef *def);

/* Warns if a placed item is buried in a solid or, unless `fixed`, would fall out of the map. */
void footing_check_item(const Ground *ground, Node place, const EntityDef *item, bool fixed);
