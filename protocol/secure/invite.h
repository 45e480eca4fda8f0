/* springberry://HOST:PORT/SESSION#KEY: all that a friend needs to join. */
#pragma once

#include "base/text.h"
#include "protocol/model/limits.h"
#include "protocol/secure/keys.h"

enum { MAX_ADDRESS_BYTES = 253 + sizeof ":65535" - 1 };

typedef struct Invite {
    char address[MAX_ADDRESS_BYTES + 1]; /* HOST or HOST:PORT, not checked further */
    char session[MAX_NAME_BYTES + 1];    /* or "" */
    bool has_key;
    PublicKey key;
} Invite;

/* Refuses an IPv6 address, with or without brackets and a port, since ENet has no IPv6. */
bool address_check_family(const char *address, Error *error);

/* A bare address reads as an invite with neither session nor key. */
bool invite_parse(const char *text, Invite *invite, Error *error);

/* The "/SESSION#KEY" that ends an invite, and a link for browsers too. */
void invite_write_ending(TextBuffer *out, const char *session, const PublicKey *key);

void invite_write(TextBuffer *out, const char *address, const char *session, const PublicKey *key);
