/* Following a proof as it runs: one line on a terminal, and Ctrl+C. */
#pragma once

#include "server/prove/prove.h"

typedef struct ProgressLine {
    size_t maps;
    double began, drawn; /* in seconds; `drawn` is 0 until it has been */
} ProgressLine;

/* Has the proof stop at SIGINT or SIGTERM, and show how it is going if stderr is a terminal. */
void progress_line_begin(ProgressLine *line, const World *world, ProveOptions *options);

/* Wipes the line, and returns the seconds since it began. */
double progress_line_end(const ProgressLine *line);
