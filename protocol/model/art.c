#include "protocol/model/art.h"

const char *const ART_KIND_NAMES[] = {"other", "look",  "terrain", "icon", "sky",
                                      "sound", "music", "font",    NULL};
const char *const STANCE_NAMES[] = {"upright", "flat", "box", "pool", NULL};
const char *const FACES_NAMES[] = {"none", "right", "left", NULL};

/* clang-format off */
static const Shape POSE_SHAPE = {.size = sizeof(ArtPose), .fields = FIELDS(
    FIELD(ArtPose, name, "name", FIELD_TEXT),
    FIELD(ArtPose, frames, "frames", FIELD_INT, .list = true),
    FIELD(ArtPose, ms, "ms", FIELD_INT))};

#define OPTIONAL(member, ...) FIELD(ArtInfo, member, #member, __VA_ARGS__, .optional = true)

const Shape ART_INFO_SHAPE = {.size = sizeof(ArtInfo), .fields = FIELDS(
    FIELD(ArtInfo, kind, "kind", FIELD_ENUM, .names = ART_KIND_NAMES),
    FIELD(ArtInfo, name, "name", FIELD_TEXT),
    FIELD(ArtInfo, hash, "hash", FIELD_TEXT),
    FIELD(ArtInfo, type, "type", FIELD_TEXT),
    FIELD(ArtInfo, bytes, "bytes", FIELD_INT),
    OPTIONAL(width, FIELD_INT),
    OPTIONAL(height, FIELD_INT),
    OPTIONAL(frame_width, FIELD_INT),
    OPTIONAL(frame_height, FIELD_INT),
    OPTIONAL(size_x, FIELD_INT),
    OPTIONAL(size_y, FIELD_INT),
    OPTIONAL(anchor_x, FIELD_INT),
    OPTIONAL(anchor_y, FIELD_INT),
    OPTIONAL(stance, FIELD_ENUM, .names = STANCE_NAMES),
    OPTIONAL(color, FIELD_TEXT),
    OPTIONAL(tint, FIELD_BOOL),
    OPTIONAL(faces, FIELD_ENUM, .names = FACES_NAMES),
    OPTIONAL(poses, FIELD_STRUCT, .shape = &POSE_SHAPE, .list = true),
    OPTIONAL(words, FIELD_TEXT, .list = true),
    OPTIONAL(margin_x, FIELD_INT),
    OPTIONAL(margin_y, FIELD_INT),
    OPTIONAL(spacing, FIELD_INT),
    OPTIONAL(mirrored, FIELD_BOOL))};

const Shape MAP_ART_SHAPE = {.size = sizeof(MapArt), .fields = FIELDS(
    FIELD(MapArt, map, "map", FIELD_TEXT),
    FIELD(MapArt, sky, "sky", FIELD_TEXT),
    FIELD(MapArt, music, "music", FIELD_TEXT))};
/* clang-format on */
