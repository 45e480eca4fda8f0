/* Moves shaped structs in and out of statements by name. The field `slot` is the parameter `:slot`
 * and the column `slot`; a vector `position` is `position_x`, `position_y` and `position_z`. Lists,
 * and fields that a statement does not name, are passed over. */
#pragma once

#include "base/shape.h"
#include "persistence/sql.h"

void columns_bind(Statement *statement, const Shape *shape, const void *value);

/* Fills `value` from the current row. A tagged value must have its type already. */
void columns_read(Statement *statement, const Shape *shape, void *value, Arena *arena);
