#include "client-sample/play/ui/widgets.h"

#include <math.h>

enum { LINE_BYTES = 256, KEY_SIZE = 12, HINT_SIZE = 13, HINT_GAP = 16 };

float ui_fading(const Ui *ui, double until)
{
    return (float)fmin(fmax((until - ui->now) / 0.4, 0), 1);
}

Rect ui_centred(const Ui *ui, float width, float height)
{
    return (Rect){(canvas_width(ui->canvas) - width) / 2, (canvas_height(ui->canvas) - height) / 2,
                  width, height};
}

void ui_dim(const Ui *ui, float opacity)
{
    canvas_rect(ui->canvas, (Rect){0, 0, canvas_width(ui->canvas), canvas_height(ui->canvas)},
                color_fade(NIGHT, opacity));
}

void ui_card(const Ui *ui, Rect rect, Color fill, Color border)
{
    canvas_rounded_rect(ui->canvas, (Rect){rect.x - 3, rect.y - 3, rect.w + 6, rect.h + 9}, 17,
                        border);
    canvas_rounded_rect(ui->canvas, rect, 14, fill);
}

void ui_gauge(const Ui *ui, Rect rect, float share, Color color)
{
    float radius = rect.h / 2;
    canvas_rounded_rect(ui->canvas, (Rect){rect.x - 2, rect.y - 2, rect.w + 4, rect.h + 4},
                        radius + 2, INK);
    canvas_rounded_rect(ui->canvas, rect, radius, DARK_PAPER);
    rect.w = rect.h + (rect.w - rect.h) * fminf(share, 1);
    if (share > 0)
        canvas_rounded_rect(ui->canvas, rect, radius, color);
}

void ui_arrow(const Ui *ui, Point at, float direction, Color color)
{
    canvas_triangle(ui->canvas, (Point){at.x - 8, at.y - 4 * direction},
                    (Point){at.x + 8, at.y - 4 * direction}, (Point){at.x, at.y + 5 * direction},
                    color);
}

size_t ui_letter_size(const char *text)
{
    size_t size = 1;
    while (size < 4 && ((unsigned char)text[size] & 0xc0) == 0x80)
        size++;
    return size;
}

/* Copies as much of the first line as fits, but at least a letter, and returns its length. */
static size_t take_letters(const Ui *ui, const char *text, float width, float size,
                           char line[LINE_BYTES])
{
    size_t room = SDL_min(strcspn(text, "\n") + 1, LINE_BYTES);
    size_t length = SDL_utf8strlcpy(line, text, room);
    while (length > 0 && length > ui_letter_size(text)) {
        float excess = canvas_text_width(ui->canvas, line, size) - width;
        if (excess <= 0)
            break;
        size_t kept = length - SDL_min(length - 1, 1 + (size_t)(excess / size));
        length = SDL_utf8strlcpy(line, text, SDL_max(kept, ui_letter_size(text)) + 1);
    }
    return length;
}

void ui_label(const Ui *ui, Point at, float width, const char *text, TextStyle style)
{
    char line[LINE_BYTES + sizeof "…"];
    if (text[take_letters(ui, text, width, style.size, line)] != '\0') {
        take_letters(ui, text, width - style.size, style.size, line);
        SDL_strlcat(line, "…", sizeof line);
    }
    canvas_text(ui->canvas, at, line, style);
}

float ui_paragraph(const Ui *ui, Rect area, const char *text, TextStyle style)
{
    float pitch = style.size * 1.4f, height = 0;
    float x = area.x + (style.align == TEXT_CENTRE ? area.w / 2 : 0);
    while (*text && height + pitch <= area.h) {
        char line[LINE_BYTES];
        size_t length = take_letters(ui, text, area.w, style.size, line);
        char *space = SDL_strrchr(line, ' ');
        if (space && !strchr(" \n", text[length])) {
            *space = '\0';
            length = (size_t)(space - line);
        }
        if (style.color.a > 0)
            canvas_text(ui->canvas, (Point){x, area.y + height + pitch / 2}, line, style);
        text += length + (text[length] == ' ' || text[length] == '\n');
        height += pitch;
    }
    return height;
}

static float key_width(const Ui *ui, const char *name)
{
    return fmaxf(canvas_text_width(ui->canvas, name, KEY_SIZE) + 12, 22);
}

float ui_key(const Ui *ui, Point at, const char *name)
{
    float width = key_width(ui, name);
    canvas_rounded_rect(ui->canvas, (Rect){at.x, at.y - 9, width, 21}, 5, FAINT_INK);
    canvas_rounded_rect(ui->canvas, (Rect){at.x, at.y - 10, width, 19}, 5, DARK_PAPER);
    canvas_text(ui->canvas, (Point){at.x + width / 2, at.y - 1}, name,
                (TextStyle){.size = KEY_SIZE, .color = INK, .align = TEXT_CENTRE});
    return width;
}

static const char *key_of(const Ui *ui, const Hint *hint)
{
    return ui->uses_gamepad && hint->button ? hint->button : hint->key;
}

static float hint_width(const Ui *ui, const Hint *hint)
{
    return key_width(ui, key_of(ui, hint)) + 6 +
           canvas_text_width(ui->canvas, hint->label, HINT_SIZE) + HINT_GAP;
}

void ui_hints(const Ui *ui, Point centre, const Hint *hints, size_t count, Color color)
{
    Point at = {centre.x + HINT_GAP / 2.0f, centre.y};
    for (size_t i = 0; i < count; i++)
        at.x -= hint_width(ui, &hints[i]) / 2;
    for (size_t i = 0; i < count; i++) {
        float cap = ui_key(ui, at, key_of(ui, &hints[i]));
        canvas_text(ui->canvas, (Point){at.x + cap + 6, at.y}, hints[i].label,
                    (TextStyle){.size = HINT_SIZE, .color = color});
        at.x += hint_width(ui, &hints[i]);
    }
}

int ui_first_row(int selected, int count, int visible)
{
    return SDL_max(0, SDL_min(selected - visible / 2, count - visible));
}

int ui_move_selection(const Ui *ui, Action action, int selected, int count)
{
    if (count < 2 || (action != ACTION_UP && action != ACTION_DOWN))
        return selected;
    sound_play(ui->sound, "move");
    return (selected + (action == ACTION_UP ? count - 1 : 1)) % count;
}
