#include "client-sample/play/art/raster.h"

#include <SDL_image.h>
#include <math.h>

static const float LONGEST_SIDE = 4096;

bool raster_is_vector(const SbArt *art)
{
    return strcmp(art->type, "svg") == 0;
}

static int32_t common_divisor(int32_t a, int32_t b)
{
    return b ? common_divisor(b, a % b) : a;
}

float raster_scale(const SbArt *art, float wanted)
{
    float octaves = log2f(fmaxf(wanted, 1.0f / 64));
    float most = LONGEST_SIDE / (float)SDL_max(SDL_max(art->width, art->height), 1);
    if (!raster_is_vector(art))
        return fminf(exp2f(ceilf(octaves)), 1);
    /* Frames that are whole pixels wide and high do not shift as they change. */
    float steps = (float)SDL_max(common_divisor(art->frame_width, art->frame_height), 5);
    return fminf(ceilf(exp2f(ceilf(octaves * 2 - 0.01f) / 2) * steps) / steps, most);
}

static SDL_Surface *load_svg(const SbArt *art, const char *file, Color color, float scale)
{
    static const char WORD[] = "currentColor";
    char *text = SDL_strdup(file), rgb[8];
    if (!text)
        return NULL;
    SDL_snprintf(rgb, sizeof rgb, "#%02x%02x%02x", color.r, color.g, color.b);
    size_t length = 0;
    while (*file) {
        bool found = *file == *WORD && strncmp(file, WORD, sizeof WORD - 1) == 0;
        size_t added = found ? sizeof rgb - 1 : 1;
        SDL_memcpy(text + length, found ? rgb : file, added);
        length += added;
        file += found ? sizeof WORD - 1 : 1;
    }
    SDL_RWops *source = SDL_RWFromConstMem(text, (int)length);
    SDL_Surface *surface =
        source ? IMG_LoadSizedSVG_RW(source, (int)ceilf((float)art->width * scale - 0.01f),
                                     (int)ceilf((float)art->height * scale - 0.01f))
               : NULL;
    if (source)
        SDL_RWclose(source);
    SDL_free(text);
    return surface;
}

static SDL_Surface *load_png(const SbArt *art, const void *file)
{
    SDL_RWops *source = SDL_RWFromConstMem(file, (int)art->bytes);
    if (!source)
        return NULL;
    SDL_Surface *surface = IMG_LoadPNG_RW(source);
    SDL_RWclose(source);
    return surface;
}

/* Frees the original. */
static SDL_Surface *halve(SDL_Surface *whole)
{
    SDL_Surface *half = SDL_CreateRGBSurfaceWithFormat(0, (whole->w + 1) / 2, (whole->h + 1) / 2,
                                                       32, SDL_PIXELFORMAT_ARGB8888);
    if (half)
        SDL_SoftStretchLinear(whole, NULL, half, NULL);
    SDL_FreeSurface(whole);
    return half;
}

SDL_Surface *raster_load(const SbArt *art, const void *file, Color color, float scale)
{
    bool vector = raster_is_vector(art);
    SDL_Surface *loaded = vector ? load_svg(art, file, color, scale) : load_png(art, file);
    if (!loaded)
        return NULL;
    SDL_Surface *surface = SDL_ConvertSurfaceFormat(loaded, SDL_PIXELFORMAT_ARGB8888, 0);
    SDL_FreeSurface(loaded);
    for (int halvings = vector ? 0 : -ilogbf(scale); surface && halvings > 0; halvings--)
        surface = halve(surface);
    return surface;
}

void raster_clear_color(SDL_Surface *surface, Color color)
{
    uint32_t rgb = (uint32_t)color.r << 16 | (uint32_t)color.g << 8 | color.b;
    uint32_t *row = surface->pixels;
    for (int y = 0; y < surface->h; y++, row += surface->pitch / 4)
        for (int x = 0; x < surface->w; x++)
            if ((row[x] & 0xffffff) == rgb)
                row[x] = 0;
}

/* The last row and column may be cut short by rounding, so they do not count. */
bool raster_is_opaque(const SDL_Surface *surface)
{
    const uint32_t *row = surface->pixels;
    for (int y = 0; y < SDL_max(surface->h - 1, 1); y++, row += surface->pitch / 4)
        for (int x = 0; x < SDL_max(surface->w - 1, 1); x++)
            if (row[x] >> 24 < 0xf0)
                return false;
    return true;
}
