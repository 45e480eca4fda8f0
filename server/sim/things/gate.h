/* A solid that is there only while its conditions hold. */
#pragma once

#include "server/sim/things/entity.h"

extern const Behaviour GATE_BEHAVIOUR;
