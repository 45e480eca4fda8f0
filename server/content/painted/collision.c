#include "server/content/painted/collision.h"

#include <math.h>

enum { NO_HEIGHT = -1, ROUND_CORNERS = 32 };

/* They reach a client in one message. */
enum { MAX_BOXES = 120000 };

/* What a layer, tile, shape or object says of the ground where it is. */
typedef struct Trait {
    bool ignored, wall, pit;
    int32_t height; /* or NO_HEIGHT */
} Trait;

typedef struct TileTraits {
    Trait own;
    Trait *shapes; /* NULL until they are read */
} TileTraits;

typedef struct Survey {
    const PaintSettings *settings;
    const TiledMap *map;
    Relief relief;
    TileTraits **tiles; /* for each tileset, one for each tile that it describes */
    ARRAY(TiledPoint) outline;
    JsonFile file; /* for reading properties, and its arena for the above */
} Survey;

/* Where a tile, or a whole layer, lies on the map: its origin, and one pixel along its x and y. */
typedef struct Frame {
    TiledPoint origin, right, down;
} Frame;

static Trait read_trait(Survey *survey, Role role, TiledProperties properties, Origin origin)
{
    Trait trait = {role.kind == ROLE_IGNORED, role.kind == ROLE_COLLISION, role.kind == ROLE_PIT,
                   NO_HEIGHT};
    if (trait.ignored || !json_first_entry(properties.values))
        return trait;
    Node node = node_adopt(&survey->file, properties.values, origin);
    Node pit = node_peek(node, "pit");
    Node height = node_peek(node, "height");
    trait.pit |= !node_is_blank(pit) && node_bool(pit, false);
    /* A spring's tile has a height that is no ledge's. */
    if (node_is_blank(height) || role.kind == ROLE_ENTITY)
        return trait;
    trait.height = round_to_int(node_real(height, 0, MAX_LEDGE_UNITS, 0) * UNIT);
    if (trait.height == 0 && json_loose_key(properties.defaults, "height"))
        trait.height = NO_HEIGHT;
    return trait;
}

static Trait within(Trait outer, Trait inner)
{
    return (Trait){outer.ignored || inner.ignored, outer.wall || inner.wall, outer.pit || inner.pit,
                   inner.height == NO_HEIGHT ? outer.height : inner.height};
}

/* 0 if it leaves the ground as it is. */
static int32_t top_of(Trait trait)
{
    if (trait.ignored)
        return 0;
    return trait.pit ? PIT_TOP : trait.height > 0 ? trait.height : trait.wall ? WALL_TOP : 0;
}

/* A gid, looked up. */
typedef struct Brush {
    uint32_t gid;
    const TiledTileset *tileset;
    const TiledTile *tile; /* NULL if its tileset says nothing of it */
    TileTraits traits;
} Brush;

static void read_tile(Survey *survey, const TiledTile *tile, TileTraits *traits)
{
    Role role = role_of_class(survey->settings, tile->class_name);
    traits->own = read_trait(survey, role, tile->properties, tile->origin);
    traits->shapes = ARENA_ARRAY(&survey->file.scratch, Trait, tile->shape_count);
    for (size_t i = 0; i < tile->shape_count; i++) {
        const TiledObject *shape = &tile->shapes[i];
        role = role_of_class(survey->settings, shape->class_name);
        traits->shapes[i] = read_trait(survey, role, shape->properties, shape->origin);
        traits->shapes[i].wall = true;
    }
}

static Brush brush_of(Survey *survey, uint32_t gid)
{
    Brush brush = {.gid = gid, .traits.own.height = NO_HEIGHT};
    const TiledTilesetUse *use = tiled_tileset_of(survey->map, gid);
    brush.tile = use ? tiled_tile(use->tileset, (gid & TILED_GID_MASK) - use->first_gid) : NULL;
    if (!brush.tile)
        return brush;
    brush.tileset = use->tileset;
    TileTraits **all = &survey->tiles[use - survey->map->tilesets];
    if (!*all)
        *all = ARENA_ARRAY(&survey->file.scratch, TileTraits, use->tileset->described_count);
    TileTraits *traits = &(*all)[brush.tile - use->tileset->tiles];
    if (!traits->shapes)
        read_tile(survey, brush.tile, traits);
    brush.traits = *traits;
    return brush;
}

static bool has_shapes(const Brush *brush)
{
    return brush->tile && brush->tile->shape_count > 0 && brush->tile->width > 0 &&
           brush->tile->height > 0;
}

static TiledPoint in_frame(Frame frame, TiledPoint point)
{
    return (TiledPoint){frame.origin.x + point.x * frame.right.x + point.y * frame.down.x,
                        frame.origin.y + point.x * frame.right.y + point.y * frame.down.y};
}

