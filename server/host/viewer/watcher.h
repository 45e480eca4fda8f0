/* One page that shows a recording. It is sent what the player whom it follows was sent, and has its
 * own place, speed and choice of player. */
#pragma once

#include "server/host/viewer/reel.h"
#include "server/net/transport.h"

typedef struct Watcher Watcher;

/* Admits the connection, and starts playing from the beginning. */
Watcher *watcher_create(Reel *reel, Connection *connection, const JoinRequest *join);
void watcher_free(Watcher *watcher);

/* Obeys `play`, `seek` and `follow`. Nothing that a watcher asks reaches the rules. */
void watcher_request(Watcher *watcher, const Request *request);

/* Call it sixty times a second. It does a bounded amount of work. */
void watcher_tick(Watcher *watcher);
