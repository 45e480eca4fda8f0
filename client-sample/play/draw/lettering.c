#include "client-sample/play/draw/lettering.h"

#include "client-sample/play/draw/runs.h"

enum { LABEL_COUNT = 512, RUN_BYTES = 4 * RUNS_MAX_LETTERS + 1 };

typedef struct Entry {
    char *text;
    int size, outline;
    uint64_t last_use;
    Label label;
} Entry;

struct Lettering {
    SDL_Renderer *renderer;
    Fonts *fonts;
    Entry entries[LABEL_COUNT];
    uint64_t uses;
};

static void clear_entry(Entry *entry)
{
    if (entry->label.texture)
        SDL_DestroyTexture(entry->label.texture);
    SDL_free(entry->text);
    *entry = (Entry){0};
}

Lettering *lettering_create(SDL_Renderer *renderer, const char *font_path)
{
    Lettering *lettering = SDL_calloc(1, sizeof *lettering);
    if (!lettering)
        return NULL;
    lettering->renderer = renderer;
    lettering->fonts = fonts_create(font_path);
    if (lettering->fonts)
        return lettering;
    lettering_free(lettering);
    return NULL;
}

void lettering_free(Lettering *lettering)
{
    if (!lettering)
        return;
    for (size_t i = 0; i < LABEL_COUNT; i++)
        clear_entry(&lettering->entries[i]);
    fonts_free(lettering->fonts);
    SDL_free(lettering);
}

bool lettering_prefer_font(Lettering *lettering, const void *bytes, size_t size)
{
    for (size_t i = 0; i < LABEL_COUNT; i++)
        clear_entry(&lettering->entries[i]);
    return fonts_prefer(lettering->fonts, bytes, size);
}

static const char *text_of(const Run *run, char text[RUN_BYTES])
{
    SDL_strlcpy(text, run->text, run->bytes + 1);
    return text;
}

static int run_width(Lettering *lettering, const Run *run, int size)
{
    TTF_Font *font = run_open_font(run, lettering->fonts, size, 0);
    char text[RUN_BYTES];
    int width = 0;
    if (font)
        TTF_SizeUTF8(font, text_of(run, text), &width, NULL);
    return width;
}

static void render_run(Lettering *lettering, const Run *run, int size, int outline,
                       SDL_Surface *line, SDL_Point baseline)
{
    TTF_Font *font = run_open_font(run, lettering->fonts, size, outline);
    char text[RUN_BYTES];
    SDL_Color white = {255, 255, 255, 255};
    SDL_Surface *surface = font ? TTF_RenderUTF8_Blended(font, text_of(run, text), white) : NULL;
    if (!surface)
        return;
    int top = baseline.y - TTF_FontAscent(font) + outline; /* the ascent counts it twice */
    SDL_BlitSurface(surface, NULL, line, &(SDL_Rect){.x = baseline.x, .y = top});
    SDL_FreeSurface(surface);
}

/* All fonts share one baseline, with room above and below for the marks of any script. */
static Label render(Lettering *lettering, const char *text, int size, int outline)
{
    Label label = {.width = lettering_width(lettering, text, size) + 2 * outline,
                   .height = 2 * (size + outline)};
    SDL_Surface *line =
        SDL_CreateRGBSurfaceWithFormat(0, label.width, label.height, 32, SDL_PIXELFORMAT_ARGB8888);
    if (!line)
        return (Label){0};
    SDL_FillRect(line, NULL, 0x00ffffff);
    Run runs[RUNS_MAX_LETTERS];
    SDL_Point baseline = {0, label.height / 2 + (size * 36 + 50) / 100};
    for (size_t i = 0, count = runs_split(lettering->fonts, text, runs); i < count; i++) {
        render_run(lettering, &runs[i], size, outline, line, baseline);
        baseline.x += run_width(lettering, &runs[i], size);
    }
    label.texture = SDL_CreateTextureFromSurface(lettering->renderer, line);
    SDL_FreeSurface(line);
    return label;
}

Label lettering_label(Lettering *lettering, const char *text, int size, int outline)
{
    Entry *stalest = &lettering->entries[0];
    for (size_t i = 0; i < LABEL_COUNT; i++) {
        Entry *entry = &lettering->entries[i];
        if (entry->text && entry->size == size && entry->outline == outline &&
            SDL_strcmp(entry->text, text) == 0) {
            entry->last_use = ++lettering->uses;
            return entry->label;
        }
        if (entry->last_use < stalest->last_use)
            stalest = entry;
    }
    clear_entry(stalest);
    *stalest = (Entry){SDL_strdup(text), size, outline, ++lettering->uses,
                       render(lettering, text, size, outline)};
    return stalest->label;
}

int lettering_width(Lettering *lettering, const char *text, int size)
{
    Run runs[RUNS_MAX_LETTERS];
    int width = 0;
    for (size_t i = 0, count = runs_split(lettering->fonts, text, runs); i < count; i++)
        width += run_width(lettering, &runs[i], size);
    return width;
}
