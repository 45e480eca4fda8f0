#include "client-sample/play/scene/scene.h"
#include "client-sample/play/ui/panel.h"

enum { ROW_HEIGHT = 36, VISIBLE_ROWS = 7, LIST_WIDTH = 340 };

typedef struct Tab {
    const char *title, *container, *when_empty;
} Tab;

static const Tab TABS[] = {
    {"Bag", "bag", "Your bag is empty."},
    {"Key items", "key", "The party has no key items yet."},
    {"Medals", "medal", "The party has no medals yet."},
};

enum { TAB_COUNT = SDL_arraysize(TABS) };

static const Hint HINTS[] = {{"← →", NULL, "Pocket"}, {"↑ ↓", NULL, "Item"}, {"Esc", "B", "Close"}};

static int count_stacks(const Ui *ui, int tab)
{
    size_t count = 0;
    while (sb_stack_at(ui->client, TABS[tab].container, count))
        count++;
    return (int)count;
}

static void act(Panel *panel, const Ui *ui, Action action)
{
    if (action == ACTION_LEFT || action == ACTION_RIGHT) {
        panel->tab = (panel->tab + (action == ACTION_LEFT ? TAB_COUNT - 1 : 1)) % TAB_COUNT;
        panel->row = 0;
        sound_play(ui->sound, "move");
    }
    panel->row = ui_move_selection(ui, action, panel->row, count_stacks(ui, panel->tab));
}

static void draw_tabs(const Panel *panel, const Ui *ui, Rect area)
{
    float pitch = (area.w + 8) / TAB_COUNT;
    for (int i = 0; i < TAB_COUNT; i++) {
        Rect tab = {area.x + pitch * (float)i, area.y, pitch - 8, 34};
        bool open = i == panel->tab;
        canvas_rounded_rect(ui->canvas, tab, 10, open ? LEAF : DARK_PAPER);
        canvas_text(
            ui->canvas, (Point){tab.x + tab.w / 2, tab.y + tab.h / 2}, TABS[i].title,
            (TextStyle){.size = 17, .color = open ? PAPER : FAINT_INK, .align = TEXT_CENTRE});
    }
}

static void draw_row(const Ui *ui, const SbStack *stack, Rect row)
{
    const SbItem *item = sb_find_item(ui->client, stack->item);
    float y = row.y + row.h / 2;
    scene_draw_item_icon(ui->canvas, item, row.x + 22, y, 26, 0);
    ui_label(ui, (Point){row.x + 46, y}, row.w - 110, item ? item->name : stack->item,
             (TextStyle){.size = 17, .color = INK});
    if (stack->count > 1) {
        char count[16];
        SDL_snprintf(count, sizeof count, "×%d", stack->count);
        canvas_text(ui->canvas, (Point){row.x + row.w - 12, y}, count,
                    (TextStyle){.size = 17, .color = INK, .align = TEXT_RIGHT});
    }
}

static void draw_details(const Ui *ui, const SbStack *stack, Rect area)
{
    const SbItem *item = sb_find_item(ui->client, stack->item);
    float middle = area.x + area.w / 2;
    canvas_rounded_rect(ui->canvas, area, 12, DARK_PAPER);
    canvas_circle(ui->canvas, (Point){middle, area.y + 58}, 44, PAPER);
    scene_draw_item_icon(ui->canvas, item, middle, area.y + 58, 60, ui->now);
    ui_label(ui, (Point){middle, area.y + 122}, area.w - 24, item ? item->name : stack->item,
             (TextStyle){.size = 20, .color = BERRY, .align = TEXT_CENTRE});
    ui_paragraph(ui, (Rect){area.x + 14, area.y + 142, area.w - 28, area.h - 148},
                 item ? item->description : "This world no longer has this item.",
                 (TextStyle){.size = 15, .color = INK, .align = TEXT_CENTRE});
}

static void draw(const Panel *panel, const Ui *ui, Rect area)
{
    draw_tabs(panel, ui, area);
    const Tab *tab = &TABS[panel->tab];
    int count = count_stacks(ui, panel->tab);
    if (count == 0) {
        canvas_text(ui->canvas, (Point){area.x + area.w / 2, area.y + area.h / 2 + 16},
                    tab->when_empty,
                    (TextStyle){.size = 17, .color = FAINT_INK, .align = TEXT_CENTRE});
        return;
    }
    int selected = SDL_min(panel->row, count - 1);
    int first = ui_first_row(selected, count, VISIBLE_ROWS);
    Rect row = {area.x, area.y + 58, LIST_WIDTH, ROW_HEIGHT};
    if (first > 0)
        ui_arrow(ui, (Point){row.x + row.w / 2, row.y - 9}, -1, BERRY);
    for (int i = first; i < SDL_min(count, first + VISIBLE_ROWS); i++) {
        if (i == selected)
            canvas_rounded_rect(ui->canvas, row, 9, GOLD);
        draw_row(ui, sb_stack_at(ui->client, tab->container, (size_t)i), row);
        row.y += ROW_HEIGHT;
    }
    if (first + VISIBLE_ROWS < count)
        ui_arrow(ui, (Point){row.x + row.w / 2, row.y + 9}, 1, BERRY);
    draw_details(ui, sb_stack_at(ui->client, tab->container, (size_t)selected),
                 (Rect){area.x + row.w + 16, area.y + 48, area.w - row.w - 16, area.h - 48});
}

const PanelKind INVENTORY_PANEL = {
    .title = "Inventory",
    .toggle = ACTION_INVENTORY,
    .hints = HINTS,
    .hint_count = SDL_arraysize(HINTS),
    .act = act,
    .draw = draw,
};
