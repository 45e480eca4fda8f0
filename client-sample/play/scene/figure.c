#include "client-sample/play/scene/figure.h"

#include "client-sample/play/art/choice.h"
#include "client-sample/play/scene/terrain/face.h"

#include <math.h>
#include <string.h>

static const float ICON_SIZE = 1.3f, BED_PITCH = 0.8f;

Color player_color(const SbEntity *player)
{
    static const uint32_t SEATS[] = {0xffc933, 0xf0564e, 0x3fc4a8, 0xb79af0,
                                     0xff9548, 0x62aef5, 0xf78fc0, 0xa8d84a};
    return color_parse(player->color,
                       color_rgb(SEATS[((uint32_t)player->id - 1) % COUNT_OF(SEATS)]));
}

bool figure_is_upright(const SbEntity *entity, const SbArt *look)
{
    return !look || (look->stance == SB_STANCE_UPRIGHT && entity->kind != SB_ENTITY_HAZARD);
}

/* Without a size of its own, a picture is as high as the box and keeps its shape. */
static Point size_at_height(const SbArt *look, float height)
{
    if (look->size_x > 0 && look->size_y > 0)
        return (Point){look->size_x, look->size_y};
    return (Point){height * (float)look->frame_width / fmaxf((float)look->frame_height, 1), height};
}

Point figure_size(const SbEntity *entity, const SbArt *look)
{
    if (!look)
        return (Point){1.1f, 1.1f};
    return size_at_height(look, entity->size.y > 0 ? entity->size.y : 1);
}

static const SbArt *find_look(Pen pen, const char *name)
{
    return shelf_find(pictures_shelf(pen.pictures), SB_ART_LOOK, name);
}

void figure_draw_extra(Pen pen, const char *name, Color color, float time)
{
    const SbArt *look = find_look(pen, name);
    if (look)
        pen_cutout(pen, look, pose_frame(look, "idle", time, 0), color.a ? color : art_color(look),
                   size_at_height(look, 1));
}

static Color color_of(Goods goods, const SbArt *art)
{
    if (goods.material.a)
        return goods.material;
    return color_parse(goods.item ? goods.item->color : "", art_color(art));
}

void figure_draw_icon(Pen pen, Goods goods, float angle, float time)
{
    const SbArt *icon = choose_icon(pictures_shelf(pen.pictures), goods.item);
    if (!icon)
        return;
    float longest = fmaxf((float)icon->frame_width, (float)icon->frame_height);
    float wide = ICON_SIZE * (float)icon->frame_width / longest;
    float high = ICON_SIZE * (float)icon->frame_height / longest;
    Picture picture = pictures_frame(pen.pictures, icon, pose_frame(icon, "idle", time, 0),
                                     color_of(goods, icon), high * fabsf(pen.scale_y));
    pen_picture(pen, picture, (Rect){-wide / 2, -high / 2, wide, high}, angle);
}

static void draw_posed(const Figure *figure, Pen pen, const SbArt *look, Color color)
{
    Still still = pose_entity(look, figure->entity, figure->moment);
    pen_cutout(pen_scaled(pen, still.mirrored != look->mirrored ? -1 : 1, 1), look, still.frame,
               color, figure_size(figure->entity, look));
}

/* The pack's clothes fit only its own players. */
static void draw_clothes(const Figure *figure)
{
    static const Slot LAYERS[] = {SLOT_LEGGINGS, SLOT_SHOES, SLOT_TORSO};
    const Shelf *shelf = pictures_shelf(figure->pen.pictures);
    if (strncmp(figure->look->name, "player", strlen("player")) != 0)
        return;
    for (size_t i = 0; i < COUNT_OF(LAYERS); i++) {
        Goods goods = figure->worn[LAYERS[i]];
        const SbArt *layer =
            goods.item ? shelf_find_variant(shelf, SB_ART_LOOK, "worn", SLOT_NAMES[LAYERS[i]])
                       : NULL;
        if (layer)
            draw_posed(figure, figure->pen, layer, color_of(goods, layer));
    }
}

static void draw_held(const Figure *figure)
{
    const float at_rest = 1.05f, raised = 1.9f, lowered = -0.5f, as_drawn = 0.9f, grip = 0.36f;
    Pen pen = pen_scaled(figure->pen, pose_faces_left(figure->entity) ? -1 : 1, 1);
    Goods weapon = figure->worn[SLOT_WEAPON], off_hand = figure->worn[SLOT_OFF_HAND];
    if (off_hand.item)
        figure_draw_icon(pen_scaled(pen_moved(pen, -0.46f, 0.62f), 0.72f, 0.72f), off_hand, 0, 0);
    if (!weapon.item)
        return;
    float swung = fminf(figure->moment.since_swing / SWING_SECONDS, 1);
    if (strcmp(weapon.item->item_class, "bow") == 0) {
        figure_draw_icon(pen_moved(pen, 0.7f - 0.2f * swung, 0.7f), weapon, as_drawn - TURN / 4, 0);
        return;
    }
    float angle = swung < 1 ? raised + (lowered - raised) * swung * (2 - swung) : at_rest;
    figure_draw_icon(pen_moved(pen, 0.5f + grip * cosf(angle), 0.6f + grip * sinf(angle)), weapon,
                     as_drawn - angle, 0);
}

static void draw_player(const Figure *figure)
{
    bool shows_prize = figure->entity->pose == SB_POSE_ITEM_GET;
    Pen above = pen_moved(figure->pen, 0, 2.85f);
    if (shows_prize)
        figure_draw_extra(above, "prize", figure->backing, figure->moment.time);
    if (shows_prize && figure->item)
        figure_draw_icon(above, (Goods){.item = figure->item}, 0, figure->moment.time);
    draw_posed(figure, figure->pen, figure->look, figure->color);
    draw_clothes(figure);
    if (!shows_prize)
        draw_held(figure);
}

