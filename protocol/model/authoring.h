/* What a server tells someone who is editing its world. */
#pragma once

#include <stdint.h>

#include "base/shape.h"

typedef struct Fault {
    const char *file, *place, *cause; /* the file is relative to the world's folder */
} Fault;

typedef struct FaultList {
    LIST(Fault) listed;
    int32_t unlisted;
    LIST(Fault) warnings; /* only of an edit that has no errors */
} FaultList;

typedef struct MapName {
    const char *id, *name;
} MapName;

typedef struct FlagName {
    const char *name;
    int32_t slot; /* -1 if it has no number */
} FlagName;

typedef struct WorldOutline {
    LIST(MapName) maps;
    LIST(FlagName) flags;
} WorldOutline;

extern const Shape FAULT_SHAPE, MAP_NAME_SHAPE, FLAG_NAME_SHAPE;
