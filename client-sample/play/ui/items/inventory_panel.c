#include "client-sample/play/ui/items/equipment.h"
#include "client-sample/play/ui/items/stack.h"
#include "client-sample/play/ui/panel.h"

enum { TAB_BAG, TAB_EQUIPMENT, TAB_KEYS, TAB_MEDALS, TAB_COUNT };
enum { LIST_WIDTH = 340 };

static const char *const TITLES[TAB_COUNT] = {"Bag", "Equipment", "Key items", "Medals"};

static const struct {
    const char *container, *when_empty;
} POCKETS[TAB_COUNT] = {
    [TAB_BAG] = {"bag", "Your bag is empty."},
    [TAB_KEYS] = {"key", "The party has no key items yet."},
    [TAB_MEDALS] = {"medal", "The party has no medals yet."},
};

static size_t hints(const Panel *panel, const Ui *ui, Hint *row)
{
    (void)ui;
    size_t count = 0;
    row[count++] = (Hint){"← →", NULL, "Pocket"};
    row[count++] = (Hint){"↑ ↓", NULL, "Item"};
    if (panel->tab == TAB_BAG || panel->tab == TAB_EQUIPMENT)
        row[count++] = (Hint){"E", "A", panel->tab == TAB_BAG ? "Choose" : "Take off"};
    return count;
}

static void act(Panel *panel, const Ui *ui, Action action)
{
    int tab = tabs_move(ui, action, panel->tab, TAB_COUNT);
    if (tab != panel->tab) {
        panel->tab = tab;
        panel->row = 0;
    } else if (tab == TAB_EQUIPMENT) {
        panel->row = equipment_act(ui, action, panel->row);
    } else {
        int count = stack_count(ui, POCKETS[tab].container);
        panel->row = ui_move_selection(ui, action, list_clamp(panel->row, count), count);
        if (tab == TAB_BAG && action_accepts(action))
            stack_menu_open(&panel->menu, ui, POCKETS[tab].container, panel->row);
    }
}

static void draw(const Panel *panel, const Ui *ui, Rect area)
{
    area = tabs_draw(ui, area, TITLES, TAB_COUNT, panel->tab);
    Rect rows = {area.x, area.y, LIST_WIDTH, area.h};
    Rect details = {area.x + rows.w + 16, area.y, area.w - rows.w - 16, area.h};
    if (panel->tab == TAB_EQUIPMENT) {
        equipment_draw(ui, panel->row, rows, details);
        return;
    }
    List list =
        stack_list(ui, POCKETS[panel->tab].container, panel->row, POCKETS[panel->tab].when_empty);
    list_draw(&list, ui, list.count ? rows : area);
    if (panel->menu.stage == MENU_SHUT)
        stack_draw_details(ui, stack_at(ui, list.source, list.selected), details);
    else
        canvas_rounded_rect(ui->canvas, details, 12, DARK_PAPER);
    stack_menu_draw(&panel->menu, ui, details);
}

const PanelKind INVENTORY_PANEL = {
    .title = "Inventory", .toggle = ACTION_INVENTORY, .hints = hints, .act = act, .draw = draw};
