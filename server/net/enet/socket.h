/* An ENet host on a socket that suits a server. */
#pragma once

#include <enet/enet.h>

#include "base/error.h"
#include "base/log.h"

ENetHost *socket_open(const char *listen, int max_players, const Log *log, Error *error);
