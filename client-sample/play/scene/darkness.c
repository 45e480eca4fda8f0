#include "client-sample/play/scene/darkness.h"

#include <math.h>
#include <string.h>

enum { WHOLE_MAP = -1 };

/* A few flat shades in runs of cells look drawn by hand, and are cheap without a GPU. */
enum { MAX_LAMPS = 48, SHADES = 7, CELL = 3 };
static const float SQUASH = 0.8f, BLACKEST = 0.86f, FADE_SECONDS = 0.4f;

typedef struct Lamp {
    Point at;
    float radius, strength;
} Lamp;

typedef struct Lamps {
    Lamp items[MAX_LAMPS];
    size_t count;
} Lamps;

void darkness_react(Darkness *darkness, const SbEvent *event)
{
    if (event->type == SB_EVENT_MAP)
        darkness->has_actors = darkness->switched_off = false;
    if (event->type == SB_EVENT_CUE && event->value == WHOLE_MAP &&
        strcmp(event->code, "lights") == 0)
        darkness->switched_off = strcmp(event->text, "off") == 0;
}

void darkness_update(Darkness *darkness, const SbClient *client, float seconds)
{
    const SbEntity *entity;
    bool blackout = sb_blackout(client);
    for (size_t i = 0; !darkness->has_actors && (entity = sb_entity_at(client, i)); i++)
        darkness->has_actors = entity->kind == SB_ENTITY_ACTOR;
    bool dark = darkness->switched_off || (blackout && darkness->has_actors);
    float change = (dark ? seconds : -seconds) / FADE_SECONDS;
    darkness->depth = fminf(fmaxf(darkness->depth + change, 0), 1);
}

/* In world units, and not yet placed. Its radius is 0 if the piece gives no light. */
static Lamp lamp_of(const Piece *piece)
{
    static const struct {
        const char *look;
        float radius, strength;
    } GLOWING[] = {{"firefly", 6, 1.3f}, {"candle", 3.6f, 1.3f}, {"temp_fire", 3.6f, 1.3f},
                   {"wisp", 2, 0.7f},    {"ghost", 2, 0.7f},     {"butler", 2, 0.7f}};
    if (!piece->look || piece->dimmed || piece->entity->marks & SB_MARK_INERT)
        return (Lamp){0};
    if (piece->entity->kind == SB_ENTITY_PLAYER)
        return (Lamp){.radius = 4.2f, .strength = 1.3f};
    for (size_t i = 0; i < COUNT_OF(GLOWING); i++)
        if (strcmp(piece->look->name, GLOWING[i].look) == 0)
            return (Lamp){.radius = GLOWING[i].radius, .strength = GLOWING[i].strength};
    return (Lamp){0};
}

static Lamps find_lamps(const Camera *camera, const Layout *layout, float time)
{
    Lamps lamps = {0};
    for (size_t i = 0; i < layout->count && lamps.count < MAX_LAMPS; i++) {
        const Piece *piece = &layout->pieces[i];
        Lamp lamp = lamp_of(piece);
        if (lamp.radius == 0)
            continue;
        SbVec middle = piece->feet;
        middle.y += (piece->whole.max.y - piece->whole.min.y) / 2;
        lamp.at = camera_project(camera, middle);
        lamp.radius *= camera_scale(camera, middle.z) *
                       (1 + 0.02f * sinf(time * 5 + (float)piece->entity->id));
        lamps.items[lamps.count++] = lamp;
    }
    return lamps;
}

static Lamps lamps_reaching(const Lamps *all, float y)
{
    Lamps near = {0};
    for (const Lamp *lamp = all->items; lamp < all->items + all->count; lamp++)
        if (fabsf(y - lamp->at.y) < lamp->radius * SQUASH)
            near.items[near.count++] = *lamp;
    return near;
}

/* From 0 in full light to SHADES. */
static int shade_at(const Lamps *lamps, float x, float y)
{
    float light = 0;
    for (const Lamp *lamp = lamps->items; lamp < lamps->items + lamps->count; lamp++) {
        float across = (x - lamp->at.x) / lamp->radius;
        float down = (y - lamp->at.y) / (lamp->radius * SQUASH);
        float left = 1 - across * across - down * down;
        if (left > 0)
            light += left * left * lamp->strength;
    }
    return light >= 1 ? 0 : (int)((1 - light) * SHADES + 0.5f);
}

static void draw_row(Canvas *canvas, const Lamps *lamps, float y, const Color *shades)
{
    int cells = (int)(canvas_width(canvas) / CELL) + 1, start = 0, shade = shade_at(lamps, 0, y);
    for (int cell = 1; cell <= cells; cell++) {
        int next = cell < cells ? shade_at(lamps, (float)(cell * CELL), y) : -1;
        if (next == shade)
            continue;
        canvas_rect(canvas, (Rect){(float)(start * CELL), y, (float)((cell - start) * CELL), CELL},
                    shades[shade]);
        start = cell;
        shade = next;
    }
}

void darkness_draw(const Darkness *darkness, Canvas *canvas, const Camera *camera,
                   const Layout *layout, float time)
{
    if (darkness->depth <= 0)
        return;
    Color shades[SHADES + 1];
    for (int i = 0; i <= SHADES; i++) {
        float share = (float)i / SHADES;
        shades[i] = color_fade(color_mix(color_rgb(0xffb85c), color_rgb(0x0c0a22), cbrtf(share)),
                               darkness->depth * (0.1f + (BLACKEST - 0.1f) * share));
    }
    Lamps lamps = find_lamps(camera, layout, time);
    for (int row = 0; (float)(row * CELL) < camera->height; row++) {
        Lamps near = lamps_reaching(&lamps, (float)(row * CELL));
        draw_row(canvas, &near, (float)(row * CELL), shades);
    }
}
