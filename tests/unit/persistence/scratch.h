/* A save in a temporary folder, and the means to fill and examine it. */
#pragma once

#include <semaphore.h>

#include "persistence/store.h"
#include "tests/test.h"

typedef struct Scratch {
    Arena arena;
    const char *folder;
    const char *path;
    Log log; /* the store's */
    Store *store;
    sem_t woken;
} Scratch;

int scratch_set_up(void **state);
int scratch_set_up_in_postgres(void **state); /* within a group that has a cluster.h */
int scratch_tear_down(void **state);

int remove_folder(const char *folder);

#define SAVE_TEST(name)                  \
    static void name##_body(Scratch *s); \
    static void name(void **state)       \
    {                                    \
        name##_body(*state);             \
    }                                    \
    static void name##_body(Scratch *s)
#define WITH_SCRATCH(name) cmocka_unit_test_setup_teardown(name, scratch_set_up, scratch_tear_down)
#define IN_POSTGRES(name) \
    cmocka_unit_test_setup_teardown(name, scratch_set_up_in_postgres, scratch_tear_down)

void start_store(Scratch *s, const char *vfs);
void stop_store(Scratch *s);

/* Flush, and wait for the next reply. The second also checks its type. */
StoreReply next_reply(Scratch *s);
StoreReply expect_reply(Scratch *s, StoreReplyType type);

/* Queues a batch in which Vi gains one coin, bringing the session to `total`. */
void earn_coin(Scratch *s, const char *session, int32_t total);

/* A batch with every type of record, in the order in which they load. */
extern const SaveBatch FULL_BATCH;

/* Runs SQL on a connection of its own. The result reads "a|b;c|d", with NULL as "-". */
const char *run_sql(Scratch *s, const char *sql);
#define assert_sql(s, sql, expected) assert_string_equal(run_sql(s, sql), expected)

void assert_mentions(const char *text, const char *part);
