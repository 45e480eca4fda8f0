/* Where a server's admin socket is: beside its database, once links are resolved, as FILE.sock.
 * Spare sockets, which have no file, keep it in reach when that one has been removed or moved.
 * A server on PostgreSQL has only a spare one, unless the operator chooses a file. */
#pragma once

#include "base/arena.h"
#include "base/error.h"

enum { ADMIN_SPARE_SOCKETS = 2 };

typedef struct AdminPlace {
    const char *database;
    const char *chosen; /* the socket's file, or NULL to go by the database */
} AdminPlace;

/* NULL if the socket has no file. */
const char *admin_socket_path(AdminPlace place, Arena *arena);

/* A socket bound to `path` that only its owner can reach, or -1. It replaces a socket left there,
 * but without `replace` only one that nothing listens on. */
int admin_socket_bind(const char *path, bool replace, Error *error);

/* One of the spare sockets, or -1 if its address is taken. Anyone can connect to it. */
int admin_socket_bind_spare(const char *database, size_t which);

/* A socket connected to the server at that place, or -1. */
int admin_socket_connect(AdminPlace place, Error *error);

/* Whether the other end runs as this process's user or as root. */
bool admin_peer_is_owner(int socket);
