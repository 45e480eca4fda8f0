#include "client-sample/play/scene/scene.h"

#include "client-sample/play/art/choice.h"
#include "client-sample/play/scene/darkness.h"
#include "client-sample/play/scene/effects.h"
#include "client-sample/play/scene/layout.h"
#include "client-sample/play/scene/pointers.h"
#include "client-sample/play/scene/staging.h"
#include "client-sample/play/scene/terrain/face.h"
#include "client-sample/play/scene/terrain/sky.h"
#include "client-sample/play/scene/tiling.h"

#include <math.h>
#include <stdlib.h>

static const double CLOCK_SPAN = 4096; /* animation time wraps before a float gets coarse */
static const float HINT_DISTANCE = 2.5f, SAME_LEVEL = 0.1f, WADING_DEPTH = 0.4f;
static const float PLAYER_NAME_TOP = 2.9f;
enum { MAX_PIPS = 8 };

struct SceneView {
    Pictures *pictures;
    const SbArt *sky; /* for this frame */
    Camera camera;
    Layout layout;
    Tiling tiling;
    Effects effects;
    Darkness darkness;
    Staging staging;
    Pointers pointers;
    float time;
    int32_t inside;
    float dimness; /* of the outside, from 0 to 1 */
};

SceneView *scene_create(Pictures *pictures)
{
    SceneView *view = calloc(1, sizeof *view);
    if (view)
        view->pictures = pictures;
    return view;
}

void scene_free(SceneView *view)
{
    if (view)
        layout_free(&view->layout);
    free(view);
}

void scene_react(SceneView *view, SbClient *client, const SbEvent *event)
{
    if (event->type == SB_EVENT_MAP)
        view->camera.placed = false;
    staging_react(&view->staging, event);
    pointers_react(&view->pointers, client, event);
    darkness_react(&view->darkness, event);
    effects_react(&view->effects, client, event, view->time);
}

static Tint outside_light(const SceneView *view)
{
    return color_mix(sky_light(view->sky), color_rgb(0x585676), view->dimness);
}

static Tint light_on(const SceneView *view, const Piece *piece)
{
    if (piece->dimmed)
        return outside_light(view);
    return piece->entity ? DAYLIGHT : sky_light(view->sky);
}

static void draw_solid_shadow(const Face *top, const Piece *solid)
{
    const float spill = 0.22f;
    Bounds box = solid->box;
    float wide = box.max.x - box.min.x, deep = box.max.z - box.min.z;
    float gap = box.min.y - top->level;
    if (gap < -SAME_LEVEL || gap > 6 || box.max.y < top->level + 0.3f)
        return;
    Color shade = color_fade(INK, 0.15f);
    if (!material_is_square(solid->material))
        face_disc(top, box.min.x + wide / 2, box.min.z + deep / 2, fminf(wide, deep) * 0.66f,
                  shade);
    else if (gap < 1)
        face_patch(top, box.min.x - spill / 2, box.min.z - spill, wide + 2 * spill, deep + spill,
                   shade);
}

static void draw_shadows(const SceneView *view, const Piece *ground)
{
    Face top = face_top(view->pictures, &view->camera, ground->box, DAYLIGHT);
    bool square = material_is_square(ground->material);
    for (size_t i = 0; i < view->layout.count; i++) {
        const Piece *caster = &view->layout.pieces[i];
        if (!caster->entity && caster->material.form != FORM_STEP && square)
            draw_solid_shadow(&top, caster);
        if (!caster->entity || !piece_is_upright(caster) ||
            fabsf(caster->ground - top.level) > SAME_LEVEL || caster->entity->marks & SB_MARK_HELD)
            continue;
        SbVec feet = caster->feet;
        float shrink = fmaxf(0.55f, 1 - (feet.y - top.level) * 0.08f);
        face_disc(&top, feet.x, feet.z,
                  (caster->whole.max.x - caster->whole.min.x) * 0.45f * shrink,
                  color_fade(INK, 0.34f));
    }
}

