#include "client-sample/play/scene/layout.h"

#include "client-sample/play/art/choice.h"
#include "client-sample/play/scene/depth.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { OUTDOORS = -1, EVERYWHERE = -2, MAX_PIECES = 4096 };
static const float CUT_OUT_DEPTH = 0.1f, FLAT_HEIGHT = 0.06f, FOOTING = 0.25f, WALL = 0.75f;
static const float BODY_SHARE = 0.7f; /* of a picture's width; the rest is wings and margins */

bool piece_is_upright(const Piece *piece)
{
    return piece->entity && figure_is_upright(piece->entity, piece->look);
}

float piece_depth(const Piece *piece)
{
    return piece_is_upright(piece) ? piece->feet.z : piece->whole.max.z;
}

static bool is_pool(const Piece *piece)
{
    return piece->look && piece->look->stance == SB_STANCE_POOL;
}

bool piece_is_ground(const Piece *piece)
{
    return !piece->entity || is_pool(piece);
}

static bool make_room(Layout *layout)
{
    if (layout->count < layout->capacity)
        return true;
    size_t capacity = layout->capacity ? layout->capacity * 2 : 256;
    Piece *pieces =
        capacity <= MAX_PIECES ? realloc(layout->pieces, capacity * sizeof *pieces) : NULL;
    if (!pieces)
        return false;
    layout->pieces = pieces;
    size_t *order = realloc(layout->order, capacity * sizeof *order);
    if (!order)
        return false;
    layout->order = order;
    layout->capacity = capacity;
    return true;
}

static void add(Layout *layout, const Camera *camera, Piece piece)
{
    piece.whole = piece.box;
    if (!camera_crop(camera, &piece.box) || !make_room(layout))
        return;
    /* Wings, crowns and tufts overhang their boxes. */
    float margin = camera_scale(camera, piece.box.min.z) * (piece.entity ? 0.8f : 0.3f);
    Frame frame = camera_frame(camera, piece.box);
    piece.frame = (Frame){frame.left - margin, frame.top - margin, frame.right + margin,
                          frame.bottom + margin};
    layout->pieces[layout->count++] = piece;
}

static bool covers(Bounds box, float x, float z, float margin)
{
    return x >= box.min.x - margin && x <= box.max.x + margin && z >= box.min.z - margin &&
           z <= box.max.z + margin;
}

static bool lies_within(Bounds box, Bounds around, float margin)
{
    return covers(around, box.min.x, box.min.z, margin) &&
           covers(around, box.max.x, box.max.z, margin);
}

/* An entity is drawn where its box is, but no lower than the floor that the box is sunk in. */
static SbVec feet_of(SbClient *client, const SbEntity *entity)
{
    SbVec at = entity->position, offset = entity->offset;
    SbVec feet = {at.x + offset.x, at.y + offset.y, at.z + offset.z};
    float highest = fminf(at.y, feet.y + entity->size.y);
    const SbCollider *solid;
    for (size_t i = 0; offset.y < 0 && (solid = sb_collider_at(client, i)); i++)
        if (solid->kind == SB_COLLIDER_SOLID && !solid->entity && solid->max.y <= highest &&
            covers((Bounds){solid->min, solid->max}, feet.x, feet.z, 0))
            feet.y = fmaxf(feet.y, solid->max.y);
    return feet;
}

static Bounds box_of(const SbEntity *entity, SbVec feet, const SbArt *look)
{
    SbVec size = entity->size;
    size.y -= feet.y - (entity->position.y + entity->offset.y); /* the part that is sunk */
    if (figure_is_upright(entity, look)) {
        Point shown = figure_size(entity, look);
        size = (SbVec){shown.x * BODY_SHARE, shown.y * (look ? look->anchor_y : 1), CUT_OUT_DEPTH};
    } else if (look->stance == SB_STANCE_FLAT ||
               (look->stance == SB_STANCE_UPRIGHT && look->size_y < 1)) {
        size.y = FLAT_HEIGHT;
    }
    if (entity->marks & SB_MARK_HELD) /* in front of its holder's star */
        feet.z -= 2 * CUT_OUT_DEPTH;
    return bounds_standing(feet, size);
}

