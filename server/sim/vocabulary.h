/* Worlds are read with the commands and query terms that these rules have. */
#pragma once

#include "server/content/world.h"

Vocabulary rules_vocabulary(void);

/* world_read with that vocabulary. */
World *world_load(const char *folder, Diagnostics *diagnostics);
