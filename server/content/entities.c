/* The entities of a map file. A type is a reader function and a row of READERS. */
#include "protocol/motion/angle.h"
#include "server/content/loader.h"

enum { DEFAULT_ARC = 10 * UNIT, MAX_MULTIPLIER = 99 };

typedef struct EntityReader {
    const char *name;
    PlacedType type;
    Vec3 size; /* unless the file gives one */
    /* Reads the keys of its own. The common ones are already in `entity`. */
    void (*read)(MapLoader *map, Node node, EntityDef *entity, int32_t id);
} EntityReader;

static int32_t claim_berry_slot(Loader *loader, Node node)
{
    int32_t slot = node_int(node, 0, loader->world->sizes.crystalbfflags - 1, NO_SLOT);
    if (slot == NO_SLOT)
        return slot;
    if (loader->berry_places[slot])
        report_error(node_origin(node), "berry slot %d is already used in %s", slot,
                     loader->berry_places[slot]);
    else
        loader->berry_places[slot] = loader_place(loader, node);
    return slot;
}

static PickupDef read_pickup(Loader *loader, Node node, const ItemDef *item, ItemType type)
{
    PickupDef pickup = {.item = item, .type = type, .berry_slot = NO_SLOT};
    pickup.fixed = node_bool(node_get(node, "fixed"), false);
    if (type == ITEM_BERRY)
        pickup.berry_slot = claim_berry_slot(loader, node_require(node, "slot"));
    return pickup;
}

static void read_item(MapLoader *map, Node node, EntityDef *entity, int32_t id)
{
    (void)id;
    Node type_node = node_get(node, "item_type");
    ItemType type = (ItemType)node_enum(type_node, ITEM_TYPE_NAMES, ITEM_STANDARD);
    const ItemDef *item = items_find(map->loader, node_require(node, "item"), type);
    if (item && !node_given(type_node))
        type = item->info.type;
    else if (item && (type == ITEM_BERRY) != (item->info.type == ITEM_BERRY))
        report_error(node_origin(type_node), "a berry cannot change type, nor an item become one");
    else if (item && type == ITEM_MEDAL && item->info.money > 0)
        report_error(node_origin(type_node), "only a standard or key item can be money");
    entity->pickup = read_pickup(map->loader, node, item, type);
}

static void read_crystal_berry(MapLoader *map, Node node, EntityDef *entity, int32_t id)
{
    (void)id;
    entity->pickup = read_pickup(map->loader, node, map->loader->world->crystal_berry, ITEM_BERRY);
}

static int32_t read_multiplier(Node node)
{
    double written = node_real(node, -1e9, 1e9, 1);
    double clamped = written < 1 ? 1 : written > MAX_MULTIPLIER ? MAX_MULTIPLIER : written;
    if (clamped != written)
        report_warning(node_origin(node), "a multiplier is from 1 to %d, so this one acts as %g",
                       MAX_MULTIPLIER, clamped);
    return round_to_int(clamped * MULTIPLIER_ONE);
}

static void read_spring(MapLoader *map, Node node, EntityDef *entity, int32_t id)
{
    Node height = node_get(node, "height");
    Node target = node_get(node, "jump_to");
    Node multiplier = node_get(node, "multiplier");
    bool falling_only = node_bool(node_get(node, "falling_only"), false);
    Spring spring = {
        .position = entity->position,
        .trigger = falling_only ? SPRING_WHEN_FALLING : SPRING_ON_TOUCH,
        .jump_to = node_given(target),
        .multiplier = MULTIPLIER_ONE,
    };
    if (spring.jump_to) {
        spring.target = node_vec(target, entity->position);
        spring.arc = node_length(height, DEFAULT_ARC);
        spring.multiplier = read_multiplier(multiplier);
    } else {
        int32_t speed = node_speed(height, 0);
        spring.speed = speed > UNIT_PER_SECOND ? speed : 0;
        if (node_given(multiplier))
            report_warning(node_origin(multiplier), "this has no effect without \"jump_to\"");
    }
    entity->spring = spring;
    ARRAY_PUSH(map->colliders, (Collider){.box = box_standing(entity->position, entity->size),
                                          .kind = COLLIDER_SPRING,
                                          .inside = entity->inside,
                                          .entity = id,
                                          .spring = spring});
}

static const EntityReader READERS[] = {
    {"item", PLACED_ITEM, {UNIT, UNIT, UNIT}, read_item},
    {"crystal_berry", PLACED_ITEM, {UNIT, UNIT, UNIT}, read_crystal_berry},
    {"spring", PLACED_SPRING, {3 * UNIT / 2, UNIT, 3 * UNIT / 2}, read_spring},
};

static const EntityReader *find_reader(Node node)
{
    const char *names[COUNT_OF(READERS) + 1] = {0};
    for (size_t i = 0; i < COUNT_OF(READERS); i++)
        names[i] = READERS[i].name;
    int index = node_choice(node, names, -1);
    return index < 0 ? NULL : &READERS[index];
}

static int32_t read_facing(Node node)
{
    int32_t facing = round_to_int(node_real(node, -360, 360, 0) * FACINGS / 360);
    return (facing + FACINGS) % FACINGS;
}

static EntityDef read_common(const World *world, Node node, const EntityReader *reader)
{
    EntityDef entity = {.type = reader->type};
    entity.name = node_name(node_get(node, "name"), NULL);
    entity.look = node_name(node_get(node, "look"), NULL);
    entity.color = node_color(node_get_either(node, "color", "colour"), NULL);
    entity.position = node_vec(node_require(node, "position"), (Vec3){0});
    entity.size = node_size(node_get(node, "size"), reader->size);
    entity.facing = read_facing(node_get(node, "facing"));
    entity.inside = read_inside(node_get_either(node, "inside", "insideid"), INSIDE_OUTDOORS);
    entity.regional_flag = read_slot(node_get(node, "regionalflag"), world->sizes.regionalflags);

    Node activation = node_get(node, "activationflag");
    entity.activation_flag = read_slot(activation, world->sizes.flags);
    if (entity.activation_flag == 0) {
        report_warning(node_origin(activation), "0 means no flag; the first usable one is 1");
        entity.activation_flag = NO_SLOT;
    }
    return entity;
}

EntityDef entity_read(MapLoader *map, Node node, int32_t id)
{
    const EntityReader *reader = node_object(node) ? find_reader(node_require(node, "type")) : NULL;
    if (!reader)
        return (EntityDef){0};
    EntityDef entity = read_common(map->loader->world, node, reader);
    reader->read(map, node, &entity, id);
    node_finish(node);
    return entity;
}

void entity_check(const Ground *ground, Node node, const EntityDef *entity)
{
    if (entity->type == PLACED_ITEM)
        footing_check_item(ground, node_get(node, "position"), entity);
    else if (entity->type == PLACED_SPRING && entity->spring.jump_to)
        footing_check_player(ground, node_get(node, "jump_to"), entity->spring.target,
                             entity->inside);
}
