/* Logging in without giving a token away. A client makes an Ed25519 key from its token, and signs
 * the key that the server proved in the handshake. That is of no use at a server with another key,
 * while what the server saves holds on any, so sessions can move. */
#pragma once

#include "protocol/model/request.h"
#include "protocol/secure/keys.h"

enum { LOGIN_HASH_BYTES = 32, SIGNATURE_BYTES = 64, SIGNATURE_CHARACTERS = 86 };

/* What a client puts in its `join`. */
typedef struct SignedLogin {
    KeyText key;
    char signature[SIGNATURE_CHARACTERS + 1];
    /* By a key made from the token's plain hash, which is all that the first release saved. */
    char hash_signature[SIGNATURE_CHARACTERS + 1];
    KeyText token; /* for this server only, in case it is too old to know of signatures */
} SignedLogin;

SignedLogin login_sign(const char *token, const PublicKey *server);

/* `login` must outlast `join`. */
void login_put(const SignedLogin *login, JoinRequest *join);

/* What a server makes of a join. It holds no token. All zeroes proves nothing. */
typedef struct Evidence {
    bool given;
    uint8_t hash[LOGIN_HASH_BYTES]; /* of the login's key: what to save */

    /* The rest is for logins that the first release saved. */
    bool has_old_hash;
    uint8_t old_hash[LOGIN_HASH_BYTES]; /* one that it is known to fit */
    bool has_hash_signature;
    uint8_t hash_signature[SIGNATURE_BYTES];
    PublicKey server, key;
} Evidence;

Evidence evidence_of_token(const char *token);

/* False if the join is signed, but not rightly or not for this server. */
bool evidence_of_join(const JoinRequest *join, const PublicKey *server, Evidence *evidence);

/* Whether it proves the login for which that hash is saved, by this release or the first. */
bool evidence_fits(Evidence *evidence, const uint8_t saved[LOGIN_HASH_BYTES]);
