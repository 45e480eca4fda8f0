/* The player's bag beside an open chest, pouch or the party's storage. */
#include "client-sample/play/ui/items/stack.h"
#include "client-sample/play/ui/panel.h"

enum { PANE_BAG, PANE_OPENED, PANE_COUNT };

static const char *container_of(const Ui *ui, int pane)
{
    return pane == PANE_BAG ? "bag" : sb_opened(ui->client)->container;
}

/* Locking shuts it, so there is never one to unlock here. */
static bool is_lockable(const Ui *ui)
{
    return item_is(ui, sb_opened(ui->client)->item, "chest");
}

static size_t hints(const Panel *panel, const Ui *ui, Hint *row)
{
    size_t count = 0;
    row[count++] = (Hint){"← →", NULL, "Side"};
    row[count++] = (Hint){"E", "A", panel->tab == PANE_BAG ? "Store" : "Take"};
    row[count++] = (Hint){"2", "RB", "Just one"};
    row[count++] = (Hint){"F", "Y", "More"};
    if (is_lockable(ui))
        row[count++] = (Hint){"C", "L3", "Lock"};
    return count;
}

static void act(Panel *panel, const Ui *ui, Action action)
{
    panel->tab = tabs_move(ui, action, panel->tab, PANE_COUNT);
    const char *from = container_of(ui, panel->tab), *to = container_of(ui, !panel->tab);
    int count = stack_count(ui, from);
    panel->row = ui_move_selection(ui, action, list_clamp(panel->row, count), count);
    if (action == ACTION_THROW)
        stack_menu_open(&panel->menu, ui, from, panel->row);
    else if (action == ACTION_SCAN && is_lockable(ui))
        sb_lock(ui->client, true);
    else if ((action_accepts(action) || action == ACTION_DASH) &&
             sb_move(ui->client, from, (size_t)panel->row, action == ACTION_DASH ? 1 : 0, to, 0))
        sound_play(ui->sound, "accept");
}

static void draw(const Panel *panel, const Ui *ui, Rect area)
{
    const SbOpened *opened = sb_opened(ui->client);
    char room[64];
    SDL_snprintf(room, sizeof room, "%s  %d/%d",
                 strcmp(opened->container, "storage") == 0 ? "Party storage" : "Inside",
                 stack_count(ui, opened->container), opened->capacity);
    area = tabs_draw(ui, area, (const char *[]){"Your bag", room}, PANE_COUNT, panel->tab);
    Rect panes[PANE_COUNT];
    for (int pane = 0; pane < PANE_COUNT; pane++) {
        float width = area.w / 2 - 4;
        panes[pane] = (Rect){area.x + (float)pane * (width + 8), area.y, width, area.h};
        List list = stack_list(ui, container_of(ui, pane), pane == panel->tab ? panel->row : NO_ROW,
                               pane == PANE_BAG ? "Your bag is empty." : "Nothing in here.");
        canvas_rounded_rect(ui->canvas, panes[pane], 12, color_mix(PAPER, DARK_PAPER, 0.5f));
        list_draw(&list, ui, (Rect){panes[pane].x + 6, area.y + 4, width - 12, area.h - 8});
    }
    stack_menu_draw(&panel->menu, ui, panes[!panel->tab]);
}

const PanelKind CONTAINER_PANEL = {.hints = hints, .act = act, .draw = draw};
