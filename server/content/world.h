/* A world: the immutable definitions of one game, read from its folder and shared by every
 * session. docs/make/worlds.md describes the files. */
#pragma once

#include "base/name_table.h"
#include "protocol/model/request.h"
#include "server/content/art/art.h"
#include "server/content/companions/companion_def.h"
#include "server/content/diagnostics.h"
#include "server/content/item_def.h"
#include "server/content/map_def.h"
#include "server/content/quest_def.h"
#include "server/content/slot_names.h"
#include "server/content/texts/texts.h"

/* The sizes of the saved arrays and containers, which world.json may change. */
typedef struct WorldSizes {
    int32_t flags, regionalflags, crystalbfflags, flagvars, flagstrings; /* 750, 100, 50, 70, 15 */
    int32_t bag, storage, money;                                         /* 10, 35, 999 */
} WorldSizes;

/* The slots that the rules themselves use, which world.json may change. Each is negative in a world
 * that lacks its feature, as format 2 does unless it asks. */
typedef struct SpecialSlots {
    int32_t berry_count;                                           /* flagvar 14 */
    int32_t medal_tutorial, berry_tutorial;                        /* flags 31 and 108 */
    int32_t mystery, mystery_new_file;                             /* flags 681 and 696 */
    int32_t mystery_queue;                                         /* flagstring 13 */
    int32_t mystery_exempt_medal, detector_medal;                  /* medal numbers 59 and 2 */
    int32_t beemerang_withheld, beemerang_granted, beemerang_hold; /* flags 41, 11 and 21 */
    int32_t cleared_on_load;                                       /* flag 400, or NO_SLOT */
    int32_t blackout;                                              /* flag 61, or NO_SLOT */
    uint32_t unasked; /* a bit for each that is there only by default: see slots.c */
} SpecialSlots;

typedef struct AbilityDef {
    bool withheld;
    Query needs;
} AbilityDef;

/* What every player starts with. */
typedef struct PlayerDef {
    int32_t health;  /* 10 */
    int32_t stamina; /* 100 */
    Gait gait;
    AbilityDef abilities[STRIKE_WEAPON]; /* by the kind of blow that each deals */
} PlayerDef;

typedef struct WrittenScript {
    Script script;
    const MapDef *map; /* NULL if it can run on any */
    Written written;
} WrittenScript;

/* Format 2 differs from format 1 only in having safer defaults. */
enum { FIRST_FORMAT = 1, SAFER_FORMAT = 2, NEWEST_FORMAT = SAFER_FORMAT };

typedef struct World {
    int32_t format;
    const char *name;
    const char *file; /* the path of its world.json */
    WorldSizes sizes;
    SpecialSlots slots;
    PlayerDef player;
    const MapDef *start_map;
    Vec3 start_position;
    bool start_is_given; /* here or by the map; if not, an open appear point 0 comes first */
    LIST(ItemDef) items; /* the built-in ones first */
    const ItemDef *crystal_berry;
    LIST(MapDef) maps; /* in order of id */
    LIST(CompanionDef) companions;
    Quests quests;
    bool has_goal;
    Query goal; /* holds once the game has been finished */
    Art art;
    Texts texts;
    Lines common_lines, events;
    SlotNames names;
    LIST(const Op *) one_time_gifts; /* the commands that give something as a flag is set */
    Rules rules;
    bool moves_npcs;             /* a script that can run on any map does */
    bool has_rules, has_puzzles; /* anywhere in it; the second counts queries of who is where */
    LIST(WrittenScript) scripts; /* all that its files hold */
    Vocabulary vocabulary;       /* also for the scripts that are parsed while playing */
    NameTable items_by_id, items_by_number, maps_by_id, maps_by_number;
    Arena arena;
} World;

/* Reads and checks a world, reporting every fault. Returns NULL if any was an error. The rules'
 * world_load calls this with their vocabulary. */
World *world_read(const char *folder, Vocabulary vocabulary, Diagnostics *diagnostics);

/* The same with a query from the command line, unless it is NULL, in place of the world's goal. */
World *world_read_with_goal(const char *folder, Vocabulary vocabulary, const char *goal,
                            Diagnostics *diagnostics);

/* The path of the folder's world.json, or NULL if it has none. */
const char *world_file_in(const char *folder, Arena *arena);

void world_free(World *world);

/* How many slots of that kind have numbers. */
int32_t world_numbered_slots(const World *world, SlotKind kind);

/* These return NULL if the world has no such thing. */
const ItemDef *world_item(const World *world, const char *id);
const CompanionDef *world_companion(const World *world, const char *id);
const MapDef *world_map(const World *world, const char *id);
const MapDef *world_map_numbered(const World *world, int32_t number);
const MapDef *world_map_given(const World *world, const Argument *id_or_number);

/* Standard and key items share one range of numbers, and medals have another. */
const ItemDef *world_item_numbered(const World *world, ItemType type, int32_t number);
