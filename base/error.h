/* A failure, in words for the person who has to mend it. */
#pragma once

#include <stdbool.h>

typedef struct Error {
    char message[512];
} Error;

/* Sets the message and returns false, so that a caller can `return error_set(...)`. */
bool error_set(Error *error, const char *format, ...) __attribute__((format(printf, 2, 3)));
