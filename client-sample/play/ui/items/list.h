/* The scrolling list of items that every item screen shows, and the tabs above it. */
#pragma once

#include "client-sample/play/art/goods.h"
#include "client-sample/play/ui/widgets.h"

enum { LIST_ROW_HEIGHT = 36, LIST_TEXT_BYTES = 256, NO_ROW = -1 };

typedef struct ListRow {
    Goods goods; /* no icon if it has no item */
    char label[LIST_TEXT_BYTES];
    char note[32];   /* at the right, such as a count */
    float condition; /* the share of its durability that is left; 0 shows no bar */
    bool faint;
    bool lacking; /* its note is a warning */
} ListRow;

typedef struct List {
    ListRow (*row)(const Ui *ui, const char *source, int index);
    const char *source; /* such as a container's name */
    int count;
    int selected; /* or NO_ROW */
    const char *when_empty;
} List;

void list_draw(const List *list, const Ui *ui, Rect area);
void list_draw_row(const ListRow *row, const Ui *ui, Rect area);

/* Keeps a selection on a list that may have shrunk. */
int list_clamp(int selected, int count);

/* Draws them across the top of `area`, and returns the rest of it. */
Rect tabs_draw(const Ui *ui, Rect area, const char *const *titles, int count, int open);

/* Moves left or right along tabs that wrap round. Other actions leave it. */
int tabs_move(const Ui *ui, Action action, int open, int count);
