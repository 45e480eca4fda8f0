/* What the bot prints: one JSON object a line on stdout, and its complaints on stderr. */
#pragma once

#include <stdio.h>

#include "springberry.h"

enum { EXIT_USAGE = 2 };

/* Starts a line's object, which output_end closes and flushes. */
void output_begin(FILE *out, const char *event);
void output_end(FILE *out);

/* Add one member each. */
void output_text(FILE *out, const char *key, const char *text);
void output_number(FILE *out, const char *key, long number);
void output_truth(FILE *out, const char *key, bool truth);
void output_place(FILE *out, SbClient *client); /* "map" and the server's "position" */

/* Prints a whole line for one of the library's events. */
void output_event(FILE *out, SbClient *client, const SbEvent *event);

/* Writes one line to stderr, with any control characters made harmless. */
void output_complaint(const char *format, ...) __attribute__((format(printf, 1, 2)));
