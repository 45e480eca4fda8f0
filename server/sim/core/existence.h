/* Whether the party's progress lets a placed entity exist. docs/make/rules.md lists the rules. */
#pragma once

#include "server/sim/core/entity.h"

bool existence_allows(const Map *map, const EntityDef *def);