static void trace_point(Survey *survey, const TiledObject *shape, Frame frame, double x, double y)
{
    TiledPoint point = {shape->corner.x + x, shape->corner.y + y};
    ARRAY_PUSH(survey->outline, in_frame(frame, tiled_object_point(shape, point)));
}

/* An ellipse, or a capsule, which is a circle whose halves are drawn apart. */
static void trace_round(Survey *survey, const TiledObject *shape, Frame frame)
{
    TiledPoint half = {shape->width / 2, shape->height / 2};
    TiledPoint radius = half;
    if (shape->shape == TILED_CAPSULE)
        radius.x = radius.y = fmin(half.x, half.y);
    for (int i = 0; i < ROUND_CORNERS; i++) {
        double x = cos((i + 0.5) * 2 * M_PI / ROUND_CORNERS);
        double y = sin((i + 0.5) * 2 * M_PI / ROUND_CORNERS);
        trace_point(survey, shape, frame, half.x + x * radius.x + copysign(half.x - radius.x, x),
                    half.y + y * radius.y + copysign(half.y - radius.y, y));
    }
}

static void add_shape(Survey *survey, const TiledObject *shape, Frame frame, int32_t top)
{
    if (!relief_spend(&survey->relief, ROUND_CORNERS + (int64_t)shape->point_count) || !top)
        return;
    survey->outline.count = 0;
    if (shape->shape == TILED_POLYGON || shape->shape == TILED_POLYLINE) {
        for (size_t i = 0; i < shape->point_count; i++)
            trace_point(survey, shape, frame, shape->points[i].x, shape->points[i].y);
    } else if (shape->shape == TILED_ELLIPSE || shape->shape == TILED_CAPSULE) {
        trace_round(survey, shape, frame);
    } else if (shape->shape == TILED_RECTANGLE || shape->shape == TILED_TILE) {
        trace_point(survey, shape, frame, 0, 0);
        trace_point(survey, shape, frame, shape->width, 0);
        trace_point(survey, shape, frame, shape->width, shape->height);
        trace_point(survey, shape, frame, 0, shape->height);
    }
    (shape->shape == TILED_POLYLINE ? relief_add_fence : relief_add_polygon)(
        &survey->relief, survey->outline.items, survey->outline.count, top);
}

/* `box` takes (0, 0) and (1, 1) to the top left and bottom right of the tile as it is drawn. */
static void add_tile_shapes(Survey *survey, const Brush *brush, Frame box, Trait trait)
{
    if (brush->gid & TILED_FLIP_X)
        box = (Frame){in_frame(box, (TiledPoint){1, 0}), {-box.right.x, -box.right.y}, box.down};
    if (brush->gid & TILED_FLIP_Y)
        box = (Frame){in_frame(box, (TiledPoint){0, 1}), box.right, {-box.down.x, -box.down.y}};
    if (brush->gid & TILED_FLIP_DIAGONAL)
        box = (Frame){box.origin, box.down, box.right};
    const TiledTile *tile = brush->tile;
    Frame frame = {box.origin,
                   {box.right.x / tile->width, box.right.y / tile->width},
                   {box.down.x / tile->height, box.down.y / tile->height}};
    for (size_t i = 0; i < tile->shape_count && relief_spend(&survey->relief, 0); i++)
        add_shape(survey, &tile->shapes[i], frame, top_of(within(trait, brush->traits.shapes[i])));
}

/* A tile stands on the bottom left corner of its cell. */
static Frame box_in_cell(const Survey *survey, const Brush *brush, TiledRect cell)
{
    TiledPoint size = {brush->tile->width, brush->tile->height};
    if (brush->tileset->fit_grid)
        size = (TiledPoint){survey->map->tile_width, survey->map->tile_height};
    else if (brush->gid & TILED_FLIP_DIAGONAL)
        size = (TiledPoint){size.y, size.x};
    TiledPoint offset = brush->tileset->offset;
    return (Frame){
        {cell.left + offset.x, cell.bottom - size.y + offset.y}, {size.x, 0}, {0, size.y}};
}

