/* One login's way past the locks. Each check is asked again every tick for as long as it waits. */
#pragma once

#include "protocol/model/event.h"
#include "protocol/model/request.h"
#include "server/host/access/access.h"

typedef struct Entry Entry;

/* All zeroes lets the login on. */
typedef struct Ruling {
    bool waits; /* any refusal then applies only once the login has waited too long */
    Reason refusal;
    const char *text;
} Ruling;

static inline bool ruling_passes(Ruling ruling)
{
    return !ruling.waits && ruling.refusal == REASON_UNKNOWN;
}

/* The request's passwords must be within MAX_PASSWORD_BYTES. */
Entry *entry_open(Access *access, const JoinRequest *request, Address address);

/* Wipes the passwords and drops any hashing. Accepts NULL. */
void entry_close(Entry *entry);

Ruling entry_check_server(Entry *entry);

/* For a session that exists. */
Ruling entry_check_session(Entry *entry, Lock *lock);

/* For a session that does not. Once this passes, entry_new_lock gives the lock that it is to have.
 */
Ruling entry_check_creation(Entry *entry);
const Lock *entry_new_lock(const Entry *entry);
