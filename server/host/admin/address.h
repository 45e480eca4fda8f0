/* Where a server's admin socket is: beside its database, once links are resolved, as FILE.sock. */
#pragma once

#include "base/error.h"

/* The socket's path, to be freed. NULL if the database does not exist. */
char *admin_socket_path(const char *database, Error *error);

/* A socket bound to `path` that only its owner can reach, or -1. It replaces a socket left there,
 * so the caller must hold the database. */
int admin_socket_bind(const char *path, Error *error);

/* A socket connected to the server that holds `database`, or -1. */
int admin_socket_connect(const char *database, Error *error);

/* Whether the other end runs as this process's user or as root. */
bool admin_peer_is_owner(int socket);
