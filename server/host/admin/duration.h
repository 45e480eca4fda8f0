/* A length of time as an operator types it. */
#pragma once

#include <stdint.h>

#include "base/error.h"

enum { MAX_DURATION_DAYS = 3650 };

/* Reads 90s, 30m, 12h, 7d, 2w, 1h30m or "3 days". A number alone could mean any, and is refused. */
bool duration_parse(const char *text, int32_t *seconds, Error *error);
