/* The memory that loaded sessions may take. Running out would end every session, and a party
 * cannot be refused a map once it plays. So each player reserves, on joining, what they would need
 * in the world's largest map. */
#pragma once

#include "base/log.h"
#include "protocol/model/limits.h"
#include "server/host/host.h"

enum { MEBIBYTE = 1024 * 1024 };

/* What a session of one world reserves, by its number of players. */
typedef struct MemoryCost {
    uint64_t bytes[MAX_SEATS + 1];
} MemoryCost;

typedef struct Budget {
    uint64_t limit;
    MemoryCost cost; /* of the world in force */
    uint64_t next_warning_ms;
} Budget;

/* Call it once the world is loaded and the threads run, since the default is a share of what they
 * have left. */
Budget budget_make(const HostOptions *options);

uint64_t budget_reserved(const Host *host);

/* Whether that player may wait for a seat. One who only replaces their own login always may. */
bool budget_admits(Host *host, const char *session, const char *player);

/* Prices the sessions by another world from now on, unless they would outgrow the budget in it. */
bool budget_change_world(Host *host, const World *world, Error *error);
