/* A map from above, as SVG: its ground by height, where the search went, the route, what was missed
 * and the traps. North, which is +z, is up. */
#include <math.h>

#include "server/content/entities/door.h"
#include "server/content/entities/hazard.h"
#include "server/content/entities/item.h"
#include "server/content/entities/speaker.h"
#include "server/prove/report/deeds.h"
#include "server/prove/report/report.h"

enum {
    /* In pixels. */
    WIDTH = 960,
    TALLEST = 960,
    MARGIN = 40,
    HEADING = 76,
    SURROUNDINGS = 24 * UNIT, /* how much ground is shown beyond all that is on it */
    MOST_LABELS = 60,         /* of one sort; past that, names are left to tooltips */
};

static const char STYLE[] =
    "<style>text{font:12px sans-serif;fill:#1d2330;text-anchor:middle;paint-order:stroke;"
    "stroke:#fff;stroke-width:3px;stroke-linejoin:round}.key{text-anchor:start}"
    ".title{font-size:20px;font-weight:bold;text-anchor:start}"
    ".solid{stroke:#0003;stroke-width:.5}.went{fill:#2fa866;opacity:.3}"
    ".route{fill:none;stroke:#1f5fd6;stroke-width:2;stroke-linejoin:round}"
    ".step{fill:#1f5fd6;stroke:#fff}.number{font-size:10px;fill:#fff;stroke:none}"
    ".thing{fill:#fff;stroke:#1d2330}.hazard{fill:#8a4fc7;opacity:.55}.water{fill:#58b6e8;opacity:."
    "6}"
    ".gate{fill:#7a4a1e}.exit{fill:#ffe14d;stroke:#1d2330}"
    ".missed{fill:#ff9d1c;stroke:#1d2330}.trap{fill:#d6212f;stroke:#fff}</style>\n";

typedef struct Canvas {
    TextBuffer *out;
    const Report *report;
    const MapDef *map;
    const MapCoverage *coverage;
    Box view;
    double scale, left;
    Arena scratch;
} Canvas;

static double x_of(const Canvas *canvas, int32_t x)
{
    return canvas->left + ((double)x - canvas->view.min.x) * canvas->scale;
}

static double y_of(const Canvas *canvas, int32_t z)
{
    return HEADING + MARGIN / 2.0 + ((double)canvas->view.max.z - z) * canvas->scale;
}

static void append_escaped(TextBuffer *out, const char *text)
{
    TextBuffer printable = {0};
    text_append_printable(&printable, text);
    for (size_t at = 0, size; at < printable.count; at += size ? size : 1) {
        uint32_t character = 0;
        size = text_decode(printable.items + at, printable.count - at, &character);
        if (character == '<' || character == '>' || character == '&')
            text_append_format(out, "&#%u;", character);
        else if (character != 0xFFFE && character != 0xFFFF) /* which XML forbids */
            text_append_slice(out, printable.items + at, size);
    }
    ARRAY_FREE(printable);
}

static void draw_text(TextBuffer *out, const char *style, double x, double y, const char *text)
{
    text_append_format(out, "<text class=\"%s\" x=\"%.1f\" y=\"%.1f\">", style, x, y);
    append_escaped(out, text);
    text_append(out, "</text>\n");
}

static void draw_dot(TextBuffer *out, const char *style, double x, double y, int radius,
                     const char *tooltip)
{
    text_append_format(out, "<circle class=\"%s\" cx=\"%.1f\" cy=\"%.1f\" r=\"%d\"><title>", style,
                       x, y, radius);
    append_escaped(out, tooltip);
    text_append(out, "</title></circle>\n");
}

static void draw_label(const Canvas *canvas, Vec3 at, const char *text)
{
    draw_text(canvas->out, "label", x_of(canvas, at.x), y_of(canvas, at.z) - 11, text);
}

