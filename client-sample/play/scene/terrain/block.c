#include "client-sample/play/scene/terrain/block.h"

#include "client-sample/play/art/pose.h"
#include "client-sample/play/scene/terrain/face.h"

#include <math.h>
#include <strings.h>

enum { RIM_CORNERS = 28 };
static const float EDGE = 0.07f, FLAT = 0.1f, FRINGE = 0.3f, USUAL_TILE = 2, NARROW = 0.6f;

static SbVec size_of(Bounds box)
{
    return (SbVec){box.max.x - box.min.x, box.max.y - box.min.y, box.max.z - box.min.z};
}

/* The look that stands in for the box, or "". */
static const char *cutout_of(const char *look, SbVec size)
{
    if (strcasecmp(look, "crystal") == 0)
        return "crystal";
    if (strcasecmp(look, "leaves") != 0)
        return "";
    if (size.x < NARROW)
        return size.y > size.x ? "stem" : "flower";
    return size.y < 0.8f ? "" : "canopy";
}

Material material_find(const Shelf *shelf, const char *look, Bounds box, bool step)
{
    SbVec size = size_of(box);
    const SbArt *top = shelf_find(shelf, SB_ART_TERRAIN, look);
    if (!top)
        top = shelf_find(shelf, SB_ART_TERRAIN, "plain");
    const SbArt *side = top ? shelf_find_variant(shelf, SB_ART_TERRAIN, top->name, "side") : NULL;
    const SbArt *cutout = shelf_find(shelf, SB_ART_LOOK, cutout_of(look, size));
    bool upright = fabsf(size.x - size.z) < 0.01f && size.y >= size.x * 0.9f;
    Material material = {FORM_BOX, top, side ? side : top, strcasecmp(look, "grass") == 0};
    if (step)
        material.form = FORM_STEP;
    else if (cutout)
        material = (Material){.form = FORM_CUTOUT, .top = top, .side = cutout};
    else if (strcasecmp(look, "mushroom") == 0 || strcasecmp(look, "leaves") == 0)
        material.form = FORM_CAP;
    else if (upright && (strcasecmp(look, "trunk") == 0 || strcasecmp(look, "sand") == 0))
        material = (Material){
            .form = FORM_POST, .top = top, .side = shelf_find(shelf, SB_ART_TERRAIN, "rings")};
    return material;
}

bool material_is_square(Material material)
{
    return material.form == FORM_BOX || material.form == FORM_STEP;
}

static Cover cover_of(const Block *block, const SbArt *art)
{
    bool sized = art && art->size_x > 0 && art->size_y > 0;
    return (Cover){.art = art,
                   .frame = art ? pose_frame(art, "idle", block->time, 0) : 0,
                   .color = block->color,
                   .tile =
                       sized ? (Point){art->size_x, art->size_y} : (Point){USUAL_TILE, USUAL_TILE},
                   .solid = true};
}

static void draw_side(const Block *block, Face face)
{
    face_cover(&face, cover_of(block, block->material.side));
    if (!block->material.fringed)
        return;
    for (int i = (int)floorf(face.from.x * 2); i <= (int)ceilf(face.to.x * 2); i++)
        face_disc(&face, (float)i / 2, face.to.y - 0.05f, FRINGE, block->color);
}

static void draw_top(const Block *block, const Face *top)
{
    Bounds box = block->box;
    SbVec size = size_of(box);
    face_cover(top, cover_of(block, block->material.top));
    if (size.y <= FLAT)
        return;
    Color light = color_fade(WHITE, 0.25f), dark = {0, 0, 0, 56};
    face_patch(top, box.min.x, box.max.z - EDGE, size.x, EDGE, dark);
    face_patch(top, box.min.x, box.min.z, EDGE, size.z, light);
    face_patch(top, box.max.x - EDGE, box.min.z, EDGE, size.z, dark);
    face_patch(top, box.min.x, box.min.z, size.x, 1.5f * EDGE, light);
}

/* A step's riser is lit like its tread, so that a ramp's steps merge into one slope. */
static void draw_step(const Block *block, Face face)
{
    SbVec size = size_of(block->box);
    if (face.side == FACE_TOP || (face.side == FACE_FLANK) == (size.x < size.z))
        face.tint = color_multiply(block->tint, color_rgb(0xebebeb));
    face_cover(&face, cover_of(block, block->material.top));
}

