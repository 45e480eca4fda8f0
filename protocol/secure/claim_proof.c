#include "protocol/secure/claim_proof.h"

#include <sodium.h>
#include <string.h>

ClaimProof claim_proof_of_hash(const uint8_t hash[CLAIM_HASH_BYTES], const PublicKey *server)
{
    uint8_t digest[CLAIM_HASH_BYTES];
    crypto_generichash(digest, sizeof digest, server->bytes, sizeof server->bytes, hash,
                       CLAIM_HASH_BYTES);
    ClaimProof proof;
    sodium_bin2hex(proof.text, sizeof proof.text, digest, sizeof digest);
    return proof;
}

ClaimProof claim_proof_of_token(const char *token, const PublicKey *server)
{
    uint8_t hash[CLAIM_HASH_BYTES];
    crypto_generichash(hash, sizeof hash, (const uint8_t *)token, strlen(token), NULL, 0);
    return claim_proof_of_hash(hash, server);
}
