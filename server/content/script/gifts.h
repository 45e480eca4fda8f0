#pragma once

#include "server/content/loader.h"

/* Once every script is read: warns of the gifts that format 1 loses to a full bag, and lists the
 * world's `one_time_gifts`. */
void gifts_study(Loader *loader);
