/* The rules that have been corrected since a release. A recording names the version of the rules
 * that made it, and its replay keeps whatever was corrected later. docs/develop/replay.md lists
 * them. */
#pragma once

enum { FIRST_RULES = 1, CURRENT_RULES = 2 };

/* Each has the first version that includes it as its value. */
typedef enum Correction {
    CORRECTION_COLOR_RESET = 2,
    CORRECTION_SPRUNG_ACTORS = 2,
    CORRECTION_KEY_MONEY = 2,
    CORRECTION_CARRIED_ITEMS = 2,
    CORRECTION_SAFE_PLACES = 2,
    CORRECTION_COMPLETE_HASH = 2,
    CORRECTION_KEPT_ITEMS = 2,
    CORRECTION_ABSENT_CARRIERS = 2,
    CORRECTION_SCENES = 2,
    CORRECTION_PATIENT_GATES = 2,
} Correction;
