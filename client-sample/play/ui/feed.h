/* Lines that show for a while: toasts at the top right, and the party's chat at the bottom left. */
#pragma once

#include "client-sample/play/ui/widgets.h"

enum { FEED_LINES = 6, FEED_LINE_BYTES = 512 };

typedef struct FeedLine {
    char text[FEED_LINE_BYTES];
    Color color;
    double until;
} FeedLine;

typedef struct Feed {
    FeedLine lines[FEED_LINES]; /* the newest first */
} Feed;

void feed_add(Feed *feed, double until, Color color, const char *format, ...)
    __attribute__((format(printf, 4, 5)));

/* Stacks the lines in `area`: down its right side or up its left. `recall` shows old ones too. */
void feed_draw(const Feed *feed, const Ui *ui, Rect area, TextAlign side, bool recall);
