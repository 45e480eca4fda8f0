#include "client-sample/play/ui/items/list.h"

#include "client-sample/play/scene/scene.h"

enum { TAB_HEIGHT = 34, TAB_GAP = 8, ARROW_ROOM = 12 };

int list_clamp(int selected, int count)
{
    return SDL_max(0, SDL_min(selected, count - 1));
}

void list_draw_row(const ListRow *row, const Ui *ui, Rect area)
{
    float y = area.y + area.h / 2, right = area.x + area.w - 12;
    TextStyle style = {.size = 16, .color = row->faint ? FAINT_INK : INK, .align = TEXT_RIGHT};
    if (row->goods.item)
        scene_draw_goods(ui->pictures, row->goods, area.x + 22, y, 28, 0);
    else
        canvas_ring(ui->canvas, (Point){area.x + 22, y}, 9, 9, 2, FAINT_INK);
    canvas_text(ui->canvas, (Point){right, y}, row->note,
                (TextStyle){.size = style.size,
                            .color = row->lacking ? BERRY : style.color,
                            .align = TEXT_RIGHT});
    right -= canvas_text_width(ui->canvas, row->note, style.size) + 6;
    if (row->condition > 0) {
        right -= 46;
        ui_gauge(ui, (Rect){right + 4, y - 4, 42, 8}, row->condition,
                 row->condition > 0.25f ? LEAF : BERRY);
    }
    style.align = TEXT_LEFT;
    ui_label(ui, (Point){area.x + 46, y}, right - area.x - 48, row->label, style);
}

void list_draw(const List *list, const Ui *ui, Rect area)
{
    if (list->count == 0) {
        canvas_text(ui->canvas, (Point){area.x + area.w / 2, area.y + area.h / 2}, list->when_empty,
                    (TextStyle){.size = 16, .color = FAINT_INK, .align = TEXT_CENTRE});
        return;
    }
    int visible = (int)(area.h - ARROW_ROOM) / LIST_ROW_HEIGHT;
    int first = ui_first_row(list->selected, list->count, visible);
    Rect place = {area.x, area.y + ARROW_ROOM / 2.0f, area.w, LIST_ROW_HEIGHT};
    if (first > 0)
        ui_arrow(ui, (Point){place.x + place.w / 2, place.y - 7}, -1, BERRY);
    for (int i = first; i < SDL_min(list->count, first + visible); i++) {
        if (i == list->selected)
            canvas_rounded_rect(ui->canvas, place, 9, GOLD);
        ListRow row = list->row(ui, list->source, i);
        list_draw_row(&row, ui, place);
        place.y += LIST_ROW_HEIGHT;
    }
    if (first + visible < list->count)
        ui_arrow(ui, (Point){place.x + place.w / 2, place.y + 7}, 1, BERRY);
}

Rect tabs_draw(const Ui *ui, Rect area, const char *const *titles, int count, int open)
{
    float pitch = (area.w + TAB_GAP) / (float)count;
    for (int i = 0; i < count; i++) {
        Rect tab = {area.x + pitch * (float)i, area.y, pitch - TAB_GAP, TAB_HEIGHT};
        canvas_rounded_rect(ui->canvas, tab, 10, i == open ? LEAF : DARK_PAPER);
        ui_label(
            ui, (Point){tab.x + tab.w / 2, tab.y + tab.h / 2}, tab.w - 12, titles[i],
            (TextStyle){.size = 17, .color = i == open ? PAPER : FAINT_INK, .align = TEXT_CENTRE});
    }
    return (Rect){area.x, area.y + TAB_HEIGHT + 12, area.w, area.h - TAB_HEIGHT - 12};
}

int tabs_move(const Ui *ui, Action action, int open, int count)
{
    if (count < 2 || (action != ACTION_LEFT && action != ACTION_RIGHT))
        return open;
    sound_play(ui->sound, "move");
    return (open + (action == ACTION_LEFT ? count - 1 : 1)) % count;
}
