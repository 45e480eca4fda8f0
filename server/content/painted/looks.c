/* The tile of an entity, as a look like any other. */
#include <math.h>
#include <sodium.h>
#include <string.h>

#include "server/content/art/reading.h"
#include "server/content/entities/reader.h"
#include "server/content/painted/objects.h"
#include "server/content/tiled/palette.h"

enum { MAX_FRAMES = 512, NAME_BYTES = 8 };

static int32_t to_whole(double value)
{
    return round_to_int(fmax(fmin(value, MAX_COORDINATE), -MAX_COORDINATE));
}

/* A look has one picture and one pace, so only a sheet's tile is animated. */
static ArtPose idle_pose(const TiledTileset *set, uint32_t id, Arena *arena)
{
    const TiledTile *own = set->image.path ? tiled_tile(set, id) : NULL;
    size_t count = own ? own->frame_count : 0;
    count = count < MAX_FRAMES ? count : MAX_FRAMES;
    int32_t *frames = ARENA_ARRAY(arena, int32_t, count + 1);
    frames[0] = set->image.path ? (int32_t)id : 0;
    double ms = 0;
    for (size_t i = 0; i < count; i++) {
        frames[i] = (int32_t)(own->frames[i].tile & TILED_GID_MASK);
        ms += own->frames[i].milliseconds / (double)count;
    }
    ArtPose pose = {"idle", .ms = to_whole(fmax(ms, 1))};
    LIST_SET(pose.frames, frames, count ? count : 1);
    return pose;
}

static ArtInfo look_of(const Objects *objects, const TiledObject *object, ArtInfo look,
                       const Tile *tile)
{
    const TiledMap *map = objects->painting->tiled;
    const TiledTilesetUse *use = tiled_tileset_of(map, object->gid);
    const TiledTileset *set = use->tileset;
    Arena *arena = &objects->loader->world->arena;
    double size = objects->painting->settings->tile_size;
    look.kind = ART_LOOK;
    look.frame_width = tile->width;
    look.frame_height = tile->height;
    look.margin_x = set->image.path ? set->margin : tile->x;
    look.margin_y = set->image.path ? set->margin : tile->y;
    look.spacing = set->image.path ? set->spacing : 0;
    look.mirrored = (object->gid & TILED_FLIP_X) != 0;
    look.size_x =
        to_whole((object->width > 0 ? object->width : tile->width) * size / map->tile_width);
    look.size_y =
        to_whole((object->height > 0 ? object->height : tile->height) * size / map->tile_height);
    /* The entity is at the object's middle. */
    double shift = (double)tile->offset_x / tile->width * (look.mirrored ? -1 : 1);
    look.anchor_x = to_whole((0.5 - shift) * ANCHOR_WHOLE);
    look.anchor_y = to_whole((0.5 - (double)tile->offset_y / tile->height) * ANCHOR_WHOLE);
    ArtPose *pose = ARENA_NEW(arena, ArtPose);
    *pose = idle_pose(set, (object->gid & TILED_GID_MASK) - use->first_gid, arena);
    LIST_SET(look.poses, pose, 1);
    return look;
}

/* The same for the same tile at the same size, in whichever map. */
static const char *name_of(const Objects *objects, const TiledObject *object, bool flat)
{
    const TiledMap *map = objects->painting->tiled;
    const TiledTilesetUse *use = tiled_tileset_of(map, object->gid);
    const char *file = use->tileset->origin.file;
    const char *key = arena_format(
        &objects->loader->scratch, "%s\n%s\n%u %g %g %d", file + strlen(objects->loader->folder),
        use->tileset->origin.place, object->gid - use->first_gid, object->width / map->tile_width,
        object->height / map->tile_height, flat);
    uint8_t hash[crypto_generichash_BYTES_MIN];
    char hex[2 * NAME_BYTES + 1];
    crypto_generichash(hash, sizeof hash, (const uint8_t *)key, strlen(key), NULL, 0);
    return arena_format(&objects->loader->scratch, "tile.%s",
                        sodium_bin2hex(hex, sizeof hex, hash, NAME_BYTES));
}

const char *objects_tile_look(const Objects *objects, const Placed *placed)
{
    static const char *const FLOORS[] = {"plate", "hazard", "water", "platform", NULL};
    Loader *loader = objects->loader;
    const TiledObject *object = placed->object;
    const char *type = placed->role.entity->name;
    if (!tiled_tileset_of(objects->painting->tiled, object->gid) || !object->visible ||
        !placed->layer->visible || text_equal(type, "zone"))
        return NULL;
    bool flat = text_find_loosely(FLOORS, type) >= 0;
    const char *name = name_of(objects, object, flat);
    if (art_entry(loader->art, ART_LOOK, name))
        return name;
    Palette palette = {loader, .map = objects->painting->tiled};
    int32_t cell = palette_cell(&palette, object->gid);
    bool listed = false;
    if (cell) {
        const Tile *tile = palette_tile(&palette, cell);
        ArtInfo look = look_of(objects, object, palette.images.items[tile->image].file, tile);
        if (flat) { /* it is then stretched over the entity's box */
            look.stance = STANCE_FLAT;
            look.size_x = look.size_y = 0;
        }
        listed = art_add_part(loader->art, name, look, object->origin.file);
    }
    palette_free(&palette);
    return listed ? name : NULL;
}
