/* The names that the world gives to numbered slots, so that the views can show every session's
 * progress by name, whether or not it has been loaded since. */
#pragma once

#include "persistence/database.h"
#include "protocol/model/save.h"

typedef struct SlotLabel {
    SlotKind kind;
    int32_t slot;
    const char *name;
} SlotLabel;

typedef LIST(SlotLabel) SlotLabels;

/* Replaces them all, within a transaction. */
bool slot_labels_write(Database *database, SlotLabels labels, Error *error);
