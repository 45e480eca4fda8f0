/* What every entity of a map file has, and the table of their types. */
#include "protocol/motion/angle.h"
#include "server/content/art/reading.h"
#include "server/content/entities/coil.h"
#include "server/content/entities/door.h"
#include "server/content/entities/hazard.h"
#include "server/content/entities/item.h"
#include "server/content/entities/object.h"
#include "server/content/entities/platform.h"
#include "server/content/entities/puzzle.h"
#include "server/content/entities/reader.h"
#include "server/content/entities/speaker.h"
#include "server/content/entities/spring.h"
#include "server/content/findings.h"
#include "server/content/slots.h"

static const EntityReader *const READERS[] = {
    &ITEM_READER,       &BERRY_READER,  &SPRING_READER,   &COIL_READER,
    &DOOR_READER,       &EXIT_READER,   &ZONE_READER,     &HAZARD_READER,
    &GATE_READER,       &NPC_READER,    &TRIGGER_READER,  &DIALOGUE_TRIGGER_READER,
    &WATER_READER,      &OBJECT_READER, &PLATFORM_READER, &PLATE_READER,
    &NAMED_ZONE_READER, &SWITCH_READER, &CRATE_READER,
};

const EntityReader *entity_reader_at(size_t index)
{
    return index < COUNT_OF(READERS) ? READERS[index] : NULL;
}

static const EntityReader *find_reader(Node node)
{
    const char *names[COUNT_OF(READERS) + 1] = {0};
    for (size_t i = 0; i < COUNT_OF(READERS); i++)
        names[i] = READERS[i]->name;
    int index = node_choice(node, names, -1);
    return index < 0 ? NULL : READERS[index];
}

static const EntityReader *find_raw_reader(Node node)
{
    const EntityReader *readers[COUNT_OF(READERS)];
    const char *names[COUNT_OF(READERS) + 1] = {0};
    int32_t number = node_is_number(node) ? node_int(node, 0, INT32_MAX, -1) : -1;
    size_t count = 0;
    for (size_t i = 0; i < COUNT_OF(READERS); i++) {
        if (!READERS[i]->objecttype)
            continue;
        if (READERS[i]->objecttype_number == number)
            return READERS[i];
        readers[count] = READERS[i];
        names[count++] = READERS[i]->objecttype;
    }
    int index = node_choice(node, names, -1);
    return index < 0 ? NULL : readers[index];
}

static int32_t read_facing(Node node)
{
    int32_t facing = round_to_int(node_real(node, -360, 360, 0) * FACINGS / 360);
    return (facing + FACINGS) % FACINGS;
}

/* `boxcol` gives the box by its centre, relative to the entity, instead of standing it there. */
static void read_boxcol(Node boxcol, EntityDef *def)
{
    if (!node_given(boxcol) || !node_object(boxcol))
        return;
    def->size = node_size(node_require(boxcol, "size"), def->size);
    Vec3 feet = node_vec(node_get_either(boxcol, "center", "centre"), (Vec3){0});
    feet.y -= def->size.y / 2;
    def->box = box_standing(vec_add(def->position, feet), def->size);
    node_finish(boxcol);
}

static EntityDef read_common(MapLoader *map, Node node, const EntityReader *reader, bool raw)
{
    Loader *loader = map->loader;
    EntityDef entity = {.type = reader->same_as ? reader->same_as : reader};
    entity.written = loader_written(loader, node_origin(node));
    entity.name = node_name(node_get(node, "name"), NULL);
    static const char *const BLOCKS[] = {"gate", "crate", "platform", NULL};
    ArtKind also = text_find_loosely(BLOCKS, reader->name) >= 0 ? ART_TERRAIN : ART_LOOK;
    entity.look = art_read_look(loader, node_get(node, "look"), ART_LOOK, also);
    entity.color = node_color(node_get_either(node, "color", "colour"), NULL);
    entity.position = places_read(loader, map->map, node_require(node, "position"), (Vec3){0});
    entity.size = node_size(node_get(node, "size"), reader->size);
    entity.box = box_standing(entity.position, entity.size);
    if (reader->objecttype && reader != &ITEM_READER)
        read_boxcol(node_get(node, "boxcol"), &entity);
    entity.facing = read_facing(node_get(node, "facing"));
    entity.inside = read_inside(node_get_either(node, "inside", "insideid"), INSIDE_OUTDOORS);
    entity.regional_flag = read_slot(loader, node_get(node, "regionalflag"), SLOT_REGIONAL_FLAG);

    Node activation = node_get(node, "activationflag");
    entity.activation_flag = read_slot(loader, activation, SLOT_FLAG);
    bool is_zero = entity.activation_flag == 0 && node_is_number(activation);
    slots_check_flag(loader->world, node_origin(activation), entity.activation_flag);
    if (is_zero && !raw)
        report_warning(node_origin(activation), "0 means no flag; the first usable one is 1");
    if (is_zero)
        entity.activation_flag = NO_SLOT;
    return entity;
}

const EntityReader *entity_read(MapLoader *map, Node node, EntityDef *def, int32_t id)
{
    if (!node_object(node))
        return NULL;
    Node objecttype = node_get(node, "objecttype");
    bool raw = node_given(objecttype);
    const EntityReader *reader =
        raw ? find_raw_reader(objecttype) : find_reader(node_require(node, "type"));
    if (!reader)
        return NULL;
    findings_allow(node_get(node, "allow"), node_origin(node));
    *def = read_common(map, node, reader, raw);
    QueryBuilder exists = loader_query(map->loader);
    Placing placing = {map, node, def, id, &exists};
    placing_read_existence(placing);
    (raw ? reader->read_raw : reader->read)(placing);
    def->exists = query_finish(&exists);
    return reader;
}
