/* The `key` of a gate, door or exit. */
#include "server/content/entities/reader.h"

bool placing_read_keyhole(Placing placing)
{
    Loader *loader = placing.map->loader;
    Node key = node_get(placing.node, "key");
    if (!node_given(key))
        return false;
    EntityDef *def = placing.def;
    def->key = items_find(loader, key, ITEM_KEY);
    def->takes_key = node_bool(node_get(placing.node, "takes_key"), false);
    if (!def->name)
        report_error(node_origin(key), "what has a key needs a \"name\", under which the save "
                                       "remembers that it was unlocked");
    if (def->key && (item_is_fixture(def->key) || def->key->info.money > 0 ||
                     def->key->info.type == ITEM_BERRY))
        report_error(node_origin(key), "nobody can carry \"%s\"", def->key->info.id);
    return def->key && def->name;
}
