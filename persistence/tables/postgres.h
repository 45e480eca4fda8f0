/* All of a save's schema in PostgreSQL. */
#pragma once

#include "base/arena.h"

/* The script that makes a blank database a save of SAVE_VERSION, in its current schema. */
const char *tables_postgres_script(Arena *arena);
