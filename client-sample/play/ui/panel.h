/* The screens that cover the world. One is open at a time.
 *
 * To add one, define a PanelKind in a file of its own, and list it in panel.c. */
#pragma once

#include "client-sample/play/ui/items/stack_menu.h"

enum { PANEL_MAX_HINTS = 8 };

typedef struct PanelKind PanelKind;

typedef struct Panel {
    const PanelKind *kind; /* NULL while none is open */
    int tab, row;
    StackMenu menu;
    char notice[256]; /* a refusal, or what was made */
    Color notice_color;
    double notice_until;
} Panel;

/* One with a toggle pauses the player. One without shows what sb_opened has, takes its title from
 * that, and is open only while there is such a thing. */
struct PanelKind {
    const char *title;
    Action toggle;
    /* Lists all but the hint for closing, and returns how many. It and `act` may be NULL. */
    size_t (*hints)(const Panel *panel, const Ui *ui, Hint *row);
    void (*act)(Panel *panel, const Ui *ui, Action action);
    void (*draw)(const Panel *panel, const Ui *ui, Rect area);
};

extern const PanelKind INVENTORY_PANEL, CONTROLS_PANEL, CONTAINER_PANEL, DESK_PANEL, QUESTS_PANEL;

/* Opens a panel, or closes the open one for NULL. */
void panel_show(Panel *panel, const Ui *ui, const PanelKind *kind);

/* Call it after each sb_update, to drop what the server has taken away. */
void panel_check(Panel *panel, const Ui *ui);

/* Returns whether it shows the event's text itself. */
bool panel_react(Panel *panel, const Ui *ui, const SbEvent *event);

/* Returns whether the action was a panel's to take. */
bool panel_act(Panel *panel, const Ui *ui, Action action);

void panel_draw(const Panel *panel, const Ui *ui);
