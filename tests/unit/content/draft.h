/* A world written to a temporary folder for one test. JSON here uses single quotes, which the
 * reader accepts, to spare the backslashes. */
#pragma once

#include "server/content/world.h"
#include "tests/test.h"

#define FLOOR "'solids': [{'min': [-30, -1, -30], 'max': [30, 0, 30]}]"
#define START "'start': {'map': 'field'}"

typedef struct Draft {
    char folder[256];
    Diagnostics diagnostics;
    World *world;
} Draft;

/* A sound world: world.json, and maps/field.json with only a floor. */
Draft draft_new(void);
void draft_free(Draft *draft);

/* Writes a file, making its folders. */
void draft_write(const Draft *draft, const char *path, const char *text);
void draft_remove(const Draft *draft, const char *path);

/* Rewrites maps/field.json as the floor and these entities. */
void draft_place(const Draft *draft, const char *entities);

/* Loads the world, which must have no fault at all. */
const World *draft_load(Draft *draft);

/* Loads the world, which must have exactly these faults, in order. Each text is a part of the line
 * printed for one. */
#define draft_expect(draft, ...) draft_expect_list(draft, (const char *[]){__VA_ARGS__, NULL})
void draft_expect_list(Draft *draft, const char *const *faults);

#define assert_faults(diagnostics, ...) \
    assert_fault_list(diagnostics, (const char *[]){__VA_ARGS__, NULL})
void assert_fault_list(const Diagnostics *diagnostics, const char *const *faults);

#define assert_units(vec, ...) assert_vec(vec, (const double[]){__VA_ARGS__})
void assert_vec(Vec3 vec, const double units[3]);

/* Compares a query with its terms' names and numbers, such as "FLAG 5, !ANY (FLAG 6)". */
void assert_query(Query query, const char *wanted);
