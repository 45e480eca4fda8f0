/* Finding things in a loaded world, and freeing it. */
#include "server/content/world.h"

#include <stdio.h>

void world_free(World *world)
{
    if (!world)
        return;
    name_table_free(&world->items_by_id);
    name_table_free(&world->items_by_number);
    name_table_free(&world->maps_by_id);
    name_table_free(&world->maps_by_number);
    art_free(&world->art);
    texts_free(&world->texts);
    slot_names_free(&world->names);
    arena_free(&world->arena);
    free(world);
}

int32_t world_numbered_slots(const World *world, SlotKind kind)
{
    const WorldSizes *sizes = &world->sizes;
    return kind == SLOT_FLAG            ? sizes->flags
           : kind == SLOT_REGIONAL_FLAG ? sizes->regionalflags
           : kind == SLOT_BERRY         ? sizes->crystalbfflags
           : kind == SLOT_VARIABLE      ? sizes->flagvars
                                        : 0;
}

const ItemDef *world_item(const World *world, const char *id)
{
    return name_table_get(&world->items_by_id, id);
}

const CompanionDef *world_companion(const World *world, const char *id)
{
    ARRAY_EACH (const CompanionDef, companion, world->companions)
        if (text_equal(companion->id, id))
            return companion;
    return NULL;
}

const MapDef *world_map(const World *world, const char *id)
{
    return name_table_get(&world->maps_by_id, id);
}

const MapDef *world_map_numbered(const World *world, int32_t number)
{
    char key[sizeof "-2147483648"];
    snprintf(key, sizeof key, "%d", number);
    return name_table_get(&world->maps_by_number, key);
}

const MapDef *world_map_given(const World *world, const Argument *id_or_number)
{
    const MapDef *map = world_map(world, id_or_number->text);
    return map || id_or_number->source == FROM_NAME
               ? map
               : world_map_numbered(world, id_or_number->number);
}
