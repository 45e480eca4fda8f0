#include "client-sample/play/ui/clips.h"

enum { COLUMNS = 5, ROW_HEIGHT = 19, MARGIN = 12 };
static const float WIDTHS[COLUMNS] = {90, 100, 140, 56, 44};

static void draw_row(const Ui *ui, Point at, const char *const cells[COLUMNS], Color color)
{
    for (size_t i = 0; i < COLUMNS; i++) {
        ui_label(ui, at, WIDTHS[i] - 6, cells[i], (TextStyle){.size = 13, .color = color});
        at.x += WIDTHS[i];
    }
}

static void draw_sprite(const Ui *ui, Point at, const SbSprite *sprite)
{
    static const char *const FLIPS[2][2] = {{"none", "y"}, {"x", "x, y"}};
    const SbEntity *owner = sb_find_entity(ui->client, sprite->owner);
    char frame[16] = "hidden";
    if (!sprite->hidden)
        SDL_snprintf(frame, sizeof frame, "%d", sprite->frame);
    const char *const cells[] = {owner ? owner->name : "", sprite->companion,
                                 *sprite->clip ? sprite->clip : "(directional)", frame,
                                 FLIPS[sprite->flip_x][sprite->flip_y]};
    draw_row(ui, at, cells, GOLD);
}

void clips_overlay_draw(const Ui *ui, float top)
{
    static const char *const HEADINGS[] = {"Player", "Companion", "Clip", "Frame", "Flip"};
    const SbEntity *entity;
    Rect plate = {14, top, 2 * MARGIN, ROW_HEIGHT + 16};
    for (size_t i = 0; i < COLUMNS; i++)
        plate.w += WIDTHS[i];
    for (size_t i = 0; (entity = sb_entity_at(ui->client, i)); i++)
        plate.h += sb_sprite(ui->client, entity->id) ? ROW_HEIGHT : 0;
    canvas_rounded_rect(ui->canvas, plate, 10, color_fade(NIGHT, 0.85f));

    Point at = {plate.x + MARGIN, plate.y + 17};
    draw_row(ui, at, HEADINGS, PAPER);
    for (size_t i = 0; (entity = sb_entity_at(ui->client, i)); i++) {
        const SbSprite *sprite = sb_sprite(ui->client, entity->id);
        if (sprite) {
            at.y += ROW_HEIGHT;
            draw_sprite(ui, at, sprite);
        }
    }
}
