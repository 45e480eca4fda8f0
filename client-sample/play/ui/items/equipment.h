/* The inventory's page of what the player wears. */
#pragma once

#include "client-sample/play/ui/items/list.h"

/* Moves the selection, which it returns, or puts what is selected back in the bag. */
int equipment_act(const Ui *ui, Action action, int selected);
void equipment_draw(const Ui *ui, int selected, Rect list, Rect details);