static void add_tiles(Survey *survey, const TiledLayer *layer, Trait of_layer)
{
    double width = survey->map->tile_width;
    double height = survey->map->tile_height;
    TiledArea area = layer->area;
    const uint32_t *gid = layer->gids;
    Brush brush = {0};
    for (int32_t row = area.row; row < area.row + area.height; row++) {
        for (int32_t column = area.column; column < area.column + area.width; column++, gid++) {
            if (!(*gid & TILED_GID_MASK))
                continue;
            if (*gid != brush.gid)
                brush = brush_of(survey, *gid);
            Trait trait = within(of_layer, brush.traits.own);
            TiledPoint corner = {column * width + layer->offset.x, row * height + layer->offset.y};
            TiledRect cell = {corner.x, corner.y, corner.x + width, corner.y + height};
            /* In a layer of walls or pits, any tile is only a mark. */
            if (has_shapes(&brush) && !of_layer.wall && !of_layer.pit)
                add_tile_shapes(survey, &brush, box_in_cell(survey, &brush, cell), trait);
            else if (top_of(trait))
                relief_add_rect(&survey->relief, cell, top_of(trait));
        }
    }
}

static Frame box_of_object(const TiledLayer *layer, const TiledObject *object, const Brush *brush)
{
    TiledPoint offset = brush->tileset->offset;
    TiledPoint corner = {object->corner.x + offset.x * object->width / brush->tile->width,
                         object->corner.y + offset.y * object->height / brush->tile->height};
    TiledPoint origin = tiled_object_point(object, corner);
    TiledPoint right = tiled_object_point(object, (TiledPoint){corner.x + object->width, corner.y});
    TiledPoint down = tiled_object_point(object, (TiledPoint){corner.x, corner.y + object->height});
    return (Frame){{origin.x + layer->offset.x, origin.y + layer->offset.y},
                   {right.x - origin.x, right.y - origin.y},
                   {down.x - origin.x, down.y - origin.y}};
}

static void add_object(Survey *survey, const TiledLayer *layer, const TiledObject *object,
                       Role role, Trait of_layer)
{
    if (role.kind == ROLE_ENTITY || role.kind == ROLE_START || role.kind == ROLE_IGNORED)
        return;
    Trait trait = read_trait(survey, role, object->properties, object->origin);
    if (trait.height == NO_HEIGHT)
        trait.height = of_layer.height;
    trait.pit |= of_layer.pit && role.kind != ROLE_PLACE && role.kind != ROLE_COLLISION;
    Brush brush = brush_of(survey, object->gid);
    if (has_shapes(&brush))
        add_tile_shapes(survey, &brush, box_of_object(layer, object, &brush), trait);
    else
        add_shape(survey, object, (Frame){layer->offset, {1, 0}, {0, 1}}, top_of(trait));
}

static void add_layer(Survey *survey, const TiledLayer *layer)
{
    Role role = role_of_layer(survey->settings, layer);
    if (role.kind == ROLE_IGNORED || layer->kind == TILED_IMAGE)
        return;
    Trait trait = read_trait(survey, role, layer->properties, layer->origin);
    if (layer->kind == TILED_TILES)
        add_tiles(survey, layer, trait);
    for (size_t i = 0; i < layer->object_count; i++) {
        const TiledObject *object = &layer->objects[i];
        add_object(survey, layer, object, role_of_object(survey->settings, role, object), trait);
    }
}

static bool fits_the_world(const TiledMap *map, int32_t tile_size)
{
    TiledArea area = map->area;
    int64_t most = MAX_COORDINATE / tile_size - 1;
    if (area.width <= 0 || area.height <= 0)
        report_error(map->origin, "this map has no tiles to stand on; paint some");
    else if (area.column < -most || area.row < -most || (int64_t)area.column + area.width > most ||
             (int64_t)area.row + area.height > most)
        report_error(map->origin,
                     "it reaches more than %d units from the origin; lower \"tiled.tile_size\"",
                     MAX_COORDINATE / UNIT);
    else
        return true;
    return false;
}

Boxes collision_read(const PaintSettings *settings, const TiledMap *map)
{
    Boxes boxes = {0};
    if (!fits_the_world(map, settings->tile_size))
        return boxes;
    Survey survey = {settings, map, relief_new(map, settings->tile_size),
                     .file.origin = map->origin};
    survey.tiles = ARENA_ARRAY(&survey.file.scratch, TileTraits *, map->tileset_count);
    for (size_t i = 0; i < map->layer_count && relief_spend(&survey.relief, 0); i++)
        add_layer(&survey, &map->layers[i]);
    if (relief_spend(&survey.relief, 0))
        boxes = relief_merge(&survey.relief);
    else
        report_error(map->origin, "its collision shapes are too many or too intricate; paint "
                                  "large areas in a layer named \"collision\" instead");
    if (boxes.count > MAX_BOXES) {
        report_error(map->origin,
                     "its walls, ledges and floor make %zu boxes when merged, and the limit is %d",
                     boxes.count, MAX_BOXES);
        ARRAY_FREE(boxes);
    }
    relief_free(&survey.relief);
    ARRAY_FREE(survey.outline);
    json_file_close(&survey.file);
    return boxes;
}