static void draw_numbered(Canvas *canvas, const char *style, Vec3 at, int radius, size_t number,
                          const char *tooltip)
{
    double x = x_of(canvas, at.x), y = y_of(canvas, at.z);
    draw_dot(canvas->out, style, x, y, radius, tooltip);
    draw_text(canvas->out, "number", x, y + 3.5, arena_format(&canvas->scratch, "%zu", number));
}

/* Draws as much of it as is in view. `extra` is more attributes. */
static void draw_box(const Canvas *canvas, const char *style, Box box, const char *extra)
{
    const Box *view = &canvas->view;
    double left = x_of(canvas, clamp_int(box.min.x, view->min.x, view->max.x));
    double right = x_of(canvas, clamp_int(box.max.x, view->min.x, view->max.x));
    double top = y_of(canvas, clamp_int(box.max.z, view->min.z, view->max.z));
    double bottom = y_of(canvas, clamp_int(box.min.z, view->min.z, view->max.z));
    if (right > left && bottom > top)
        text_append_format(canvas->out,
                           "<rect class=\"%s\" x=\"%.1f\" y=\"%.1f\" width=\"%.1f\" "
                           "height=\"%.1f\"%s/>\n",
                           style, left, top, right - left, bottom - top, extra);
}

static void extend(Box *box, Vec3 point)
{
    box->min.x = point.x < box->min.x ? point.x : box->min.x;
    box->min.z = point.z < box->min.z ? point.z : box->min.z;
    box->max.x = point.x > box->max.x ? point.x : box->max.x;
    box->max.z = point.z > box->max.z ? point.z : box->max.z;
}

static bool is_ground(const Collider *collider)
{
    return collider->kind == COLLIDER_SOLID || collider->kind == COLLIDER_MOVING;
}

static Vec3 near_to(Box box, Vec3 point)
{
    return (Vec3){clamp_int(point.x, box.min.x - SURROUNDINGS, box.max.x + SURROUNDINGS), 0,
                  clamp_int(point.z, box.min.z - SURROUNDINGS, box.max.z + SURROUNDINGS)};
}

/* A vast floor is cropped, so that what is on it can be made out. */
static void choose_view(Canvas *canvas)
{
    const MapDef *map = canvas->map;
    Vec3 first = map->entities.count ? map->entities.items[0].position : map->start;
    Box busy = {first, first};
    ARRAY_EACH (const EntityDef, def, map->entities)
        extend(&busy, def->position);
    ARRAY_EACH (const Vec3, place, canvas->coverage->places)
        extend(&busy, *place);
    Box view = {vec_sub(busy.min, (Vec3){UNIT, 0, UNIT}), vec_add(busy.max, (Vec3){UNIT, 0, UNIT})};
    for (size_t i = 0; i < map->terrain.count; i++) {
        const Collider *collider = &map->terrain.colliders[i];
        if (is_ground(collider)) {
            extend(&view, near_to(busy, collider->box.min));
            extend(&view, near_to(busy, collider->box.max));
        }
    }
    double across = (double)view.max.x - view.min.x, down = (double)view.max.z - view.min.z;
    canvas->view = view;
    canvas->scale = fmin((WIDTH - 2 * MARGIN) / across, TALLEST / down);
    canvas->left = (WIDTH - across * canvas->scale) / 2;
}

static int by_top(const void *a, const void *b)
{
    const Collider *first = *(const Collider *const *)a, *second = *(const Collider *const *)b;
    if (first->box.max.y != second->box.max.y)
        return first->box.max.y < second->box.max.y ? -1 : 1;
    return (first > second) - (first < second);
}

