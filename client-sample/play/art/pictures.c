#include "client-sample/play/art/pictures.h"

#include "client-sample/play/art/raster.h"

#include <math.h>
#include <stdio.h>

enum { MAX_SHEETS = 1024, MAX_PIXELS = 96 << 20, HASH_SIZE = 33 };
static const Color UNTINTED = {255, 255, 255, 255};

/* How a file is made into a texture. */
typedef struct Treatment {
    Color color;
    Color unseen; /* the colour that is not drawn, unless this is transparent */
    float scale;
    bool blends; /* even if it is opaque, so that it can be faded */
} Treatment;

typedef struct Sheet {
    char hash[HASH_SIZE];
    Treatment treatment;
    SDL_Texture *texture; /* NULL if the file is damaged */
    int width, height;
    uint64_t last_use;
} Sheet;

struct Pictures {
    Canvas *canvas;
    const Shelf *shelf;
    Sheet sheets[MAX_SHEETS];
    size_t count;
    int64_t pixels;
    uint64_t uses;
};

Pictures *pictures_create(Canvas *canvas, const Shelf *shelf)
{
    Pictures *pictures = SDL_calloc(1, sizeof *pictures);
    if (pictures) {
        pictures->canvas = canvas;
        pictures->shelf = shelf;
    }
    return pictures;
}

static void drop(Pictures *pictures, Sheet *sheet)
{
    if (sheet->texture)
        SDL_DestroyTexture(sheet->texture);
    pictures->pixels -= (int64_t)sheet->width * sheet->height;
    *sheet = pictures->sheets[--pictures->count];
}

void pictures_free(Pictures *pictures)
{
    while (pictures && pictures->count > 0)
        drop(pictures, pictures->sheets);
    SDL_free(pictures);
}

Canvas *pictures_canvas(const Pictures *pictures)
{
    return pictures->canvas;
}

const Shelf *pictures_shelf(const Pictures *pictures)
{
    return pictures->shelf;
}

static void make_room(Pictures *pictures)
{
    while (pictures->count == MAX_SHEETS || pictures->pixels > MAX_PIXELS) {
        Sheet *stalest = pictures->sheets;
        for (Sheet *sheet = stalest; sheet < pictures->sheets + pictures->count; sheet++)
            if (sheet->last_use < stalest->last_use)
                stalest = sheet;
        drop(pictures, stalest);
    }
}

static Sheet *add_sheet(Pictures *pictures, const SbArt *art, const void *file, Treatment how)
{
    make_room(pictures);
    Sheet *sheet = &pictures->sheets[pictures->count++];
    *sheet = (Sheet){.treatment = how};
    SDL_strlcpy(sheet->hash, art->hash, sizeof sheet->hash);
    SDL_Surface *surface = raster_load(art, file, how.color, how.scale);
    if (surface && how.unseen.a)
        raster_clear_color(surface, how.unseen);
    if (surface)
        sheet->texture =
            canvas_texture(pictures->canvas, surface, !how.blends && raster_is_opaque(surface));
    if (surface && sheet->texture) {
        sheet->width = surface->w;
        sheet->height = surface->h;
        pictures->pixels += (int64_t)surface->w * surface->h;
    } else {
        fprintf(stderr, "springberry-play: cannot show a picture: %s\n", SDL_GetError());
    }
    SDL_FreeSurface(surface);
    return sheet;
}

static bool is_treated(const Sheet *sheet, Treatment how)
{
    const Treatment *own = &sheet->treatment;
    return own->scale == how.scale && own->blends == how.blends &&
           memcmp(&own->color, &how.color, sizeof how.color) == 0 &&
           memcmp(&own->unseen, &how.unseen, sizeof how.unseen) == 0;
}

static Sheet *find_sheet(Pictures *pictures, const SbArt *art, Treatment how)
{
    for (Sheet *sheet = pictures->sheets; sheet < pictures->sheets + pictures->count; sheet++)
        if (is_treated(sheet, how) && strcmp(sheet->hash, art->hash) == 0)
            return sheet;
    const void *file = shelf_file(pictures->shelf, art);
    return file ? add_sheet(pictures, art, file, how) : NULL;
}

/* Frames past the last start again from the first. */
static Rect area_of(const SbArt *art, int32_t frame, const Sheet *sheet)
{
    float gap = fmaxf((float)art->spacing, 0);
    float left = (float)art->margin_x, top = (float)art->margin_y;
    float wide = (float)SDL_min(art->frame_width, art->width);
    float high = (float)SDL_min(art->frame_height, art->height);
    uint32_t columns = (uint32_t)fmaxf(((float)art->width - left + gap) / (wide + gap), 1);
    uint32_t rows = (uint32_t)fmaxf(((float)art->height - top + gap) / (high + gap), 1);
    uint32_t column = (uint32_t)frame % columns, row = (uint32_t)frame / columns % rows;
    float across = (float)sheet->width / (float)art->width;
    float down = (float)sheet->height / (float)art->height;
    return (Rect){roundf((left + (float)column * (wide + gap)) * across),
                  roundf((top + (float)row * (high + gap)) * down), roundf(wide * across),
                  roundf(high * down)};
}

Picture pictures_frame(Pictures *pictures, const SbArt *art, int32_t frame, Color color,
                       float height)
{
    if (!art || art->frame_width <= 0 || art->frame_height <= 0 || art->width <= 0 ||
        art->height <= 0)
        return (Picture){0};
    bool vector = raster_is_vector(art);
    float wanted = height * canvas_scale(pictures->canvas) / (float)art->frame_height;
    Sheet *sheet = find_sheet(
        pictures, art, (Treatment){vector ? color : UNTINTED, .scale = raster_scale(art, wanted)});
    if (!sheet || !sheet->texture)
        return (Picture){0};
    sheet->last_use = ++pictures->uses;
    return (Picture){.texture = sheet->texture,
                     .area = area_of(art, frame, sheet),
                     .shade = art->tint ? color : UNTINTED,
                     .blocky = !vector && wanted > 1.5f};
}

Picture pictures_tile(Pictures *pictures, const SbTile *tile, float zoom)
{
    const SbArt *art = tile->image;
    bool vector = raster_is_vector(art);
    float wanted = zoom * canvas_scale(pictures->canvas);
    /* At a whole scale, no tile shares a pixel with its neighbour. */
    float scale = vector ? fmaxf(floorf(raster_scale(art, ceilf(wanted))), 1) : 1;
    Sheet *sheet = find_sheet(
        pictures, art,
        (Treatment){UNTINTED, color_parse(tile->transparent, (Color){0}), scale, .blends = true});
    if (!sheet || !sheet->texture)
        return (Picture){0};
    sheet->last_use = ++pictures->uses;
    return (Picture){.texture = sheet->texture,
                     .area = {(float)tile->x * scale, (float)tile->y * scale,
                              (float)tile->width * scale, (float)tile->height * scale},
                     .shade = UNTINTED,
                     .blocky = wanted > scale * 0.99f};
}

Color art_color(const SbArt *art)
{
    return color_parse(art ? art->color : "", UNTINTED);
}
