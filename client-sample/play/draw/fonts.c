#include "client-sample/play/draw/fonts.h"

#include <fontconfig/fontconfig.h>

enum { FACE_COUNT = 64, ANY_SIZE = 16 };

typedef struct Face {
    TTF_Font *font;
    int number, size, outline;
} Face;

struct Fonts {
    char *path;
    void *preferred;
    size_t preferred_size;
    FcFontSet *system; /* the best first; may be NULL */
    Face faces[FACE_COUNT];
    size_t faces_opened;
};

static FcFontSet *list_system_fonts(void)
{
    FcPattern *wish = FcNameParse((const FcChar8 *)"DejaVu Sans,sans-serif:bold:color=false");
    if (!wish)
        return NULL;
    FcConfigSubstitute(NULL, wish, FcMatchPattern);
    FcDefaultSubstitute(wish);
    FcResult result;
    FcFontSet *set = FcFontSort(NULL, wish, FcTrue, NULL, &result);
    FcPatternDestroy(wish);
    return set;
}

static const char *path_of(const FcPattern *font)
{
    FcChar8 *path = NULL;
    FcPatternGetString(font, FC_FILE, 0, &path);
    return path ? (const char *)path : "";
}

char *fonts_usual_path(void)
{
    FcFontSet *set = list_system_fonts();
    if (!set)
        return NULL;
    char *path = set->nfont > 0 ? SDL_strdup(path_of(set->fonts[0])) : NULL;
    FcFontSetDestroy(set);
    return path;
}

static void close_face(Face *face)
{
    if (face->font)
        TTF_CloseFont(face->font);
    *face = (Face){0};
}

static TTF_Font *load(const Fonts *fonts, int number, int size)
{
    if (number == FONT_FIRST && fonts->preferred)
        return TTF_OpenFontRW(SDL_RWFromConstMem(fonts->preferred, (int)fonts->preferred_size), 1,
                              size);
    if (number == FONT_FIRST)
        return TTF_OpenFont(fonts->path, size);
    int index = 0;
    FcPatternGetInteger(fonts->system->fonts[number], FC_INDEX, 0, &index);
    return TTF_OpenFontIndex(path_of(fonts->system->fonts[number]), size, index);
}

/* Changing a font's size or outline drops its glyphs, so each pair has a face of its own. */
TTF_Font *fonts_open(Fonts *fonts, int number, int size, int outline)
{
    for (const Face *face = fonts->faces; face < fonts->faces + FACE_COUNT; face++)
        if (face->number == number && face->size == size && face->outline == outline)
            return face->font;
    Face *face = &fonts->faces[fonts->faces_opened++ % FACE_COUNT];
    close_face(face);
    *face = (Face){load(fonts, number, size), number, size, outline};
    if (face->font) {
        TTF_SetFontHinting(face->font, TTF_HINTING_LIGHT);
        TTF_SetFontOutline(face->font, outline);
    }
    return face->font;
}

Fonts *fonts_create(const char *path)
{
    Fonts *fonts = SDL_calloc(1, sizeof *fonts);
    if (!fonts)
        return NULL;
    fonts->path = SDL_strdup(path);
    fonts->system = list_system_fonts();
    if (fonts_open(fonts, FONT_FIRST, ANY_SIZE, 0))
        return fonts;
    fonts_free(fonts);
    return NULL;
}

static void drop_preferred(Fonts *fonts)
{
    for (size_t i = 0; i < FACE_COUNT; i++)
        close_face(&fonts->faces[i]);
    SDL_free(fonts->preferred);
    fonts->preferred = NULL;
}

void fonts_free(Fonts *fonts)
{
    if (!fonts)
        return;
    drop_preferred(fonts);
    if (fonts->system)
        FcFontSetDestroy(fonts->system);
    FcFini();
    SDL_free(fonts->path);
    SDL_free(fonts);
}

bool fonts_prefer(Fonts *fonts, const void *bytes, size_t size)
{
    drop_preferred(fonts);
    if (!bytes || !(fonts->preferred = SDL_malloc(size)))
        return false;
    SDL_memcpy(fonts->preferred, bytes, size);
    fonts->preferred_size = size;
    if (!fonts_open(fonts, FONT_FIRST, ANY_SIZE, 0))
        drop_preferred(fonts);
    return fonts->preferred != NULL;
}

bool fonts_has(Fonts *fonts, int number, uint32_t letter)
{
    if (number == FONT_FIRST) {
        TTF_Font *font = fonts_open(fonts, FONT_FIRST, ANY_SIZE, 0);
        return font && TTF_GlyphIsProvided32(font, letter);
    }
    FcCharSet *letters = NULL;
    FcPatternGetCharSet(fonts->system->fonts[number], FC_CHARSET, 0, &letters);
    return letters && FcCharSetHasChar(letters, letter);
}

int fonts_choose(Fonts *fonts, uint32_t letter)
{
    for (int number = FONT_FIRST; fonts->system && number < fonts->system->nfont; number++)
        if (fonts_has(fonts, number, letter))
            return number;
    return FONT_FIRST;
}
