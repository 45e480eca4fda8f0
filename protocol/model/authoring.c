#include "protocol/model/authoring.h"

/* clang-format off */
const Shape FAULT_SHAPE = {.size = sizeof(Fault), .fields = FIELDS(
    FIELD(Fault, file, "file", FIELD_TEXT),
    FIELD(Fault, place, "place", FIELD_TEXT),
    FIELD(Fault, cause, "cause", FIELD_TEXT))};

const Shape MAP_NAME_SHAPE = {.size = sizeof(MapName), .fields = FIELDS(
    FIELD(MapName, id, "id", FIELD_TEXT),
    FIELD(MapName, name, "name", FIELD_TEXT))};

const Shape FLAG_NAME_SHAPE = {.size = sizeof(FlagName), .fields = FIELDS(
    FIELD(FlagName, name, "name", FIELD_TEXT),
    FIELD(FlagName, slot, "slot", FIELD_INT))};
/* clang-format on */
