#pragma once

#include "server/content/entities/reader.h"

/* Reads the rest of an entity as a placed fixture. `item` is NULL after an error. */
void object_place(Placing placing, const ItemDef *item);
