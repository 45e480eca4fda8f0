#include "server/content/painted/typos.h"

#include <ctype.h>
#include <json.h>
#include <string.h>

static const char *const CLASSES[] = {"collision", "collisions", "pit", NULL};
static const char *const PROPERTIES[] = {"height", "pit", NULL};

typedef struct Proof {
    Loader *loader;
    const PaintSettings *settings;
    NameTable *warned;
} Proof;

/* "weight", "pot" and "pig" are one slip away too, but are words that games use. */
static const char *meant_by(const char *const *words, const char *text)
{
    const char *word = text_nearest(words, text);
    if (!word || text_equal_loosely(word, text) || tolower((unsigned char)*text) != *word)
        return NULL;
    bool other_word =
        text_equal(word, "pit") && (text[strspn(text, "pitsPITS ")] || !strpbrk(text, "tT"));
    return other_word ? NULL : word;
}

static void check_word(const Proof *proof, Origin origin, const char *what, const char *text,
                       const char *const *words)
{
    const char *meant = meant_by(words, text);
    if (!meant)
        return;
    const char *key = arena_format(&proof->loader->scratch, "%s\n%s\n%s", origin.file, what, text);
    if (name_table_get(proof->warned, key))
        return;
    name_table_put(proof->warned, key, proof->warned);
    report_warning(origin, "the %s \"%s\" has no effect; did you mean \"%s\"?%s", what, text, meant,
                   words == CLASSES ? " If not, list it in \"tiled.classes\" of world.json" : "");
}

static void check_class(const Proof *proof, Origin origin, const char *what, const char *text)
{
    if (role_of_class(proof->settings, text).kind == ROLE_UNKNOWN)
        check_word(proof, origin, what, text, CLASSES);
}

/* An entity's properties are keys, which its reader checks. */
static void check_properties(const Proof *proof, Origin origin, Role role,
                             TiledProperties properties)
{
    if (role.kind == ROLE_IGNORED || role.kind == ROLE_ENTITY)
        return;
    JSON_EACH (entry, properties.values)
        check_word(proof, origin, "property", lh_entry_k(entry), PROPERTIES);
}

static void check_tile(const Proof *proof, const TiledTile *tile)
{
    check_class(proof, tile->origin, "class", tile->class_name);
    check_properties(proof, tile->origin, role_of_class(proof->settings, tile->class_name),
                     tile->properties);
    for (size_t i = 0; i < tile->shape_count; i++) {
        const TiledObject *shape = &tile->shapes[i];
        check_class(proof, shape->origin, "class", shape->class_name);
        check_properties(proof, shape->origin, role_of_class(proof->settings, shape->class_name),
                         shape->properties);
    }
}

static void check_layer(const Proof *proof, const TiledLayer *layer)
{
    Role role = role_of_layer(proof->settings, layer);
    for (const TiledLayer *each = layer; each && role.kind == ROLE_NONE; each = each->group) {
        check_class(proof, each->origin, "class", each->class_name);
        check_class(proof, each->origin, "layer name", each->name);
    }
    check_properties(proof, layer->origin, role, layer->properties);
    for (size_t i = 0; i < layer->object_count; i++) {
        const TiledObject *object = &layer->objects[i];
        check_properties(proof, object->origin, role_of_object(proof->settings, role, object),
                         object->properties);
    }
}

void typos_check(Loader *loader, const PaintSettings *settings, const TiledMap *map,
                 NameTable *warned)
{
    Proof proof = {loader, settings, warned};
    for (size_t i = 0; i < map->tileset_count; i++) {
        const TiledTileset *set = map->tilesets[i].tileset;
        const char *key = arena_format(&loader->scratch, "%p", (const void *)set);
        if (name_table_get(warned, key))
            continue;
        name_table_put(warned, key, warned);
        for (size_t j = 0; j < set->described_count; j++)
            check_tile(&proof, &set->tiles[j]);
    }
    for (size_t i = 0; i < map->layer_count; i++)
        if (map->layers[i].kind != TILED_IMAGE)
            check_layer(&proof, &map->layers[i]);
}
