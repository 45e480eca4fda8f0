/* What is always over the world: money, berries, health, stamina, the map's name, the party, toasts
 * and hints. */
#pragma once

#include "client-sample/play/ui/feed.h"

typedef struct Hud {
    Feed toasts;
    int berries;
    bool berries_counted;
    double money_until, detector_until; /* how long each is highlighted */
    double arrived_at;                  /* on this map */
    double hints_until;
} Hud;

void hud_react(Hud *hud, const Ui *ui, const SbEvent *event);
void hud_toast(Hud *hud, const Ui *ui, const char *text);
void hud_draw(Hud *hud, const Ui *ui);
void hud_draw_hints(const Hud *hud, const Ui *ui);
