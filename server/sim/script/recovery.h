/* A crash in a scene is the same as leaving it. */
#pragma once

#include "server/sim/core/state.h"

/* Finishes every scene that the save has a place in, before anyone can join. */
void scenes_recover(Session *session);
