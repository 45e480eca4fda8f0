/* A server's proof that it knows a login's token already. A token is good on every server, so a
 * client asks for this before it gives one that it made for other names than it was told to join
 * with. It is bound to the server's key, so that another cannot pass it on as its own. */
#pragma once

#include "protocol/secure/keys.h"

enum { CLAIM_HASH_BYTES = 32 };

typedef struct ClaimProof {
    char text[2 * CLAIM_HASH_BYTES + 1];
} ClaimProof;

/* From the token's BLAKE2b hash, which is all that a server keeps. */
ClaimProof claim_proof_of_hash(const uint8_t hash[CLAIM_HASH_BYTES], const PublicKey *server);

ClaimProof claim_proof_of_token(const char *token, const PublicKey *server);
