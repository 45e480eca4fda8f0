/* Objects, and the templates and tiles that they take after. */
#include <math.h>
#include <string.h>

#include "server/content/tiled/files/reading.h"

/* An object before its tile and its class have had their say. */
typedef struct Draft {
    TiledObject object;
    const TiledTileset *tileset; /* of a tile object */
    uint32_t tile;
    Json *given;   /* a template's properties */
    size_t weight; /* of a template's points and text, against MAX_TILED_VALUES */
} Draft;

static const Draft BLANK = {.object = {.name = "", .class_name = "", .text = "", .visible = true}};

static const char *const SHAPE_TAGS[] = {
    [TILED_POINT] = "point",     [TILED_ELLIPSE] = "ellipse",   [TILED_CAPSULE] = "capsule",
    [TILED_POLYGON] = "polygon", [TILED_POLYLINE] = "polyline", [TILED_TEXT] = "text",
};

static bool parse_coordinate(const char **text, double *number)
{
    char *end = NULL;
    *number = strtod(*text, &end);
    bool parsed = end != *text && fabs(*number) <= MAX_TILED_PIXELS;
    *text = end;
    return parsed;
}

static void read_points(Part outline, TiledObject *object)
{
    const char *text = element_get(outline.element, "points");
    text = text ? text : "";
    size_t room = 0;
    for (const char *comma = text; (comma = strchr(comma, ',')); comma++)
        room++;
    if (!part_spend(outline, room))
        return;
    TiledPoint *points = ARENA_ARRAY(&outline.reader->arena, TiledPoint, room);
    object->points = points;
    while (*(text += strspn(text, " \t\r\n"))) {
        TiledPoint point;
        if (!parse_coordinate(&text, &point.x) || *text++ != ',' ||
            !parse_coordinate(&text, &point.y)) {
            report_error(part_origin(outline), "point %zu is not two numbers such as 16,-8",
                         object->point_count + 1);
            return;
        }
        points[object->point_count++] = point;
    }
}

static void read_shape(Part part, TiledObject *object)
{
    for (size_t shape = TILED_POINT; shape < COUNT_OF(SHAPE_TAGS); shape++) {
        Part child = part_child(part, SHAPE_TAGS[shape]);
        if (!child.element)
            continue;
        object->shape = (TiledShape)shape;
        object->point_count = 0;
        if (shape == TILED_POLYGON || shape == TILED_POLYLINE)
            read_points(child, object);
        if (shape == TILED_TEXT)
            object->text = arena_text(&part.reader->arena, child.element->text);
    }
}

static void read_gid(Part part, const Palette *palette, Draft *draft)
{
    const char *text = element_get(part.element, "gid");
    int64_t number = 0;
    if (text && !text_to_integer(text, 0, UINT32_MAX, &number))
        report_error(part_origin(part), "%s is not a gid", part_quote(part, text));
    uint32_t gid = (uint32_t)number;
    if (!palette || (gid & TILED_GID_MASK) == 0)
        return;
    const TiledTilesetUse *use = palette_find(palette, gid);
    if (!use) {
        palette_report_missing(palette, part, gid);
        return;
    }
    draft->object.gid = gid;
    draft->tileset = use->tileset;
    draft->tile = (gid & TILED_GID_MASK) - use->first_gid;
}

/* Whatever the element gives replaces what the draft had from a template. */
static void read_draft(Part part, const Palette *palette, Draft *draft)
{
    TiledObject *object = &draft->object;
    object->class_name = part_class(part, object->class_name);
    object->x = part_real(part, "x", 0);
    object->y = part_real(part, "y", 0);
    object->width = part_real(part, "width", object->width);
    object->height = part_real(part, "height", object->height);
    object->rotation = part_real(part, "rotation", object->rotation);
    object->visible = part_bool(part, "visible", object->visible);
    read_shape(part, object);
    read_gid(part, palette, draft);
}

