/* The screens that cover the world and pause the player. One is open at a time.
 *
 * To add one, define a PanelKind in a file of its own, and list it in panel.c. */
#pragma once

#include "client-sample/play/ui/widgets.h"

typedef struct PanelKind PanelKind;

typedef struct Panel {
    const PanelKind *kind; /* NULL while none is open */
    int tab, row;
} Panel;

struct PanelKind {
    const char *title;
    Action toggle;
    const Hint *hints;
    size_t hint_count;
    void (*act)(Panel *panel, const Ui *ui, Action action); /* may be NULL */
    void (*draw)(const Panel *panel, const Ui *ui, Rect area);
};

extern const PanelKind INVENTORY_PANEL, CONTROLS_PANEL;

/* Opens a panel, or closes the open one for NULL. */
void panel_show(Panel *panel, const Ui *ui, const PanelKind *kind);

/* Returns whether the action was a panel's to take. */
bool panel_act(Panel *panel, const Ui *ui, Action action);

void panel_draw(const Panel *panel, const Ui *ui);
