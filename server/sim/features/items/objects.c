#include "server/sim/features/items/objects.h"

enum { MAX_STRAYS_NAMED = 8 };

void objects_free(Objects *objects)
{
    ARRAY_FREE(objects->records);
    arena_free(&objects->arena);
}

void objects_restore(Objects *objects, const ObjectRecord *record)
{
    SaveRecord saved = {RECORD_OBJECT, .object = *record};
    const SaveRecord *copy = shape_copy(&SAVE_RECORD_SHAPE, &saved, 1, &objects->arena);
    ARRAY_PUSH(objects->records, copy->object);
}

void objects_list(const Objects *objects, RecordArray *records)
{
    ARRAY_EACH (const ObjectRecord, object, objects->records)
        ARRAY_PUSH(*records, (SaveRecord){RECORD_OBJECT, .object = *object});
}

static bool is_placed(const World *world, const ObjectRecord *object)
{
    const MapDef *map = world_map(world, object->map);
    if (!map)
        return false;
    ARRAY_EACH (const EntityDef, def, map->entities)
        if (def->type == PLACED_OBJECT && text_equal(def->object.id, object->id))
            return true;
    return false;
}

void objects_report_strays(const Objects *objects, const World *world)
{
    TextBuffer named = {0};
    size_t strays = 0;
    ARRAY_EACH (const ObjectRecord, object, objects->records)
        if (!is_placed(world, object) && strays++ < MAX_STRAYS_NAMED)
            text_append_format(&named, "%s\"%s/%s\"", strays > 1 ? ", " : "", object->map,
                               object->id);
    if (strays > MAX_STRAYS_NAMED)
        text_append_format(&named, " and %zu more", strays - MAX_STRAYS_NAMED);
    if (strays)
        outbox_warn(objects->outbox,
                    "the save holds objects that the world does not place (%s); they are kept, "
                    "with their contents",
                    text_of(&named));
    ARRAY_FREE(named);
}

const ObjectRecord *objects_find(const Objects *objects, const char *map, const char *id)
{
    ARRAY_EACH (const ObjectRecord, object, objects->records)
        if (text_equal(object->id, id) && text_equal(object->map, map))
            return object;
    return NULL;
}

void objects_save(Objects *objects, ObjectRecord record)
{
    const ObjectRecord *old = objects_find(objects, record.map, record.id);
    if (old)
        objects->records.items[old - objects->records.items] = record;
    else
        ARRAY_PUSH(objects->records, record);
    outbox_save(objects->outbox, &(SaveRecord){RECORD_OBJECT, .object = record});
}
