/* Numbers as spreadsheets write them, with either decimal mark and with grouped thousands. */
#pragma once

#include <stdbool.h>

enum { NUMBER_BYTES = 64 };

/* The decimal marks that a file has been seen to use. They decide what 1,234 and 1.234 mean. */
typedef struct DecimalMarks {
    bool point, comma;
} DecimalMarks;

typedef enum NumberReading { NUMBER_READ, NUMBER_INVALID, NUMBER_AMBIGUOUS } NumberReading;

/* Notes the mark of `text` if it is a number that can be read in only one way. */
void number_note_mark(const char *text, DecimalMarks *marks);

/* Whether the value of `text` depends on which mark is the decimal one. */
bool number_is_unclear(const char *text);

NumberReading number_parse(const char *text, DecimalMarks marks, double *value);

/* The fewest digits that read back as `value`. */
void number_format(char text[NUMBER_BYTES], float value);