static void draw_figure(const SceneView *view, SbClient *client, const Piece *piece, Tint tint)
{
    const SbEntity *entity = piece->entity;
    Figure figure = {.pen = pen_at(view->pictures, &view->camera, piece->feet, tint),
                     .look = piece->look,
                     .camera = &view->camera,
                     .entity = entity,
                     .item = *entity->item ? sb_find_item(client, entity->item) : NULL,
                     .sprite = piece->sprite,
                     .box = piece->box,
                     .color = piece->color,
                     .whole = piece->whole,
                     .moment.time = view->time};
    for (size_t slot = 0; slot < SLOT_COUNT && entity->kind == SB_ENTITY_PLAYER; slot++) {
        const SbWorn *worn = sb_worn(client, entity->id, SLOT_NAMES[slot]);
        if (worn)
            figure.worn[slot] =
                (Goods){sb_find_item(client, worn->item), color_parse(worn->color, (Color){0})};
    }
    effects_dress(&view->effects, client, &figure);
    figure_draw(&figure);
    if (entity->marks & SB_MARK_SWIMMING && entity->position.y - piece->ground < WADING_DEPTH)
        figure_draw_extra(figure.pen, "wake", (Color){0}, view->time);
}

static bool is_hidden(const SceneView *view, const Piece *figure)
{
    SbVec chin = figure->entity->position;
    chin.y += 1.2f;
    for (size_t i = 0; i < view->layout.count; i++) {
        const Piece *piece = &view->layout.pieces[i];
        if (!piece->entity && piece->box.max.x - piece->box.min.x > 0.45f &&
            camera_is_blocked(&view->camera, piece->box, chin))
            return true;
    }
    return false;
}

static void draw_name(Pen pen, const char *name, Color color)
{
    canvas_text(pictures_canvas(pen.pictures), pen.origin, name,
                (TextStyle){13, color, TEXT_CENTRE, INK});
}

static void draw_health_pips(Pen pen, const SbEntity *actor)
{
    const float pitch = 0.3f;
    int pips = actor->max_health < MAX_PIPS ? actor->max_health : MAX_PIPS;
    float left = (float)(pips - 1) * -pitch / 2;
    pen_line(pen, left, 0, -left, 0, 0.34f, INK);
    for (int i = 0; i < pips; i++) {
        bool full = (int64_t)i * actor->max_health < (int64_t)actor->health * pips;
        pen_dot(pen, left + (float)i * pitch, 0, 0.11f, color_rgb(full ? 0xff6a84 : 0x6a5a70));
    }
}

static bool is_within_earshot(const SbSelf *self, const SbEntity *speaker)
{
    SbVec a = self->position, b = speaker->position;
    float bulk = fmaxf(fmaxf(speaker->size.x, speaker->size.z) - 1, 0) / 2;
    return self->free_to_move &&
           hypotf(hypotf(a.x - b.x, a.z - b.z), a.y - b.y) < HINT_DISTANCE + bulk;
}

static bool talks(const SbEntity *entity)
{
    return entity->kind == SB_ENTITY_NPC || entity->marks & SB_MARK_TALKS;
}

/* What must show even through walls. */
static void draw_markers(const SceneView *view, SbClient *client, const Piece *piece)
{
    const SbEntity *entity = piece->entity;
    const SbSelf *self = sb_self(client);
    float height = piece->whole.max.y - piece->whole.min.y;
    Pen above = pen_moved(pen_at(view->pictures, &view->camera, entity->position, DAYLIGHT), 0,
                          height + 0.2f);
    if (entity->kind == SB_ENTITY_PLAYER) {
        Color color = piece->color;
        if (is_hidden(view, piece))
            draw_figure(view, client, piece, color_fade(color_mix(color, INK, 0.4f), 0.7f));
        if (entity->pose != SB_POSE_ITEM_GET)
            draw_name(above, entity->name, color_shade(color, 0.6f));
    } else if (entity->health < entity->max_health) {
        draw_health_pips(above, entity);
        above = pen_moved(above, 0, 0.6f);
    }
    if (talks(entity) && self && is_within_earshot(self, entity)) {
        figure_draw_extra(pen_moved(above, 0, 0.25f + 0.06f * sinf(view->time * 5)), "talk",
                          (Color){0}, view->time);
        draw_name(pen_moved(above, 0, 0.95f), entity->name, WHITE);
    } else if (entity->kind == SB_ENTITY_OBJECT && self && is_within_earshot(self, entity)) {
        const SbItem *item = sb_find_item(client, entity->item);
        float clear_of_names = fmaxf(PLAYER_NAME_TOP - height, 0);
        draw_name(pen_moved(above, 0, clear_of_names), item ? item->name : "", WHITE);
    }
}

