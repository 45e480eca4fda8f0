/* A route as an ordinary recording. */
#pragma once

#include "server/host/recording/recorder.h"
#include "server/prove/route.h"

/* The bytes of the file, which the caller frees. `header` names the world and the session. */
Bytes record_route(const World *world, const Route *route, RecordingHeader header);
