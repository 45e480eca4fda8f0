/* The file that keeps the key by which clients know this server. */
#pragma once

#include "server/host/host.h"
#include "server/net/transport.h"

const char *key_file_path(const HostOptions *options, Arena *arena);

/* Reads the key, making it on the first start, and gives it to the transport. */
bool key_file_install(const HostOptions *options, Transport *transport, Error *error);
