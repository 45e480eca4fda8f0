/* The entities that run scripts: an NPC when spoken to, and a trigger when entered. */
#pragma once

#include "server/sim/core/entity.h"

extern const Behaviour NPC_BEHAVIOUR, TRIGGER_BEHAVIOUR;
