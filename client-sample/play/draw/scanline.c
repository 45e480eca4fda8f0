#include "client-sample/play/draw/scanline.h"

#include <math.h>

enum { RUNS_PER_CALL = 256 };

/* The first pixel whose centre is at or past `edge`. */
static int pixel_from(float edge, float limit)
{
    return (int)(SDL_clamp(edge, 0, limit) + 0.499f);
}

/* Lists, from left to right, where the outline crosses the height `y`. */
static size_t find_crossings(const SDL_FPoint *corners, size_t count, float y, float *crossings)
{
    size_t found = 0;
    for (size_t i = 0, before = count - 1; i < count; before = i++) {
        if ((corners[i].y <= y) == (corners[before].y <= y))
            continue;
        /* Always from the upper end, so that neighbours agree on an edge that they share. */
        SDL_FPoint top = corners[corners[i].y <= y ? i : before];
        SDL_FPoint bottom = corners[corners[i].y <= y ? before : i];
        float x = top.x + (bottom.x - top.x) * ((y - top.y) / (bottom.y - top.y));
        size_t place = found++;
        for (; place > 0 && crossings[place - 1] > x; place--)
            crossings[place] = crossings[place - 1];
        crossings[place] = x;
    }
    return found;
}

void scanline_fill(SDL_Renderer *renderer, const SDL_FPoint *corners, size_t count,
                   SDL_FPoint bounds)
{
    float top = INFINITY, bottom = -INFINITY;
    for (size_t i = 0; i < count; i++) {
        top = SDL_min(top, corners[i].y);
        bottom = SDL_max(bottom, corners[i].y);
    }
    SDL_Rect runs[RUNS_PER_CALL];
    int run_count = 0;
    for (int y = pixel_from(top, bounds.y), end = pixel_from(bottom, bounds.y); y < end; y++) {
        float crossings[SCANLINE_MAX_CORNERS];
        size_t found = find_crossings(corners, count, (float)y + 0.5f, crossings);
        for (size_t i = 0; i + 1 < found; i += 2) {
            int left = pixel_from(crossings[i], bounds.x);
            int right = pixel_from(crossings[i + 1], bounds.x);
            if (right > left)
                runs[run_count++] = (SDL_Rect){left, y, right - left, 1};
            if (run_count == RUNS_PER_CALL) {
                SDL_RenderFillRects(renderer, runs, run_count);
                run_count = 0;
            }
        }
    }
    if (run_count > 0)
        SDL_RenderFillRects(renderer, runs, run_count);
}