static void draw_companion(const Figure *figure)
{
    const SbSprite *sprite = figure->sprite;
    SbArt sheet = *figure->look;
    bool uncut = sheet.frame_width == sheet.width && sheet.frame_height == sheet.height;
    if (uncut && sprite->width > 0 && sprite->height > 0 && sheet.width % sprite->width == 0 &&
        sheet.height % sprite->height == 0 && strcmp(sheet.name, sprite->sheet) == 0) {
        sheet.frame_width = sprite->width;
        sheet.frame_height = sprite->height;
    }
    Point size = figure_size(figure->entity, &sheet);
    Pen pen = pen_scaled(figure->pen, sprite->flip_x ? -1 : 1, 1);
    if (sprite->flip_y)
        pen = pen_scaled(pen_moved(pen, 0, size.y * (2 * sheet.anchor_y - 1)), 1, -1);
    pen_cutout(pen, &sheet, sprite->frame, figure->color, size);
}

static void draw_item(const Figure *figure)
{
    uint32_t marks = figure->entity->marks;
    float time = figure->moment.time + (float)((uint32_t)figure->entity->id % 64) * 0.7f;
    float bob = marks & (SB_MARK_HELD | SB_MARK_TRAPPED) ? 0 : 0.06f * sinf(time * 3);
    Goods goods = {figure->item, color_parse(figure->entity->color, (Color){0})};
    figure_draw_icon(pen_moved(figure->pen, 0, 0.6f + bob), goods, 0, time);
}

/* Thorns or flames in staggered rows, the far ones first. */
static void draw_bed(const Figure *figure)
{
    Bounds box = figure->box;
    Figure plant = *figure;
    for (int row = (int)floorf(box.max.z / BED_PITCH); (float)(row + 1) * BED_PITCH > box.min.z;
         row--) {
        for (int i = (int)floorf(box.min.x / BED_PITCH) - 1; (float)i * BED_PITCH < box.max.x;
             i++) {
            float luck = scatter((float)i, (float)row, 0);
            SbVec at = {((float)i + (row % 2 ? 0.7f : 0.2f) + 0.2f * luck) * BED_PITCH, box.min.y,
                        ((float)row + 0.3f + 0.4f * luck) * BED_PITCH};
            if (at.x < box.min.x || at.x > box.max.x || at.z < box.min.z || at.z > box.max.z)
                continue;
            plant.moment.time = figure->moment.time + luck;
            draw_posed(&plant, pen_at(figure->pen.pictures, figure->camera, at, figure->pen.tint),
                       figure->look, figure->color);
        }
    }
}

static Cover cover_of(const Figure *figure)
{
    const SbArt *look = figure->look;
    return (Cover){.art = look,
                   .frame = pose_entity(look, figure->entity, figure->moment).frame,
                   .color = figure->color,
                   .tile = {look->size_x, look->size_y},
                   .whole = figure->whole};
}

/* Its picture lies on the way up to it, and points across its narrow way, away from the viewer. */
static void draw_exit(const Figure *figure)
{
    const float length = 2.3f, breadth = 1.5f, lead = 0.6f;
    SbVec at = figure->entity->position, size = figure->entity->size, focus = figure->camera->focus;
    bool along_x = size.x <= size.z, backwards = along_x ? at.x < focus.x : at.z < focus.z;
    *(along_x ? &at.x : &at.z) += backwards ? lead : -lead;
    at.y = figure->box.min.y;
    Cover cover = cover_of(figure);
    cover.whole =
        bounds_standing(at, along_x ? (SbVec){length, 0, breadth} : (SbVec){breadth, 0, length});
    cover.quarter_turns = (along_x ? 0 : 1) + (backwards ? 2 : 0);
    Face floor = face_top(figure->pen.pictures, figure->camera, cover.whole, figure->pen.tint);
    face_cover(&floor, cover);
}

static void draw_faces(const Figure *figure)
{
    const SbArt *look = figure->look;
    Cover cover = cover_of(figure);
    Face faces[FACE_SIDES];
    size_t count =
        faces_in_sight(figure->pen.pictures, figure->camera, figure->box, figure->pen.tint, faces);
    for (Face *face = faces; face < faces + count; face++) {
        if (face->side == FACE_TOP)
            cover.frame = pose_frame(look, "top", figure->moment.time, cover.frame);
        if (face->side == FACE_FRONT && look->stance == SB_STANCE_BOX)
            face->tint = figure->pen.tint; /* its picture is lit as a cut-out is */
        if (face->side == FACE_TOP || look->stance != SB_STANCE_FLAT)
            face_cover(face, cover);
    }
}

void figure_draw(const Figure *figure)
{
    SbEntityKind kind = figure->entity->kind;
    if (kind == SB_ENTITY_ITEM && figure->entity->marks & SB_MARK_BLINKING &&
        fmodf(figure->moment.time, 0.2f) < 0.1f)
        return;
    if (!figure->look)
        draw_item(figure);
    else if (figure->look->stance == SB_STANCE_FLAT && kind == SB_ENTITY_EXIT)
        draw_exit(figure);
    else if (figure->look->stance != SB_STANCE_UPRIGHT)
        draw_faces(figure);
    else if (kind == SB_ENTITY_HAZARD)
        draw_bed(figure);
    else if (kind == SB_ENTITY_PLAYER)
        draw_player(figure);
    else if (figure->sprite)
        draw_companion(figure);
    else
        draw_posed(figure, figure->pen, figure->look, figure->color);
}
