#include "client-sample/play/scene/pointers.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

#define PING_COLOR color_rgb(0x2fe0ff)
#define PARTNER_COLOR color_rgb(0xffe9a8)
#define OUTLINE color_rgb(0x232038)

static const float PING_SECONDS = 6, MARGIN = 56;

void pointers_react(Pointers *pointers, const SbClient *client, const SbEvent *event)
{
    const SbMap *map = sb_map(client);
    if (event->type == SB_EVENT_MAP)
        *pointers = (Pointers){0};
    if (event->type != SB_EVENT_PING || !map || strcmp(event->code, map->id) != 0)
        return;
    Ping *ping = &pointers->pings[pointers->next++ % MAX_PINGS];
    *ping = (Ping){.spot = event->position, .seconds_left = PING_SECONDS};
    snprintf(ping->player, sizeof ping->player, "%s", event->player);
}

static bool is_in_view(const Camera *camera, Point at)
{
    return at.x >= 0 && at.x <= camera->width && at.y >= 0 && at.y <= camera->height;
}

/* A name with an arrow at the edge of the screen, on the way to `far`. */
static void draw_at_edge(Canvas *canvas, const Camera *camera, Point far, const char *name,
                         Color color)
{
    Point middle = {camera->width / 2, camera->height / 2};
    Point way = {far.x - middle.x, far.y - middle.y};
    float excess = fmaxf(fabsf(way.x) / (middle.x - MARGIN), fabsf(way.y) / (middle.y - MARGIN));
    Point at = {middle.x + way.x / excess, middle.y + way.y / excess};
    float length = hypotf(way.x, way.y), x = way.x / length * 9, y = way.y / length * 9;
    canvas_circle(canvas, at, 13, OUTLINE);
    canvas_triangle(canvas, (Point){at.x + x, at.y + y},
                    (Point){at.x - (x + y) * 0.6f, at.y + (x - y) * 0.6f},
                    (Point){at.x + (y - x) * 0.6f, at.y - (x + y) * 0.6f}, color);
    canvas_text(canvas, (Point){at.x, at.y - 24}, name,
                (TextStyle){13, color, TEXT_CENTRE, OUTLINE});
}

static void draw_ping(Canvas *canvas, const Camera *camera, const Ping *ping)
{
    Point at = camera_project(camera, ping->spot);
    if (!is_in_view(camera, at)) {
        draw_at_edge(canvas, camera, at, ping->player, PING_COLOR);
        return;
    }
    float scale = camera_scale(camera, ping->spot.z);
    float radius = scale * (1.4f - fmodf(ping->seconds_left, 1));
    float tip = at.y - scale * 3.2f;
    canvas_ring(canvas, at, radius, radius * 0.55f, 3, PING_COLOR);
    canvas_triangle(canvas, (Point){at.x, tip}, (Point){at.x - 10, tip - 16},
                    (Point){at.x + 10, tip - 16}, PING_COLOR);
    canvas_text(canvas, (Point){at.x, tip - 28}, ping->player,
                (TextStyle){13, PING_COLOR, TEXT_CENTRE, OUTLINE});
}

void pointers_draw(Pointers *pointers, Canvas *canvas, const Camera *camera, const SbClient *client,
                   float seconds)
{
    const SbMember *member;
    for (size_t i = 0; (member = sb_member_at(client, i)); i++) {
        const SbEntity *partner = member->own ? NULL : sb_find_entity(client, member->entity);
        Point at = partner ? camera_project(camera, partner->position) : (Point){0};
        if (!is_in_view(camera, at))
            draw_at_edge(canvas, camera, at, member->player, PARTNER_COLOR);
    }
    for (Ping *ping = pointers->pings; ping < pointers->pings + MAX_PINGS; ping++) {
        if (ping->seconds_left > 0)
            draw_ping(canvas, camera, ping);
        ping->seconds_left = fmaxf(ping->seconds_left - seconds, 0);
    }
}
