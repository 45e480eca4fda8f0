/* How a stack of items is shown. */
#pragma once

#include "client-sample/play/ui/items/list.h"

/* NULL past either end. */
const SbStack *stack_at(const Ui *ui, const char *container, int index);
int stack_count(const Ui *ui, const char *container);

/* An item's name, or its id if the world no longer has it. */
const char *item_name(const Ui *ui, const char *id);
bool item_is(const Ui *ui, const char *id, const char *item_class);

/* With its material's bonus. Both accept a NULL stack. */
int32_t stack_damage(const Ui *ui, const SbStack *stack);
int32_t stack_armor(const Ui *ui, const SbStack *stack);

ListRow stack_row(const Ui *ui, const SbStack *stack);
List stack_list(const Ui *ui, const char *container, int selected, const char *when_empty);

/* A card with its picture, figures and description. Draws nothing for NULL. */
void stack_draw_details(const Ui *ui, const SbStack *stack, Rect area);