/* The terrain that a gate or crate is a block of, or NULL. Bars would not show from their edge. */
static const char *terrain_of(const Shelf *shelf, const SbEntity *entity)
{
    if (entity->kind != SB_ENTITY_GATE && entity->kind != SB_ENTITY_CRATE)
        return NULL;
    if (entity->kind == SB_ENTITY_GATE && !*entity->look && entity->size.z > entity->size.x)
        return "wood";
    bool names_terrain = !shelf_find(shelf, SB_ART_LOOK, entity->look) &&
                         shelf_find(shelf, SB_ART_TERRAIN, entity->look);
    return names_terrain ? entity->look : NULL;
}

static Piece piece_of(const Shelf *shelf, const SbEntity *entity, int32_t inside)
{
    SbVec feet = feet_of(shelf->client, entity);
    const char *terrain = terrain_of(shelf, entity);
    if (terrain) {
        Bounds box = bounds_standing(feet, entity->size);
        Material material = material_find(shelf, terrain, box, false);
        return (Piece){.box = box,
                       .material = material,
                       .color = color_parse(entity->color, art_color(material.top))};
    }
    const SbArt *look = entity->kind == SB_ENTITY_DOOR && inside != OUTDOORS
                            ? shelf_find(shelf, SB_ART_LOOK, "doormat")
                            : choose_look(shelf, entity);
    return (Piece){.box = box_of(entity, feet, look),
                   .color = entity->kind == SB_ENTITY_PLAYER
                                ? player_color(entity)
                                : color_parse(entity->color, art_color(look)),
                   .entity = entity,
                   .look = look,
                   .feet = feet,
                   .sprite = sb_sprite(shelf->client, entity->id)};
}

static void add_entities(Layout *layout, const Shelf *shelf, const Camera *camera, int32_t inside)
{
    SbClient *client = shelf->client;
    const SbEntity *entity;
    for (size_t i = 0; (entity = sb_entity_at(client, i)); i++) {
        bool here = entity->inside == inside || entity->inside == EVERYWHERE ||
                    entity->kind == SB_ENTITY_DOOR;
        if (!choice_is_figure(entity->kind) || sb_is_platform(client, entity->id) ||
            entity->marks & SB_MARK_HIDDEN || !(here || entity->inside == OUTDOORS))
            continue;
        const SbSprite *sprite = sb_sprite(client, entity->id);
        if (entity->kind == SB_ENTITY_COMPANION && (!sprite || sprite->hidden))
            continue;
        Piece piece = piece_of(shelf, entity, inside);
        piece.dimmed = !here;
        if (piece.look || !piece.entity || entity->kind == SB_ENTITY_ITEM)
            add(layout, camera, piece);
    }
}

/* Cuts off the part of a solid that is under the surface of a pool. */
static Bounds above_pools(const Layout *layout, size_t entities, const Camera *camera, Bounds box)
{
    Bounds seen = box;
    if (!camera_crop(camera, &seen))
        return box;
    for (size_t i = 0; i < entities; i++) {
        const Piece *pool = &layout->pieces[i];
        float surface = pool->box.max.y;
        if (is_pool(pool) && lies_within(seen, pool->box, 0) && box.max.y > surface)
            box.min.y = fmaxf(box.min.y, surface);
    }
    return box;
}

/* An interior has no shape of its own, so the smallest floor under the viewer stands for it. */
static Bounds find_room(SbClient *client, SbVec at)
{
    const float least_width = 3;
    Bounds room = bounds_standing(at, (SbVec){16, 0, 16});
    const SbCollider *solid;
    float smallest = INFINITY;
    for (size_t i = 0; (solid = sb_collider_at(client, i)); i++) {
        Bounds box = {solid->min, solid->max};
        float wide = box.max.x - box.min.x, deep = box.max.z - box.min.z;
        if (solid->kind == SB_COLLIDER_SOLID && covers(box, at.x, at.z, 0.5f) &&
            box.max.y <= at.y + FOOTING && fminf(wide, deep) >= least_width &&
            wide * deep < smallest) {
            smallest = wide * deep;
            room = box;
        }
    }
    return room;
}

