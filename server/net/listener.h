/* A TCP socket to listen on, for the web link or the monitor. */
#pragma once

#include "base/error.h"
#include "server/net/address.h"

typedef struct Listener {
    int socket;
    bool loopback;
    char address[sizeof(AddressText)]; /* HOST:PORT as bound */
} Listener;

/* `address` is PORT, HOST:PORT or [IPV6]:PORT. Without a host it is 127.0.0.1. */
bool listener_open(Listener *listener, const char *address, Error *error);

/* Whether HOST or HOST:PORT can only mean this machine. */
bool listener_is_loopback(const char *authority);
