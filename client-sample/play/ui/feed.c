#include "client-sample/play/ui/feed.h"

#include <math.h>

void feed_add(Feed *feed, double until, Color color, const char *format, ...)
{
    SDL_memmove(&feed->lines[1], &feed->lines[0], (FEED_LINES - 1) * sizeof(FeedLine));
    feed->lines[0] = (FeedLine){.color = color, .until = until};
    va_list arguments;
    va_start(arguments, format);
    SDL_vsnprintf(feed->lines[0].text, FEED_LINE_BYTES, format, arguments);
    va_end(arguments);
}

void feed_draw(const Feed *feed, const Ui *ui, Rect area, TextAlign side, bool recall)
{
    float used = 0;
    for (size_t i = 0; i < FEED_LINES; i++) {
        const FeedLine *line = &feed->lines[i];
        float opacity = recall ? 1 : ui_fading(ui, line->until);
        if (line->text[0] == '\0' || opacity == 0)
            continue;
        TextStyle style = {.size = 14};
        Rect text = {.w = fminf(canvas_text_width(ui->canvas, line->text, style.size), area.w - 20),
                     .h = area.h - used - 8};
        float height = ui_paragraph(ui, text, line->text, style) + 8;
        if (height <= 8)
            return;
        Rect plate = {area.x, area.y + area.h - used - height, text.w + 20, height};
        if (side == TEXT_RIGHT)
            plate = (Rect){area.x + area.w - plate.w, area.y + used, plate.w, height};
        canvas_rounded_rect(ui->canvas, plate, 10, color_fade(NIGHT, 0.8f * opacity));
        style.color = color_fade(line->color, opacity);
        ui_paragraph(ui, (Rect){plate.x + 10, plate.y + 4, text.w, text.h}, line->text, style);
        used += height + 4;
    }
}
