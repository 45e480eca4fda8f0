/* Passwords as people keep them: one to a line, with or without a byte order mark or CRLF. */
#pragma once

#include <stdio.h>

#include "base/error.h"

enum { MAX_PASSWORD_BYTES = 128 };

typedef struct Password {
    char text[MAX_PASSWORD_BYTES + 1];
} Password;

/* No error repeats the password. */
bool password_check(const char *text, Error *error);

/* Reads the next line that is not empty. At the end of the stream, that gives "". */
bool password_read(FILE *stream, Password *password, Error *error);

/* Reads up to `count` of them, and at least one, from a file or pipe. The error names it. */
bool password_read_file(const char *path, Password *passwords, size_t count, Error *error);
