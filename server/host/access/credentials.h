/* The passwords that one login brought. Each check is asked again every tick for as long as it
 * waits. */
#pragma once

#include "protocol/model/event.h"
#include "protocol/model/request.h"
#include "server/host/access/access.h"

typedef struct Credentials Credentials;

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
Credentials *credentials_open(Access *access, const JoinRequest *request, Address address);

/* Wipes the passwords and drops any hashing. Accepts NULL. */
void credentials_close(Credentials *credentials);

Ruling credentials_check_server(Credentials *credentials);

/* For a session that exists. */
Ruling credentials_check_session(Credentials *credentials, Verifier *verifier);

/* For a session that does not. Once this passes, credentials_new_verifier gives the verifier that
 * it is to have.
 */
Ruling credentials_check_creation(Credentials *credentials);
const Verifier *credentials_new_verifier(const Credentials *credentials);
