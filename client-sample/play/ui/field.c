#include "client-sample/play/ui/field.h"

#include <math.h>

#define DOT "•"

enum { TEXT_SIZE = 15 };

static void append(Field *field, const char *text)
{
    size_t length = strlen(field->text);
    SDL_utf8strlcpy(field->text + length, text, field->limit + 1 - length);
    for (char *letter = field->text + length; *letter; letter++)
        if ((unsigned char)*letter < ' ')
            *letter = ' ';
}

/* A line is often copied with its end, which would spoil a password unseen. */
static void paste(Field *field)
{
    char *pasted = SDL_GetClipboardText();
    size_t length = strlen(pasted);
    while (length > 0 && strchr("\r\n", pasted[length - 1]))
        pasted[--length] = '\0';
    append(field, pasted);
    SDL_free(pasted);
}

static void erase_letter(Field *field)
{
    char *last = field->text;
    for (char *letter = last; *letter; letter += ui_letter_size(letter))
        last = letter;
    *last = '\0';
}

static Typing take_key(Field *field, SDL_Keysym key)
{
    if (key.sym == SDLK_RETURN || key.sym == SDLK_KP_ENTER)
        return TYPING_ENTERED;
    if (key.sym == SDLK_ESCAPE)
        return TYPING_CANCELLED;
    if (key.sym == SDLK_BACKSPACE)
        erase_letter(field);
    else if (key.sym == SDLK_v && key.mod & (KMOD_CTRL | KMOD_GUI))
        paste(field);
    return TYPING_GOES_ON;
}

Typing field_take(Field *field, const SDL_Event *event)
{
    if (event->type == SDL_KEYDOWN)
        return take_key(field, event->key.keysym);
    if (event->type != SDL_TEXTINPUT)
        return TYPING_NONE;
    append(field, event->text.text);
    return TYPING_GOES_ON;
}

void field_draw(const Field *field, const Ui *ui, Rect rect, Color fill, const char *prompt)
{
    char dots[FIELD_MAX_BYTES * sizeof DOT] = "";
    for (const char *letter = field->text; *letter; letter += ui_letter_size(letter))
        SDL_strlcat(dots, DOT, sizeof dots);
    const char *tail = field->secret ? dots : field->text;
    while (canvas_text_width(ui->canvas, tail, TEXT_SIZE) > rect.w - 28)
        tail += ui_letter_size(tail);

    ui_card(ui, rect, fill, INK);
    Point at = {rect.x + 12, rect.y + rect.h / 2};
    if (tail[0] == '\0')
        canvas_text(ui->canvas, (Point){at.x + 5, at.y}, prompt,
                    (TextStyle){.size = TEXT_SIZE, .color = FAINT_INK});
    canvas_text(ui->canvas, at, tail, (TextStyle){.size = TEXT_SIZE, .color = INK});
    at.x += canvas_text_width(ui->canvas, tail, TEXT_SIZE);
    if (fmod(ui->now, 1) < 0.6)
        canvas_rect(ui->canvas, (Rect){at.x + 1, at.y - 9, 2, 18}, BERRY);
}
