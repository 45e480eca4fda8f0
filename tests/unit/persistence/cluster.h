/* A PostgreSQL of the test program's own, which listens only on a socket in a private folder. */
#pragma once

#include <stdbool.h>

#include "base/arena.h"

/* False where the build or the machine lacks PostgreSQL. Under CI that ends the program. */
bool cluster_available(void);

/* For cmocka's groups. */
int cluster_set_up(void **state);
int cluster_tear_down(void **state);

/* Stopping is sudden, as in a crash. */
void cluster_stop(void);
void cluster_start(void);

/* The URL of the database, which is empty again after cluster_clear. */
const char *cluster_url(void);
void cluster_clear(void);

/* Runs SQL in psql. The result reads "a|b;c|d", with NULL as "-". */
const char *cluster_sql(const char *sql, Arena *arena);
