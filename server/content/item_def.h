/* One entry of a world's item catalogue. */
#pragma once

#include "protocol/model/event.h"

enum { NO_NUMBER = -1 };

typedef struct ItemDef {
    ItemInfo info;       /* what clients are told; `name` and `description` are never NULL */
    int32_t number;      /* the pages' item or medal id, or NO_NUMBER */
    const char *article; /* "a" unless the item says otherwise */
} ItemDef;
