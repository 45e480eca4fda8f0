/* The small menu of what can be done with one stack. The server decides whether it happens. */
#pragma once

#include "client-sample/play/ui/items/list.h"

typedef enum MenuStage { MENU_SHUT, MENU_CHOOSING, MENU_COUNTING, MENU_PLACING } MenuStage;

/* All zeroes is shut. */
typedef struct StackMenu {
    MenuStage stage;
    char container[LIST_TEXT_BYTES], item[LIST_TEXT_BYTES];
    int index; /* of the stack */
    int row;   /* of the menu */
    int value; /* the count or the place that is being chosen */
} StackMenu;

void stack_menu_open(StackMenu *menu, const Ui *ui, const char *container, int index);

/* Returns whether the action was the menu's to take. `selected` is the row of the stack's list,
 * which follows a stack that is being moved. */
bool stack_menu_act(StackMenu *menu, const Ui *ui, Action action, int *selected);

/* Shuts it if its stack has gone, as when a partner has taken it. */
void stack_menu_check(StackMenu *menu, const Ui *ui);

/* In the middle of `area`, if it is open. */
void stack_menu_draw(const StackMenu *menu, const Ui *ui, Rect area);
