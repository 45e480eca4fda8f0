/* Whether the party's progress lets a placed entity exist. docs/make/rules.md lists the rules. */
#pragma once

#include "server/sim/things/entity.h"

bool existence_allows(const Stage *stage, const EntityDef *def);
