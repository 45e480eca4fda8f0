/* Whether the party's progress lets a placed entity exist. docs/make/rules.md lists the rules. */
#pragma once

#include "server/sim/core/state.h"

bool existence_allows(const Map *map, const EntityDef *def);

bool row_gate_is_open(const Map *map, const RowGate *gate);
