/* The link that carries messages over UDP, with ENet. */
#pragma once

#include "base/error.h"
#include "base/log.h"
#include "server/net/link.h"

/* Binds HOST:PORT, where port 0 picks a free one. The limits are those of the transport. */
Link *enet_link_open(const char *listen, int max_players, int max_per_address, const Log *log,
                     Error *error);

int enet_link_socket(const Link *link); /* to wait on while the transport is idle */
