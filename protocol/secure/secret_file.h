/* A random secret kept as hexadecimal digits in a file: a server's key or a player's identity. */
#pragma once

#include "protocol/secure/keys.h"

typedef struct SecretKind {
    const char *heading; /* the comment that a new file starts with */
    const char *name;    /* "an identity file" */
    const char *remedy;  /* for a damaged one */
    bool must_be_private;
} SecretKind;

/* A missing file is first made, whole or not at all, with mode 0600. The error names the path. */
bool secret_file_load(const char *path, const SecretKind *kind, uint8_t secret[KEY_BYTES],
                      Error *error);
