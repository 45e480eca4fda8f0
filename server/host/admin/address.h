/* Where a server's admin socket is: beside its database, once links are resolved, as FILE.sock.
 * Spare sockets, which have no file, keep it in reach when that one has been removed or moved. */
#pragma once

#include "base/arena.h"
#include "base/error.h"

enum { ADMIN_SPARE_SOCKETS = 2 };

const char *admin_socket_path(const char *database, Arena *arena);

/* A socket bound to `path` that only its owner can reach, or -1. It replaces a socket left there,
 * so the caller must hold the database. */
int admin_socket_bind(const char *path, Error *error);

/* One of the spare sockets, or -1 if its address is taken. Anyone can connect to it. */
int admin_socket_bind_spare(const char *database, size_t which);

/* A socket connected to the server that holds `database`, or -1. */
int admin_socket_connect(const char *database, Error *error);

/* Whether the other end runs as this process's user or as root. */
bool admin_peer_is_owner(int socket);
