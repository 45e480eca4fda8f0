#include "client-sample/play/draw/lettering.h"

#include <SDL_ttf.h>

enum { FACE_COUNT = 32, LABEL_COUNT = 256 };

typedef struct Face {
    TTF_Font *font;
    int size, outline;
} Face;

typedef struct Entry {
    char *text;
    int size, outline;
    uint64_t last_use;
    Label label;
} Entry;

struct Lettering {
    SDL_Renderer *renderer;
    char *font_path;
    Face faces[FACE_COUNT];
    size_t faces_opened;
    Entry entries[LABEL_COUNT];
    uint64_t uses;
};

static void close_face(Face *face)
{
    if (face->font)
        TTF_CloseFont(face->font);
}

static void clear_entry(Entry *entry)
{
    if (entry->label.texture)
        SDL_DestroyTexture(entry->label.texture);
    SDL_free(entry->text);
    *entry = (Entry){0};
}

/* Changing a font's size or outline drops its glyphs, so each pair has a font of its own. */
static TTF_Font *find_font(Lettering *lettering, int size, int outline)
{
    for (size_t i = 0; i < FACE_COUNT; i++) {
        const Face *face = &lettering->faces[i];
        if (face->font && face->size == size && face->outline == outline)
            return face->font;
    }
    Face *face = &lettering->faces[lettering->faces_opened++ % FACE_COUNT];
    close_face(face);
    *face = (Face){TTF_OpenFont(lettering->font_path, size), size, outline};
    if (face->font) {
        TTF_SetFontHinting(face->font, TTF_HINTING_LIGHT);
        TTF_SetFontOutline(face->font, outline);
    }
    return face->font;
}

Lettering *lettering_create(SDL_Renderer *renderer, const char *font_path)
{
    Lettering *lettering = SDL_calloc(1, sizeof *lettering);
    if (!lettering)
        return NULL;
    lettering->renderer = renderer;
    lettering->font_path = SDL_strdup(font_path);
    if (find_font(lettering, 16, 0))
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
    for (size_t i = 0; i < FACE_COUNT; i++)
        close_face(&lettering->faces[i]);
    SDL_free(lettering->font_path);
    SDL_free(lettering);
}

static Label render(Lettering *lettering, const char *text, int size, int outline)
{
    TTF_Font *font = find_font(lettering, size, outline);
    SDL_Color white = {255, 255, 255, 255};
    SDL_Surface *surface = font ? TTF_RenderUTF8_Blended(font, text, white) : NULL;
    if (!surface)
        return (Label){0};
    Label label = {SDL_CreateTextureFromSurface(lettering->renderer, surface), surface->w,
                   surface->h};
    SDL_FreeSurface(surface);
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
    TTF_Font *font = find_font(lettering, size, 0);
    int width = 0;
    if (font)
        TTF_SizeUTF8(font, text, &width, NULL);
    return width;
}
