/* A running server: the libuv loop that ticks a host at 60 Hz, and sleeps while it is idle. */
#pragma once

#include "server/host/host.h"

typedef struct Server Server;

Server *server_open(const HostOptions *options, Error *error);

const char *server_address(const Server *server); /* HOST:PORT as bound */
const PublicKey *server_key(const Server *server);

/* HOST:PORT as bound, or NULL if the server has no such port. */
const char *server_web_address(const Server *server);
const char *server_monitor_address(const Server *server);

/* Puts the link for browsers on the status page, if there is one. Call it at most once. */
void server_show_link(Server *server, const char *link);

/* Keeps SIGHUP waiting while the server starts and stops, when it would kill it. Call this before
 * any thread starts. */
void server_hold_hangups(void);

/* Makes SIGINT and SIGTERM do what server_stop does, and SIGHUP reload the world, even one that
 * was kept waiting. */
void server_heed_signals(Server *server);

/* Serves until it has been stopped and everyone has been dismissed. */
void server_run(Server *server);

/* Asks the server to save, say goodbye and return from server_run. Safe from any thread. */
void server_stop(Server *server);

/* Frees the server. False if some progress could not be saved. */
bool server_close(Server *server, Error *error);
