#include "client-sample/play/draw/runs.h"

#include <fontconfig/fontconfig.h>
#include <fribidi.h>
#include <hb.h>

typedef struct Line {
    uint32_t letters[RUNS_MAX_LETTERS];
    size_t starts[RUNS_MAX_LETTERS + 1]; /* in bytes */
    size_t count;
} Line;

static void decode(const char *text, Line *line)
{
    size_t at = 0, length = SDL_strlen(text);
    for (line->count = 0; at < length && line->count < RUNS_MAX_LETTERS; line->count++) {
        uint32_t *letter = &line->letters[line->count];
        *letter = 0xfffd;
        int bytes = FcUtf8ToUcs4((const FcChar8 *)text + at, letter, (int)SDL_min(length - at, 4));
        line->starts[line->count] = at;
        at += (size_t)SDL_max(bytes, 1);
    }
    line->starts[line->count] = at;
}

static bool reorder(const uint32_t *letters, size_t count, int *order, FriBidiLevel *levels)
{
    FriBidiParType direction = FRIBIDI_PAR_ON;
    if (!fribidi_log2vis(letters, (int)count, &direction, NULL, NULL, order, levels))
        for (size_t i = 0; i < count; i++)
            order[i] = (int)i;
    return FRIBIDI_IS_RTL(direction);
}

bool runs_order(const uint32_t *letters, size_t count, int order[RUNS_MAX_LETTERS])
{
    return reorder(letters, count, order, NULL);
}

bool runs_reads_from_right(uint32_t letter)
{
    return FRIBIDI_IS_RTL(fribidi_get_bidi_type(letter));
}

uint32_t runs_leading_letter(const char *word)
{
    Line line;
    decode(word, &line);
    for (size_t i = 0; i < line.count; i++)
        if (FRIBIDI_IS_LETTER(fribidi_get_bidi_type(line.letters[i])))
            return line.letters[i];
    return line.count > 0 ? line.letters[0] : ' ';
}

static uint32_t script_of(uint32_t letter)
{
    hb_script_t script = hb_unicode_script(hb_unicode_funcs_get_default(), letter);
    return script == HB_SCRIPT_COMMON || script == HB_SCRIPT_INHERITED ? 0 : (uint32_t)script;
}

/* Marks, joiners and punctuation stay with the letters before them, if that font has them. */
static bool takes(Run *run, Fonts *fonts, uint32_t letter, int level)
{
    uint32_t script = script_of(letter);
    if (level != run->level || (script && run->script && script != run->script))
        return false;
    if (script || !run->script ? fonts_choose(fonts, letter) != run->font
                               : !fonts_has(fonts, run->font, letter))
        return false;
    run->script = script ? script : run->script;
    return true;
}

size_t runs_split(Fonts *fonts, const char *text, Run runs[RUNS_MAX_LETTERS])
{
    Line line;
    decode(text, &line);
    int order[RUNS_MAX_LETTERS];
    FriBidiLevel levels[RUNS_MAX_LETTERS] = {0};
    reorder(line.letters, line.count, order, levels);

    Run starting_at[RUNS_MAX_LETTERS], *run = NULL;
    for (size_t i = 0; i < line.count; i++) {
        uint32_t letter = line.letters[i];
        starting_at[i].bytes = 0;
        if (!run || !takes(run, fonts, letter, levels[i])) {
            run = &starting_at[i];
            *run = (Run){text + line.starts[i], 0, fonts_choose(fonts, letter), script_of(letter),
                         levels[i]};
        }
        run->bytes += line.starts[i + 1] - line.starts[i];
    }
    size_t count = 0;
    for (size_t i = 0; i < line.count; i++)
        if (starting_at[order[i]].bytes > 0)
            runs[count++] = starting_at[order[i]];
    return count;
}

TTF_Font *run_open_font(const Run *run, Fonts *fonts, int size, int outline)
{
    TTF_Font *font = fonts_open(fonts, run->font, size, outline);
    if (!font)
        return NULL;
    char script[5] = "";
    hb_tag_to_string(run->script ? run->script : HB_SCRIPT_COMMON, script);
    TTF_SetFontScriptName(font, script);
    TTF_SetFontDirection(font, run->level % 2 ? TTF_DIRECTION_RTL : TTF_DIRECTION_LTR);
    return font;
}
