/* Reading kinds of actor, rooms and a map's tables. docs/make/actors.md describes the files. */
#pragma once

#include "server/content/loader.h"
#include "server/content/tables/table.h"

typedef enum TableName {
    CHARACTERS,
    BLACKOUT_CHARACTERS,
    OBSERVERS,
    BLACKOUT_OBSERVERS,
    AREA_EVENTS,
    DROPS,
    RAILS,
    TABLE_NAME_COUNT,
} TableName;

extern const char *const TABLE_NAMES[]; /* NULL-terminated */

/* When a row counts. The blackout swaps the tables for their `teiden` twins. */
typedef enum Lighting { IN_ANY_LIGHT, IN_NORMAL_LIGHT, IN_BLACKOUT } Lighting;

/* A `cond_type` and what it looks at. */
typedef struct RowCondition {
    Query query;
    const RoomDef *room; /* or NULL */
    int32_t room_number; /* or NO_ROOM */
    Vec3 position;
    const PathDef *path;
    int32_t args[6];
} RowCondition;

typedef struct PathFile {
    const char *name;
    const Table *table; /* NULL if it is unreadable */
} PathFile;

/* One map's tables while they are read. */
typedef struct TableLoader {
    Loader *loader;
    MapDef *map;
    bool solids_sound; /* so that footing can be checked */
    bool rooms_sound;  /* so that an unknown room is a fault */
    bool present[TABLE_NAME_COUNT];
    const Table *tables[TABLE_NAME_COUNT]; /* NULL if absent or unreadable */
    ARRAY(PathFile) path_files;
    NameTable paths;        /* of PathDef, with the empty ones */
    LooseTable loose_paths; /* the same */
    NameTable broadcasts;   /* what the observers send */
    NameTable kinds_placed;
    LIST(DropTable) drops;
    Arena scratch;
    size_t polled_rows;
} TableLoader;

/* kinds.c */

/* Reads world.json's "actors" and "player_actor". */
void kinds_read(Loader *loader, Node kinds, Node player_actor);

/* The kind of that name. An unknown one is made up, inert, with a warning the first time. */
const ActorKind *kinds_find(Loader *loader, const char *name, Origin origin);

/* map_tables.c */

/* Fills the `tables` of a map whose own entities and terrain are read, and adds its actors. */
void map_tables_read(Loader *loader, MapDef *map, Node scale, Node rooms, bool solids_sound);

/* Where the first appear point 0 outside the blackout is, or else the origin. */
Vec3 map_tables_start(const MapTables *tables);

/* table_files.c */

/* Reads the files in the map's folder. */
void table_files_read(TableLoader *reading);

/* Whether the map has that table but it is unreadable, so that what it lacks is no fault. */
bool table_is_broken(const TableLoader *reading, TableName name);

/* rooms.c */

void rooms_read(TableLoader *reading, Node list);

/* The room of a row's room_no, or without one the room around `position`. NULL is NO_ROOM. */
const RoomDef *row_room(const TableLoader *reading, Row row, Vec3 position);

bool room_contains(const RoomDef *room, Vec3 position);
const RoomDef *room_around(const MapTables *tables, Vec3 position); /* the first, or NULL */

/* Counts a row whose condition is tested every frame, and reports the one that is too many. */
void row_count_polled(TableLoader *reading, Row row);

/* paths.c */

void paths_read(TableLoader *reading);

/* The path that a cell names. NULL if it names none, an empty one, or after an error. */
const PathDef *row_path(const TableLoader *reading, Row row, const char *column);

/* cells.c: what the rows of several tables have in common. */

/* The scaled position in the columns PREFIX_x, PREFIX_y and PREFIX_z. */
Vec3 row_position(const TableLoader *reading, Row row, const char *prefix);
bool row_has_position(Row row, const char *prefix);

/* Scaled, and 0 if absent. */
int32_t row_length(const TableLoader *reading, Row row, const char *column);

/* A number whose range means nothing to the rules; 0 if absent. */
int32_t row_number(Row row, const char *column);

/* A flag's slot; 0 if absent or -1. */
int32_t row_flag(const TableLoader *reading, Row row, const char *column);

/* The cell if it holds a flag's or event's name, or else NULL. */
const char *row_slot_name(Row row, const char *column);

/* A name, copied to the world, or NULL. */
const char *row_name(const TableLoader *reading, Row row, const char *column);

/* The light in which the rows of that table count. */
Lighting table_lighting(const TableLoader *reading, TableName table);

/* Whether the row counts: by the light, the flag in `appear_column` and its disappear_flag. */
Query row_gate(const TableLoader *reading, Row row, Lighting lighting, const char *appear_column);

RowCondition row_condition(const TableLoader *reading, Row row,
                           size_t flag_args); /* how many, from arg0, may be flags' names */

/* drops.c */

void drops_read(TableLoader *reading);

/* The row of itemappeartable that a row's item_table gives, or NULL. */
const DropTable *row_drops(const TableLoader *reading, Row row);

/* characters.c: needs the paths, drops and observers. */
void characters_read(TableLoader *reading);

/* observers.c */
void observers_read(TableLoader *reading);

/* area_events.c: needs the characters. */
void area_events_read(TableLoader *reading);
