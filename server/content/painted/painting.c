#include "server/content/painted/painting.h"

#include <json.h>

#include "server/content/painted/objects.h"
#include "server/content/tiled/picture.h"

Painting *painting_read(Loader *loader, const PaintSettings *settings, const MapDef *map,
                        const TiledMap *tiled)
{
    Painting *painting = NEW(Painting);
    painting->settings = settings;
    painting->tiled = tiled;
    painting->file = (JsonFile){
        .origin = tiled->origin, .root = json_object_new_array(), .keep = &loader->world->arena};
    painting->solids = collision_read(settings, tiled);
    painted_objects_read(loader, map, painting);
    return painting;
}

void painting_advise(const PaintedEntity *entity, Diagnostics *diagnostics, size_t first)
{
    for (size_t i = first; entity->class_name && i < diagnostics->list.count; i++) {
        Diagnostic *fault = &diagnostics->list.items[i];
        if (fault->severity != SEVERITY_ERROR ||
            !text_equal(fault->place, node_origin(entity->node).place))
            continue;
        fault->cause = arena_format(
            &diagnostics->arena,
            "%s; if this class means something else in your map, put \"tiled\": {\"classes\": "
            "{\"%s\": null}} in world.json to ignore it, or \"place\" or another type for null",
            fault->cause, entity->class_name);
        return;
    }
}

/* An entity is drawn by its look, wherever it then is, and must leave no tile behind. */
static void hide_marks(const PaintSettings *settings, TiledLayer *layer, Arena *arena)
{
    Role of_layer = role_of_layer(settings, layer);
    layer->visible &= of_layer.kind != ROLE_COLLISION;
    if (layer->object_count == 0)
        return;
    TiledObject *objects = arena_copy(arena, layer->objects, layer->object_count, sizeof *objects);
    for (size_t i = 0; i < layer->object_count; i++) {
        RoleKind kind = role_of_object(settings, of_layer, &objects[i]).kind;
        objects[i].visible &= kind != ROLE_ENTITY && kind != ROLE_START;
    }
    layer->objects = objects;
}

void painting_draw(Loader *loader, Painting *painting, const MapDef *map)
{
    Arena *arena = &painting->file.scratch;
    TiledMap drawn = *painting->tiled;
    TiledLayer *layers = arena_copy(arena, drawn.layers, drawn.layer_count, sizeof *layers);
    for (size_t i = 0; i < drawn.layer_count; i++)
        hide_marks(painting->settings, &layers[i], arena);
    drawn.layers = layers;
    tiles_read(loader, map, &drawn, painting->settings->tile_size);
}

static bool is_open(const Painting *painting, const Ground *ground, int32_t x, int32_t y,
                    Vec3 *feet)
{
    TiledArea area = painting->tiled->area;
    int32_t size = painting->settings->tile_size;
    if (x < 0 || y < 0 || x >= area.width || y >= area.height)
        return false;
    *feet = (Vec3){(area.column + x) * size + size / 2, 0, -(area.row + y) * size - size / 2};
    return footing_is_sound(ground, *feet);
}

Vec3 painting_open_floor(const Painting *painting, const Ground *ground)
{
    TiledArea area = painting->tiled->area;
    Vec3 feet = {0};
    /* Rows, and the cells of each, are tried in turn to either side of the middle. */
    for (int32_t i = 0; i <= area.height; i++)
        for (int32_t j = 0; j <= area.width; j++)
            if (is_open(painting, ground, area.width / 2 + (j % 2 ? -(j + 1) / 2 : j / 2),
                        area.height / 2 + (i % 2 ? -(i + 1) / 2 : i / 2), &feet))
                return feet;
    return feet;
}

void painting_free(Painting *painting)
{
    if (!painting)
        return;
    ARRAY_FREE(painting->solids);
    ARRAY_FREE(painting->entities);
    json_file_close(&painting->file);
    free(painting);
}
