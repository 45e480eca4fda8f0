#include "client-sample/play/ui/panel.h"

static const PanelKind *const KINDS[] = {&INVENTORY_PANEL, &CONTROLS_PANEL};

void panel_show(Panel *panel, const Ui *ui, const PanelKind *kind)
{
    if ((kind != NULL) != (panel->kind != NULL))
        sb_pause(ui->client, kind != NULL);
    *panel = (Panel){.kind = kind};
}

bool panel_act(Panel *panel, const Ui *ui, Action action)
{
    for (size_t i = 0; i < SDL_arraysize(KINDS); i++) {
        if (action == KINDS[i]->toggle) {
            panel_show(panel, ui, panel->kind == KINDS[i] ? NULL : KINDS[i]);
            sound_play(ui->sound, "accept");
            return true;
        }
    }
    if (!panel->kind)
        return false;
    if (action == ACTION_BACK)
        panel_show(panel, ui, NULL);
    else if (panel->kind->act)
        panel->kind->act(panel, ui, action);
    return true;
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
    float middle = card.x + card.w / 2;
    ui_card(ui, (Rect){middle - 90, card.y - 20, 180, 34}, BERRY, INK);
    canvas_text(ui->canvas, (Point){middle, card.y - 3}, kind->title,
                (TextStyle){.size = 20, .color = PAPER, .align = TEXT_CENTRE});
    kind->draw(panel, ui, (Rect){card.x + 24, card.y + 34, card.w - 48, card.h - 82});
    ui_hints(ui, (Point){middle, card.y + card.h - 24}, kind->hints, kind->hint_count, FAINT_INK);
}