/* Each height that the map has is a shade darker, so that a ledge shows beside the tallest wall. */
static void draw_ground(Canvas *canvas)
{
    const Terrain *terrain = &canvas->map->terrain;
    const Collider **solids = ARENA_ARRAY(&canvas->scratch, const Collider *, terrain->count);
    size_t count = 0;
    for (size_t i = 0; i < terrain->count; i++)
        if (is_ground(&terrain->colliders[i]))
            solids[count++] = &terrain->colliders[i];
    qsort((void *)solids, count, sizeof *solids, by_top);
    size_t steps = 0;
    for (size_t i = 1; i < count; i++)
        steps += solids[i]->box.max.y > solids[i - 1]->box.max.y;
    for (size_t i = 0, step = 0; i < count; i++) {
        step += i > 0 && solids[i]->box.max.y > solids[i - 1]->box.max.y;
        int shade = 236 - (int)(116 * step / (steps > 2 ? steps : 2));
        draw_box(canvas, "solid", solids[i]->box,
                 arena_format(&canvas->scratch, " fill=\"#%02x%02x%02x\"", shade, shade - 3,
                              shade - 10));
    }
}

static int by_row(const void *a, const void *b)
{
    const Vec3 *first = a, *second = b;
    if (first->z != second->z)
        return first->z < second->z ? -1 : 1;
    return (first->x > second->x) - (first->x < second->x);
}

/* Jumps and falls pass over the void, where green would look like floor. */
static void clip_to_ground(const Canvas *canvas)
{
    const Terrain *terrain = &canvas->map->terrain;
    text_append(canvas->out, "<clipPath id=\"ground\">\n");
    for (size_t i = 0; i < terrain->count; i++)
        if (is_ground(&terrain->colliders[i]))
            draw_box(canvas, "floor", terrain->colliders[i].box, "");
    text_append(canvas->out, "</clipPath>\n");
}

/* One path, of a rectangle for each run of squares in a row. */
static void draw_places(Canvas *canvas)
{
    size_t count = canvas->coverage->places.count;
    Vec3 *squares = ARENA_ARRAY(&canvas->scratch, Vec3, count);
    for (size_t i = 0; i < count; i++) {
        Vec3 place = canvas->coverage->places.items[i];
        squares[i].x = (int32_t)floor((double)place.x / PLACE_GRAIN) * PLACE_GRAIN;
        squares[i].z = (int32_t)floor((double)place.z / PLACE_GRAIN) * PLACE_GRAIN;
    }
    qsort(squares, count, sizeof *squares, by_row);
    text_append(canvas->out, "<path class=\"went\" clip-path=\"url(#ground)\" d=\"");
    for (size_t first = 0, last; first < count; first = last + 1) {
        for (last = first; last + 1 < count && squares[last + 1].z == squares[first].z &&
                           squares[last + 1].x <= squares[last].x + PLACE_GRAIN;)
            last++;
        double left = x_of(canvas, squares[first].x);
        text_append_format(canvas->out, "M%.1f %.1fH%.1fV%.1fH%.1fz", left,
                           y_of(canvas, squares[first].z),
                           x_of(canvas, squares[last].x + PLACE_GRAIN),
                           y_of(canvas, squares[first].z + PLACE_GRAIN), left);
    }
    text_append(canvas->out, "\"/>\n");
}

/* The style of an entity that is drawn as its box, or NULL. */
static const char *area_style(const EntityDef *def)
{
    return as_hazard(def)                 ? "hazard"
           : def->type == &WATER_READER   ? "water"
           : def->type == &GATE_READER    ? "gate"
           : as_exit(def) || as_door(def) ? "exit"
                                          : NULL;
}

static void draw_areas(const Canvas *canvas)
{
    ARRAY_EACH (const EntityDef, def, canvas->map->entities)
        if (area_style(def))
            draw_box(canvas, area_style(def), def->box, "");
}

static void draw_things(Canvas *canvas)
{
    size_t labels = 0;
    ARRAY_EACH (const EntityDef, def, canvas->map->entities) {
        const char *title = entity_title(def, &canvas->scratch);
        if (!area_style(def) && !as_zone(def))
            draw_dot(canvas->out, "thing", x_of(canvas, def->position.x),
                     y_of(canvas, def->position.z), 3, title);
        if (as_exit(def))
            title = arena_format(&canvas->scratch, "to %s", as_exit(def)->map->id);
        if ((as_npc(def) || as_exit(def)) && labels++ < MOST_LABELS)
            draw_label(canvas, def->position, title);
    }
}