static bool is_drawn(SbClient *client, const SbCollider *solid, int32_t inside)
{
    if (solid->kind != SB_COLLIDER_SOLID ||
        (solid->inside != EVERYWHERE && solid->inside != inside))
        return false;
    if (!solid->entity)
        return true;
    const SbEntity *owner = sb_find_entity(client, solid->entity);
    return owner && (!choice_is_figure(owner->kind) || sb_is_platform(client, owner->id));
}

static void add_solids(Layout *layout, const Shelf *shelf, const Camera *camera, int32_t inside)
{
    SbClient *client = shelf->client;
    size_t entities = layout->count;
    const SbSelf *self = sb_self(client);
    Bounds room = find_room(client, self ? self->position : camera->focus);
    const SbCollider *solid;
    for (size_t i = 0; (solid = sb_collider_at(client, i)); i++) {
        if (!is_drawn(client, solid, inside) || strcmp(solid->look, "none") == 0)
            continue;
        Bounds box = {solid->min, solid->max}, seen = box;
        if (!camera_crop(camera, &seen))
            continue;
        Material material =
            material_find(shelf, solid->look, box, sb_collider_ramp(client, i) != 0);
        const SbArt *art = material.form == FORM_CUTOUT ? material.side : material.top;
        add(layout, camera,
            (Piece){.box = above_pools(layout, entities, camera, box),
                    .color = color_parse(solid->color, art_color(art)),
                    .material = material,
                    .dimmed = inside != OUTDOORS && solid->inside != inside &&
                              !lies_within(box, room, WALL)});
    }
}

static float ground_under(const Layout *layout, SbVec feet)
{
    float highest = -INFINITY;
    for (size_t i = 0; i < layout->count; i++) {
        const Piece *piece = &layout->pieces[i];
        if (piece_is_ground(piece) && piece->box.max.y <= feet.y + FOOTING &&
            covers(piece->box, feet.x, feet.z, 0.3f))
            highest = fmaxf(highest, piece->box.max.y);
    }
    return highest;
}

/* Tiles stand in for solids, which are then no pieces. */
static float solid_under(SbClient *client, SbVec feet)
{
    float highest = -INFINITY;
    const SbCollider *solid;
    for (size_t i = 0; (solid = sb_collider_at(client, i)); i++)
        if (solid->kind == SB_COLLIDER_SOLID && solid->max.y <= feet.y + FOOTING &&
            covers((Bounds){solid->min, solid->max}, feet.x, feet.z, 0.3f))
            highest = fmaxf(highest, solid->max.y);
    return highest;
}

static int hindmost_first(const void *first, const void *second)
{
    const Piece *a = first, *b = second;
    if (piece_depth(a) != piece_depth(b))
        return piece_depth(a) > piece_depth(b) ? -1 : 1;
    int32_t a_id = a->entity ? a->entity->id : 0, b_id = b->entity ? b->entity->id : 0;
    return (a_id < b_id) - (a_id > b_id);
}

/* Lists all that is behind a piece, then the piece. A ring of three is broken where it closes. */
static void order_piece(Layout *layout, size_t index, SbVec eye, size_t *listed)
{
    Piece *piece = &layout->pieces[index];
    piece->ordered = true;
    for (size_t i = 0; i < layout->count; i++) {
        const Piece *other = &layout->pieces[i];
        if (!other->ordered && frames_overlap(other->frame, piece->frame) &&
            depth_is_behind(other->box, piece->box, eye))
            order_piece(layout, i, eye, listed);
    }
    layout->order[(*listed)++] = index;
}

void layout_build(Layout *layout, const Shelf *shelf, const Camera *camera, int32_t inside)
{
    layout->count = 0;
    add_entities(layout, shelf, camera, inside);
    add_solids(layout, shelf, camera, inside);
    if (camera->overhead && layout->count > 1) /* so that standing tiles can go between them */
        qsort(layout->pieces, layout->count, sizeof(Piece), hindmost_first);
    size_t listed = 0;
    for (size_t i = 0; i < layout->count; i++) {
        Piece *piece = &layout->pieces[i];
        if (piece_is_upright(piece))
            piece->ground = camera->overhead ? solid_under(shelf->client, piece->feet)
                                             : ground_under(layout, piece->feet);
        if (!piece->ordered)
            order_piece(layout, i, camera_eye(camera), &listed);
    }
}

void layout_free(Layout *layout)
{
    free(layout->pieces);
    free(layout->order);
}
