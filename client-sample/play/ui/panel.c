#include "client-sample/play/ui/panel.h"

#include "client-sample/play/ui/items/stack.h"

#include <math.h>

enum { NOTICE_SECONDS = 4 };

static const PanelKind *const TOGGLED[] = {&INVENTORY_PANEL, &CONTROLS_PANEL, &QUESTS_PANEL};

static bool pauses(const PanelKind *kind)
{
    return kind && kind->toggle != ACTION_NONE;
}

static bool shows_opened(const PanelKind *kind)
{
    return kind && kind->toggle == ACTION_NONE;
}

static const PanelKind *kind_for(const SbOpened *opened)
{
    return !opened ? NULL : opened->kind == SB_OPENED_DESK ? &DESK_PANEL : &CONTAINER_PANEL;
}

void panel_show(Panel *panel, const Ui *ui, const PanelKind *kind)
{
    if (shows_opened(panel->kind) && !shows_opened(kind) && sb_opened(ui->client))
        sb_close(ui->client);
    if (pauses(kind) != pauses(panel->kind))
        sb_pause(ui->client, pauses(kind));
    *panel = (Panel){.kind = kind};
}

void panel_check(Panel *panel, const Ui *ui)
{
    const PanelKind *due = kind_for(sb_opened(ui->client));
    if (shows_opened(panel->kind) && panel->kind != due)
        panel_show(panel, ui, due);
    stack_menu_check(&panel->menu, ui);
}

bool panel_react(Panel *panel, const Ui *ui, const SbEvent *event)
{
    bool opens = event->type == SB_EVENT_OPENED || event->type == SB_EVENT_DESK;
    bool refuses = event->type == SB_EVENT_DECLINED || event->type == SB_EVENT_CRAFT_INTERRUPTED;
    if (event->type == SB_EVENT_JOINED || event->type == SB_EVENT_DIALOGUE)
        panel_show(panel, ui, NULL);
    else if (opens && sb_opened(ui->client))
        panel_show(panel, ui, kind_for(sb_opened(ui->client)));
    if (!panel->kind || !(refuses || event->type == SB_EVENT_CRAFTED))
        return false;
    if (refuses)
        SDL_utf8strlcpy(panel->notice, *event->text ? event->text : event->code,
                        sizeof panel->notice);
    else
        SDL_snprintf(panel->notice, sizeof panel->notice, "+%d %s", event->value,
                     item_name(ui, event->text));
    panel->notice_color = refuses ? BERRY : LEAF;
    panel->notice_until = ui->now + NOTICE_SECONDS;
    return true;
}

bool panel_act(Panel *panel, const Ui *ui, Action action)
{
    for (size_t i = 0; i < SDL_arraysize(TOGGLED); i++) {
        if (action == TOGGLED[i]->toggle) {
            panel_show(panel, ui, panel->kind == TOGGLED[i] ? NULL : TOGGLED[i]);
            sound_play(ui->sound, "accept");
            return true;
        }
    }
    if (!panel->kind)
        return false;
    panel->notice_until = 0;
    if (stack_menu_act(&panel->menu, ui, action, &panel->row))
        return true;
    if (action == ACTION_BACK)
        panel_show(panel, ui, NULL);
    else if (panel->kind->act)
        panel->kind->act(panel, ui, action);
    return true;
}

/* A small card of one line, across the top or bottom edge of the large one. */
static void draw_ribbon(const Ui *ui, Point middle, const char *text, float size, Color fill)
{
    float width = fminf(fmaxf(canvas_text_width(ui->canvas, text, size) + 40, 180), 660);
    ui_card(ui, (Rect){middle.x - width / 2, middle.y - size / 2 - 7, width, size + 14}, fill, INK);
    ui_label(ui, middle, width - 20, text,
             (TextStyle){.size = size, .color = PAPER, .align = TEXT_CENTRE});
}

static void draw_hints(const Panel *panel, const Ui *ui, Point at)
{
    Hint row[PANEL_MAX_HINTS];
    size_t count = 0;
    bool in_menu = panel->menu.stage != MENU_SHUT;
    if (in_menu)
        row[count++] = (Hint){"E", "A", "Confirm"};
    else if (panel->kind->hints)
        count = panel->kind->hints(panel, ui, row);
    row[count++] = (Hint){"Esc", "B", in_menu ? "Back" : "Close"};
    ui_hints(ui, at, row, count, FAINT_INK);
}

void panel_draw(const Panel *panel, const Ui *ui)
{
    const PanelKind *kind = panel->kind;
    if (!kind)
        return;
    ui_dim(ui, 0.5f);
    Rect card = ui_centred(ui, 700, 410);
    card.y += 14;
    ui_card(ui, card, PAPER, INK);
    float middle = card.x + card.w / 2, bottom = card.y + card.h;
    draw_ribbon(ui, (Point){middle, card.y - 3},
                kind->title ? kind->title : item_name(ui, sb_opened(ui->client)->item), 20, BERRY);
    kind->draw(panel, ui, (Rect){card.x + 24, card.y + 34, card.w - 48, card.h - 82});
    draw_hints(panel, ui, (Point){middle, bottom - 24});
    if (ui->now < panel->notice_until)
        draw_ribbon(ui, (Point){middle, bottom + 12}, panel->notice, 15, panel->notice_color);
}