static void draw_route(Canvas *canvas)
{
    const Story *story = &canvas->report->story;
    for (int seat = 0; seat < MAX_SEATS && story->trails[seat].count > 0; seat++) {
        text_append_format(canvas->out, "<path class=\"route\"%s d=\"",
                           seat > 0 ? " stroke-dasharray=\"6 4\"" : "");
        ARRAY_EACH (const Footprint, print, story->trails[seat])
            if (print->spot.map == canvas->map)
                text_append_format(canvas->out, "%c%.1f %.1f", print->follows ? 'L' : 'M',
                                   x_of(canvas, print->spot.position.x),
                                   y_of(canvas, print->spot.position.z));
        text_append(canvas->out, "\"/>\n");
    }
}

static void draw_findings(Canvas *canvas)
{
    const Report *report = canvas->report;
    for (size_t i = 0; i < report->story.steps.count; i++) {
        const StoryStep *step = &report->story.steps.items[i];
        if (step->spot.map == canvas->map)
            draw_numbered(canvas, "step", step->spot.position, 8, i + 1, step->text);
    }
    size_t labels = 0;
    ARRAY_EACH (const Miss, miss, report->unreached.misses) {
        if (miss->spot.map != canvas->map || !miss_has_position(miss))
            continue;
        Vec3 at = miss->spot.position;
        draw_dot(canvas->out, "missed", x_of(canvas, at.x), y_of(canvas, at.z), 6, miss->name);
        if (labels++ < MOST_LABELS)
            draw_label(canvas, at, miss->name);
    }
    for (size_t i = 0; i < report->traps.count; i++) {
        const TrapReport *trap = &report->traps.items[i];
        if (trap->story.end.map == canvas->map)
            draw_numbered(canvas, "trap", trap->story.end.position, 10, i + 1, trap->cause);
    }
}

static void draw_heading(Canvas *canvas)
{
    static const char *const KEY[][2] = {
        {"went", "searched"}, {"step", "route"},   {"missed", "missed"},
        {"trap", "trap"},     {"exit", "way out"}, {"hazard", "hazard"},
        {"water", "water"},   {"gate", "gate"},    {"thing", "entity"},
    };
    draw_text(canvas->out, "title", MARGIN, 34,
              arena_format(&canvas->scratch, "%s%s", canvas->map->name,
                           canvas->coverage->entered ? "" : " (never entered)"));
    for (size_t i = 0; i < COUNT_OF(KEY); i++) {
        double x = MARGIN + 7 + 100.0 * (double)i;
        text_append_format(canvas->out,
                           "<rect class=\"%s\" x=\"%.0f\" y=\"52\" width=\"14\" "
                           "height=\"14\" rx=\"4\"/>",
                           KEY[i][0], x - 7);
        draw_text(canvas->out, "key", x + 12, 63, KEY[i][1]);
    }
}

void report_append_picture(TextBuffer *out, const Report *report, size_t map)
{
    Canvas canvas = {out, report, &report->world->maps.items[map],
                     .coverage = &report->proof->coverage.maps[map]};
    choose_view(&canvas);
    double height = y_of(&canvas, canvas.view.min.z) + MARGIN;
    text_append_format(out,
                       PICTURE_SIGNATURE " xmlns=\"http://www.w3.org/2000/svg\" width=\"%d\" "
                                         "height=\"%.0f\" viewBox=\"0 0 %d %.0f\">\n%s"
                                         "<rect width=\"100%%\" height=\"100%%\" fill=\"#fff\"/>\n",
                       WIDTH, height, WIDTH, height, STYLE);
    draw_ground(&canvas);
    draw_areas(&canvas);
    clip_to_ground(&canvas);
    draw_places(&canvas);
    draw_route(&canvas);
    draw_things(&canvas);
    draw_findings(&canvas);
    draw_heading(&canvas);
    text_append(out, "</svg>\n");
    arena_free(&canvas.scratch);
}
