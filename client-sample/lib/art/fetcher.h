/* The art files that an application has asked for. All zeroes is none. */
#pragma once

#include "base/error.h"
#include "base/name_table.h"
#include "protocol/model/event.h"
#include "springberry.h"

typedef struct Fetcher {
    const char *cache; /* the folder, or NULL */
    NameTable by_hash;
    ARRAY(struct Fetch *) all;
    ARRAY(struct Fetch *)
    pending; /* oldest first; the server has been asked for the first `asked` */
    size_t asked;
    double spent_until; /* the time up to which the allowance of requests is used up */
} Fetcher;

/* The file's bytes, or NULL until they are here. */
const void *fetcher_get(Fetcher *fetcher, const SbArt *art);

/* The hash to send a `fetch` for now, or NULL. */
const char *fetcher_next_request(Fetcher *fetcher, double now);

/* False if the server has sent something other than the file that it listed. */
bool fetcher_apply_event(Fetcher *fetcher, const Event *event, Error *error);

void fetcher_free(Fetcher *fetcher);
