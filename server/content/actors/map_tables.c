/* The order in which a map's tables are read. */
#include "server/content/actors/reading.h"

static const double MIN_SCALE = 0.0001, MAX_SCALE = 1000;

void map_tables_read(Loader *loader, MapDef *map, Node scale, Node rooms, bool solids_sound)
{
    TableLoader reading = {.loader = loader, .map = map, .solids_sound = solids_sound};
    map->tables.scale = node_real(scale, MIN_SCALE, MAX_SCALE, 1);
    rooms_read(&reading, rooms);
    table_files_read(&reading);
    paths_read(&reading);
    drops_read(&reading);
    observers_read(&reading);
    characters_read(&reading);
    area_events_read(&reading);
    map->tables.has_twins = table_lighting(&reading, CHARACTERS) != IN_ANY_LIGHT &&
                            (map->tables.actor_count || map->tables.observers.count);

    ARRAY_FREE(reading.path_files);
    name_table_free(&reading.paths);
    loose_table_free(&reading.loose_paths);
    name_table_free(&reading.broadcasts);
    name_table_free(&reading.kinds_placed);
    arena_free(&reading.scratch);
}

Vec3 map_tables_start(const MapTables *tables)
{
    ARRAY_EACH (const AppearPoint, point, tables->appear_points)
        if (point->number == 0 && !point->in_blackout)
            return point->position;
    return (Vec3){0};
}
