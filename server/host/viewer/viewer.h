/* Serves the page to those who watch a recording. It has no save, and opens no UDP port. */
#pragma once

#include "server/host/viewer/reel.h"
#include "server/net/web/link.h"

typedef struct Viewer Viewer;

typedef struct ViewerOptions {
    WebOptions web;
    bool allow_plain;
} ViewerOptions;

/* Where browsers find it. */
typedef struct ViewerAddress {
    const char *bound;  /* HOST:PORT */
    const char *secret; /* asked for as the session: a recording holds names and chat */
    const PublicKey *key;
} ViewerAddress;

/* From now on, SIGINT and SIGTERM only end viewer_run. `reel` and `log` must outlive it. */
Viewer *viewer_open(Reel *reel, const ViewerOptions *options, const Log *log, Error *error);
ViewerAddress viewer_address(const Viewer *viewer);
void viewer_run(Viewer *viewer);
void viewer_close(Viewer *viewer);
