/* The names that the writer has looked for, not found, and not yet written. If one of them turns up
 * in the file, another program put it there. All zeroes is empty. */
#pragma once

#include <stdbool.h>

#include "base/memory.h"
#include "base/name_table.h"

/* Some are never written, so the oldest make way. This is far more than can be open at once. */
enum { MAX_ABSENCES = 32768 };

typedef struct Absences {
    NameTable current;
    ARRAY(char *) names; /* a ring, which owns the table's keys */
    size_t added;
} Absences;

void absences_note(Absences *absences, const char *session, bool absent);
bool absences_hold(const Absences *absences, const char *session);
void absences_free(Absences *absences);
