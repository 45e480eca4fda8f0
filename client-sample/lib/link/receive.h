/* Applies what a server sends to the client's picture of the world. False means malformed. */
#pragma once

#include "base/error.h"
#include "protocol/model/event.h"
#include "protocol/wire/message.h"
#include "springberry.h"

/* Any event but `refused` and `goodbye`. */
bool receive_event(SbClient *client, const Event *event, Error *error);

/* A `map` event, which the pending blueprint completes. */
bool receive_map_by_blueprint(SbClient *client, const Event *map, Error *error);

bool receive_snapshot(SbClient *client, Slice message, Error *error);
