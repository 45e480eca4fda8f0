#include "server/sim/features/items/objects.h"

#include "server/content/entities/object.h"
#include "server/sim/features/items/rules.h"

enum { MAX_STRAYS_NAMED = 8 };

bool objects_restore(Session *session, const SaveRecord *record)
{
    if (record->type != RECORD_OBJECT)
        return false;
    const SaveRecord *copy =
        shape_copy(&SAVE_RECORD_SHAPE, record, 1, pool_arena(&session_items(session)->texts));
    ARRAY_PUSH(session_items(session)->objects, copy->object);
    return true;
}

void objects_list(const Session *session, RecordArray *records)
{
    ARRAY_EACH (const ObjectRecord, object, session_items(session)->objects)
        ARRAY_PUSH(*records, (SaveRecord){RECORD_OBJECT, .object = *object});
}

static bool is_placed(const World *world, const ObjectRecord *object)
{
    const MapDef *map = world_map(world, object->map);
    if (!map)
        return false;
    ARRAY_EACH (const EntityDef, def, map->entities)
        if (as_object(def) && text_equal(as_object(def)->id, object->id))
            return true;
    return false;
}

void objects_report_strays(Session *session)
{
    TextBuffer named = {0};
    size_t strays = 0;
    ARRAY_EACH (const ObjectRecord, object, session_items(session)->objects)
        if (!is_placed(session->world, object) && strays++ < MAX_STRAYS_NAMED)
            text_append_format(&named, "%s\"%s/%s\"", strays > 1 ? ", " : "", object->map,
                               object->id);
    if (strays > MAX_STRAYS_NAMED)
        text_append_format(&named, " and %zu more", strays - MAX_STRAYS_NAMED);
    if (strays)
        outbox_warn(&session->outbox,
                    "the save holds objects that the world does not place (%s); they are kept, "
                    "with their contents",
                    text_of(&named));
    ARRAY_FREE(named);
}

const ObjectRecord *objects_find(const Session *session, const char *map, const char *id)
{
    ARRAY_EACH (const ObjectRecord, object, session_items(session)->objects)
        if (text_equal(object->id, id) && text_equal(object->map, map))
            return object;
    return NULL;
}

void objects_save(Session *session, ObjectRecord record)
{
    const ObjectRecord *old = objects_find(session, record.map, record.id);
    if (old)
        session_items(session)->objects.items[old - session_items(session)->objects.items] = record;
    else
        ARRAY_PUSH(session_items(session)->objects, record);
    outbox_save(&session->outbox, &(SaveRecord){RECORD_OBJECT, .object = record});
}
