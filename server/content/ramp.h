/* Lowers a ramp to steps, which are all that the movement step and older clients need to know. */
#pragma once

#include "server/content/loader.h"

/* Adds the steps that fill the solid's box, rising the way that the node names. */
void ramp_add(MapLoader *map, Collider solid, Node node);
