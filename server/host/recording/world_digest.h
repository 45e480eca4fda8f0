/* Telling whether a world is the one that a recording was made in. */
#pragma once

#include <stdint.h>

/* A hash of the names and contents of the data files under `folder`, wherever that is. */
uint64_t world_digest(const char *folder);
