#include "server/sim/state/objects.h"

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