static void draw_shadow_on_tiles(const SceneView *view, const Piece *caster)
{
    if (!piece_is_upright(caster) || !isfinite(caster->ground) ||
        caster->entity->marks & SB_MARK_HELD)
        return;
    SbVec feet = caster->feet;
    float radius = (caster->whole.max.x - caster->whole.min.x) * 0.45f * view->camera.zoom *
                   fmaxf(0.55f, 1 - (feet.y - caster->ground) * 0.08f);
    canvas_ellipse(pictures_canvas(view->pictures),
                   camera_project(&view->camera, (SbVec){feet.x, caster->ground, feet.z}), radius,
                   radius / 2, color_fade(INK, 0.34f));
}

static void draw_tiled_ground(SceneView *view, SbClient *client, double now)
{
    Tiling *tiling = &view->tiling;
    tiling->pictures = view->pictures;
    tiling->client = client;
    tiling->camera = &view->camera;
    tiling->layout = &view->layout;
    tiling->light = *sb_sky(client) ? sky_light(view->sky) : DAYLIGHT;
    tiling->now = now;
    tiling_draw_ground(tiling);
}

static void draw_world(SceneView *view, Canvas *canvas, SbClient *client, double now)
{
    const Layout *layout = &view->layout;
    bool tiled = view->camera.overhead;
    if (tiled)
        draw_tiled_ground(view, client, now);
    for (size_t i = 0; i < layout->count; i++) {
        const Piece *piece = &layout->pieces[layout->order[i]];
        Tint light = light_on(view, piece);
        if (tiled) {
            tiling_draw_behind(&view->tiling, piece);
            draw_shadow_on_tiles(view, piece);
        }
        if (!piece->entity)
            block_draw(&(Block){view->pictures, &view->camera, light, piece->box, piece->material,
                                piece->color, view->time});
        else
            draw_figure(view, client, piece, light);
        if (piece_is_ground(piece) && !tiled)
            draw_shadows(view, piece);
    }
    if (tiled)
        tiling_draw_rest(&view->tiling);
    darkness_draw(&view->darkness, canvas, &view->camera, layout, view->time);
    for (size_t i = 0; i < layout->count; i++) {
        const Piece *piece = &layout->pieces[layout->order[i]];
        if (piece_is_upright(piece) && !piece->dimmed)
            draw_markers(view, client, piece);
    }
}

void scene_draw(SceneView *view, Canvas *canvas, SbClient *client, double now)
{
    float time = (float)fmod(now, CLOCK_SPAN), elapsed = fmaxf(time - view->time, 0);
    const SbSelf *self = sb_self(client);
    const Shelf *shelf = pictures_shelf(view->pictures);
    Camera *camera = &view->camera;
    view->time = time;
    camera->width = canvas_width(canvas);
    camera->height = canvas_height(canvas);
    view->sky = choose_sky(shelf);
    if (self)
        view->inside = self->inside;
    staging_direct(&view->staging, camera, client, elapsed);
    camera_look_down(camera, sb_tiles(client), canvas_scale(canvas));
    bool indoors = camera->placed && view->inside >= 0;
    view->dimness = indoors ? fminf(view->dimness + elapsed * 3, 1) : 0;
    darkness_update(&view->darkness, client, elapsed);

    if (!camera->overhead)
        sky_draw(view->pictures, camera, view->sky, indoors ? outside_light(view) : DAYLIGHT, time);
    if (!camera->placed)
        return;
    layout_build(&view->layout, shelf, camera, view->inside);
    draw_world(view, canvas, client, now);
    effects_draw(&view->effects, view->pictures, camera, time);
    if (!indoors && !camera->overhead)
        sky_draw_motes(canvas, camera, view->sky, time);
    pointers_draw(&view->pointers, canvas, camera, client, elapsed);
    staging_draw(&view->staging, canvas);
}

void scene_draw_goods(Pictures *pictures, Goods goods, float x, float y, float size, double now)
{
    figure_draw_icon((Pen){pictures, {x, y}, size, size, DAYLIGHT}, goods, 0,
                     (float)fmod(now, CLOCK_SPAN));
}
