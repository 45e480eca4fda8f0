/* The link that carries messages over UDP, with ENet. */
#pragma once

#include "base/error.h"
#include "base/log.h"
#include "server/net/link.h"

/* Binds HOST:PORT, where port 0 picks a free one. The limits are those of the transport. */
Link *enet_link_open(const char *listen, int max_players, int max_per_address, const Log *log,
                     Error *error);

/* Listens for the knock with that number, and tells whether it has come since the last call. */
void enet_link_await_knock(Link *link, uint64_t number);
bool enet_link_take_knock(Link *link);

int enet_link_socket(const Link *link); /* to wait on while the transport is idle */
