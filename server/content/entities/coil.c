#include "server/content/entities/coil.h"

#include "server/content/entities/item.h"
#include "server/content/entities/reader.h"

static void read_coil_from(Placing placing, Node flag, Node offset)
{
    *PLACING_OWN(placing, CoilDef) = (CoilDef){
        .flag = read_slot(placing.map->loader, flag, SLOT_FLAG),
        .offset = node_vec(offset, (Vec3){0, UNIT / 2, 0}),
    };
    placing_add_collider(placing, COLLIDER_SENSOR);
}

static void read_coil(Placing placing)
{
    node_require(placing.node, "item");
    read_coil_from(placing, node_get(placing.node, "flag"), node_get(placing.node, "offset"));
}

static void read_raw_coil(Placing placing)
{
    node_require(placing.node, "data");
    node_get(placing.node, "animid"); /* its model, which is of no use here */
    read_coil_from(placing, placing_data(placing, 1), placing_vectordata(placing, 0));
}

static void link_coil(Placing placing)
{
    bool raw = node_given(node_get(placing.node, "objecttype"));
    Node item = raw ? placing_data(placing, 0) : node_get(placing.node, "item");
    PLACING_OWN(placing, CoilDef)->item = placing_find(placing, item, &ITEM_READER);
}

const EntityReader COIL_READER = {
    .name = "coil",
    .objecttype = "CoiledObject",
    .objecttype_number = 19,
    .size = {3 * UNIT / 2, 2 * UNIT, 3 * UNIT / 2},
    .read = read_coil,
    .read_raw = read_raw_coil,
    .link = link_coil,
};
