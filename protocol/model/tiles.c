#include "protocol/model/tiles.h"

#define OPTIONAL(Struct, member, ...) FIELD(Struct, member, #member, __VA_ARGS__, .optional = true)

/* clang-format off */
const Shape TILE_IMAGE_SHAPE = {.size = sizeof(TileImage), .fields = FIELDS(
    FIELD(TileImage, file, "file", FIELD_STRUCT, .shape = &ART_INFO_SHAPE),
    OPTIONAL(TileImage, transparent, FIELD_TEXT))};

static const Shape FRAME_SHAPE = {.size = sizeof(TileFrame), .fields = FIELDS(
    FIELD(TileFrame, tile, "tile", FIELD_INT),
    FIELD(TileFrame, ms, "ms", FIELD_INT))};

const Shape TILE_SHAPE = {.size = sizeof(Tile), .fields = FIELDS(
    OPTIONAL(Tile, image, FIELD_INT),
    OPTIONAL(Tile, x, FIELD_INT),
    OPTIONAL(Tile, y, FIELD_INT),
    OPTIONAL(Tile, width, FIELD_INT),
    OPTIONAL(Tile, height, FIELD_INT),
    OPTIONAL(Tile, offset_x, FIELD_INT),
    OPTIONAL(Tile, offset_y, FIELD_INT),
    OPTIONAL(Tile, fit, FIELD_BOOL),
    OPTIONAL(Tile, frames, FIELD_STRUCT, .shape = &FRAME_SHAPE, .list = true))};

static const Shape STAMP_SHAPE = {.size = sizeof(Stamp), .fields = FIELDS(
    FIELD(Stamp, cell, "cell", FIELD_INT),
    FIELD(Stamp, x, "x", FIELD_INT),
    FIELD(Stamp, y, "y", FIELD_INT),
    FIELD(Stamp, width, "width", FIELD_INT),
    FIELD(Stamp, height, "height", FIELD_INT),
    OPTIONAL(Stamp, rotation, FIELD_INT))};

const Shape TILE_LAYER_SHAPE = {.size = sizeof(TileLayer), .fields = FIELDS(
    FIELD(TileLayer, name, "name", FIELD_TEXT),
    OPTIONAL(TileLayer, x, FIELD_INT),
    OPTIONAL(TileLayer, y, FIELD_INT),
    FIELD(TileLayer, opacity, "opacity", FIELD_INT),
    OPTIONAL(TileLayer, tint, FIELD_TEXT),
    OPTIONAL(TileLayer, above, FIELD_BOOL),
    OPTIONAL(TileLayer, flat, FIELD_BOOL),
    OPTIONAL(TileLayer, repeat_x, FIELD_BOOL),
    OPTIONAL(TileLayer, repeat_y, FIELD_BOOL),
    OPTIONAL(TileLayer, columns, FIELD_INT),
    OPTIONAL(TileLayer, rows, FIELD_INT),
    OPTIONAL(TileLayer, cells, FIELD_STRUCT, .shape = &ART_INFO_SHAPE),
    OPTIONAL(TileLayer, stamps, FIELD_STRUCT, .shape = &STAMP_SHAPE, .list = true))};
/* clang-format on */