static const void *read_template(Part root)
{
    Part part = part_child(root, "object");
    if (!part.element) {
        report_error(part_origin(root), "this template has no object");
        return NULL;
    }
    Draft *draft = arena_copy(&root.reader->arena, &BLANK, 1, sizeof BLANK);
    Palette palette = {0};
    palette_read(&palette, root);
    bool whole = palette.declared == element_count(root.element, "tileset");
    draft->object.name = part_text(part, "name", "");
    read_draft(part, whole ? &palette : NULL, draft);
    draft->given = properties_read(part, "", NULL, NULL).given;
    draft->weight = draft->object.point_count + strlen(draft->object.text) / BYTES_PER_VALUE;
    ARRAY_FREE(palette.uses);
    return whole ? draft : NULL;
}

static void take_after_tile(TiledObject *object, const TiledTileset *tileset, const TiledTile *tile)
{
    object->shape = TILED_TILE;
    object->point_count = 0;
    if (tile && !*object->class_name)
        object->class_name = tile->class_name;
    if (object->width == 0)
        object->width = tile ? tile->width : tileset->tile_width;
    if (object->height == 0)
        object->height = tile ? tile->height : tileset->tile_height;
    object->corner = (TiledPoint){0 - tileset->alignment.x * object->width,
                                  0 - tileset->alignment.y * object->height};
}

static TiledRect bounds_of(const TiledObject *object)
{
    TiledPoint near = object->corner;
    TiledPoint far = near;
    if (object->shape != TILED_POINT)
        far = (TiledPoint){near.x + object->width, near.y + object->height};
    const TiledPoint corners[] = {near, {far.x, near.y}, far, {near.x, far.y}};
    const TiledPoint *points = object->point_count ? object->points : corners;
    size_t count = object->point_count ? object->point_count : COUNT_OF(corners);
    TiledRect bounds = {INFINITY, INFINITY, -INFINITY, -INFINITY};
    for (size_t i = 0; i < count; i++) {
        TiledPoint point = tiled_object_point(object, points[i]);
        bounds = (TiledRect){fmin(bounds.left, point.x), fmin(bounds.top, point.y),
                             fmax(bounds.right, point.x), fmax(bounds.bottom, point.y)};
    }
    return bounds;
}

static TiledObject read_object(Part group, const Element *element, Palette *palette)
{
    TiledReader *reader = group.reader;
    int32_t id = part_int((Part){reader, element, group.label}, "id", 0, INT32_MAX, 0);
    Part part = part_within(group, element, "object %d", id);
    const char *source = element_get(element, "template");
    const Draft *base =
        source ? shared_file(part, source, &reader->templates, "template", read_template) : NULL;
    Draft draft = base && part_spend(part, base->weight) ? *base : BLANK;
    TiledObject *object = &draft.object;
    object->id = id;
    object->name = part_text(part, "name", object->name);
    if (*object->name)
        part = part_within(group, element, "object %d %s", id, part_quote(part, object->name));
    object->origin = part_origin(part);

    /* A template counts its gid in its own tileset. */
    uint32_t flips = object->gid & ~TILED_GID_MASK;
    object->gid = 0;
    read_draft(part, palette, &draft);
    const TiledTile *tile = NULL;
    if (palette && draft.tileset) {
        if (object->gid == 0)
            object->gid = (palette_include(palette, part, draft.tileset) + draft.tile) | flips;
        tile = tiled_tile(draft.tileset, draft.tile);
        take_after_tile(object, draft.tileset, tile);
    }
    object->bounds = bounds_of(object);
    object->properties = properties_read(part, object->class_name, draft.given,
                                         tile ? tile->properties.given : NULL);
    return *object;
}

const TiledObject *objects_read(Part group, Palette *palette, size_t *count)
{
    TiledObject *objects =
        ARENA_ARRAY(&group.reader->arena, TiledObject, element_count(group.element, "object"));
    *count = 0;
    EACH_CHILD (element, group.element, "object")
        objects[(*count)++] = read_object(group, element, palette);
    return objects;
}
