/* A solid that is there only while its conditions hold. */
#pragma once

#include "server/sim/core/entity.h"

extern const Behaviour GATE_BEHAVIOUR;