static void draw_box(const Block *block)
{
    Face faces[FACE_SIDES];
    size_t count = faces_in_sight(block->pictures, block->camera, block->box, block->tint, faces);
    for (const Face *face = faces; face < faces + count; face++) {
        if (block->material.form == FORM_STEP)
            draw_step(block, *face);
        else if (face->side == FACE_TOP)
            draw_top(block, face);
        else
            draw_side(block, *face);
    }
}

/* The rim is fuller than a circle, so that nobody seems to stand on air at a corner. */
static Point on_rim(int corner)
{
    float angle = TURN * (float)corner / RIM_CORNERS, x = cosf(angle), z = sinf(angle);
    float reach = 1 / cbrtf(fabsf(x * x * x) + fabsf(z * z * z));
    return (Point){x * reach, z * reach};
}

static void trace_rim(const Block *block, float y, float spread, Point rim[RIM_CORNERS + 1])
{
    Bounds box = block->box;
    SbVec size = size_of(box);
    for (int i = 0; i <= RIM_CORNERS; i++) {
        Point at = on_rim(i);
        rim[i] =
            camera_project(block->camera, (SbVec){box.min.x + size.x * (1 + at.x * spread) / 2, y,
                                                  box.min.z + size.z * (1 + at.y * spread) / 2});
    }
}

/* Shows as much of a texture as fits, but no more than one tile; or all of a stretched one. */
static void draw_lid(const Block *block, const SbArt *art, const Point rim[RIM_CORNERS],
                     bool stretched)
{
    SbVec size = size_of(block->box);
    Cover cover = cover_of(block, art);
    Point share = {stretched ? 1 : fminf(size.x / cover.tile.x, 1),
                   stretched ? 1 : fminf(size.z / cover.tile.y, 1)};
    Point spots[RIM_CORNERS];
    for (int i = 0; i < RIM_CORNERS; i++) {
        Point at = on_rim(i);
        spots[i] = (Point){(1 + at.x * share.x) / 2, (1 - at.y * share.y) / 2};
    }
    float height = size.z / share.y * camera_scale(block->camera, block->camera->focus.z);
    Picture picture = pictures_frame(block->pictures, art, cover.frame, block->color, height);
    picture.shade = color_multiply(picture.shade, block->tint);
    canvas_mapped(pictures_canvas(block->pictures), picture, rim, spots, RIM_CORNERS);
}

static void draw_round(const Block *block)
{
    Canvas *canvas = pictures_canvas(block->pictures);
    Point low[RIM_CORNERS + 1], high[RIM_CORNERS + 1];
    trace_rim(block, block->box.min.y, size_of(block->box).y > 2 * FLAT ? 1.13f : 1, low);
    trace_rim(block, block->box.max.y, 1, high);
    for (int i = 0; i < RIM_CORNERS; i++) {
        float shade = 0.26f + 0.14f * cosf(TURN * (float)i / RIM_CORNERS) + (i % 2 ? 0.03f : 0);
        Point strip[] = {low[i], low[i + 1], high[i + 1], high[i]};
        Color color = color_mix(block->color, color_rgb(0x2a2448), shade);
        canvas_polygon(canvas, strip, COUNT_OF(strip), color_multiply(block->tint, color));
    }
    canvas_polygon(canvas, high, RIM_CORNERS,
                   color_multiply(block->tint, color_shade(block->color, 0.22f)));
    trace_rim(block, block->box.max.y, 0.93f, high);
    bool post = block->material.form == FORM_POST;
    draw_lid(block, post ? block->material.side : block->material.top, high, post);
}

/* A wide one is a treetop, which is seen partly from above. */
static void draw_cutout(const Block *block)
{
    const SbArt *look = block->material.side;
    Bounds box = block->box;
    SbVec size = size_of(box);
    SbVec feet = {(box.min.x + box.max.x) / 2, box.min.y, (box.min.z + box.max.z) / 2};
    float overhang = strcasecmp(look->name, "canopy") == 0 ? size.z * 0.24f : 0;
    Point shown = look->size_x > 0 ? (Point){look->size_x, look->size_y}
                                   : (Point){size.x, size.y + 2 * overhang};
    if (strcasecmp(look->name, "stem") == 0) /* its leaves reach out of its box */
        shown.x = shown.y * (float)look->frame_width / (float)look->frame_height;
    Pen pen = pen_at(block->pictures, block->camera, feet, block->tint);
    pen_cutout(pen_moved(pen, 0, -overhang), look, pose_frame(look, "idle", block->time, 0),
               block->color, shown);
}

void block_draw(const Block *block)
{
    if (material_is_square(block->material))
        draw_box(block);
    else if (block->material.form == FORM_CUTOUT)
        draw_cutout(block);
    else
        draw_round(block);
}
