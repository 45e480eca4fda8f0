#include "client-sample/play/ui/panel.h"

static const Hint CONTROLS[] = {
    {"WASD or arrows", "Left stick", "Walk"},      {"Space", "A", "Jump, confirm"},
    {"E or Enter", "X", "Talk, open, confirm"},    {"Q", "RT", "Attack, chop, mine"},
    {"F", "Y", "Throw the beemerang (tap)"},       {"C", "L3", "Scan what is nearby"},
    {"1  2  3", "LB  RB  R3", "Horn, dash, ice"},  {"Esc", "B", "Cancel, close"},
    {"I or Tab", "Start", "Inventory, equipment"}, {"J", NULL, "Quest log"},
    {"T  G", NULL, "Chat, call the party here"},   {"M", NULL, "Sound on or off"},
    {"F3  F4", NULL, "Network figures, clips"},    {"F11", NULL, "Full screen"},
};

static void draw(const Panel *panel, const Ui *ui, Rect area)
{
    (void)panel;
    size_t count = SDL_arraysize(CONTROLS);
    float pitch = area.h / (float)count;
    for (size_t i = 0; i < count; i++) {
        float y = area.y + pitch * ((float)i + 0.5f);
        canvas_text(ui->canvas, (Point){area.x + 36, y}, CONTROLS[i].label,
                    (TextStyle){.size = 16, .color = INK});
        ui_key(ui, (Point){area.x + 350, y}, CONTROLS[i].key);
        if (CONTROLS[i].button)
            ui_key(ui, (Point){area.x + 520, y}, CONTROLS[i].button);
    }
}

const PanelKind CONTROLS_PANEL = {
    .title = "Controls",
    .toggle = ACTION_CONTROLS,
    .draw = draw,
};
