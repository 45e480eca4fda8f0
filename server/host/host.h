/* Everything that a server does in a tick, without the clock that drives it: the transport, the
 * store and the instances between them. */
#pragma once

#include "base/error.h"
#include "base/log.h"
#include "protocol/secure/keys.h"
#include "server/content/world.h"
#include "server/host/access/options.h"
#include "server/net/web/options.h"

typedef struct Host Host;

/* The world and the log must outlive the host. */
typedef struct HostOptions {
    const World *world;
    const char *world_folder;  /* to reload it from, or NULL */
    bool watch;                /* reload whenever the files there change */
    uint64_t fingerprint;      /* for that: theirs from before `world` was read */
    const char *author_secret; /* what grants the author's tools, or NULL */
    const char *monitor;       /* [HOST:]PORT for a server to answer HTTP on, or NULL */
    const char *database;
    int ledger_days;           /* 0 keeps the whole ledger */
    int expire_days;           /* 0 keeps idle sessions */
    const char *key_file;      /* NULL for the database's path with ".key" added */
    const char *admin_socket;  /* NULL to go by the database */
    const char *export_folder; /* NULL for the database's path with ".exports" added */
    bool allow_plain;          /* unencrypted clients on other machines */
    const char *listen;        /* HOST:PORT */
    /* Where the fleet sends this server's players, or NULL to go by its sockets. */
    const char *advertise_address, *advertise_url;
    WebOptions web; /* without `listen`, there is no web link */
    int max_players;
    int session_mib; /* the memory for loaded sessions; 0 follows the process's limits */
    AccessOptions access;
    const Log *log;
    struct BackupHistory *backups; /* or NULL; it must outlive the server */
    struct Recorder *recorder;     /* or NULL; it must outlive the host */
} HostOptions;

/* Binds the port and only then opens the database, so that a busy port creates no file. `wake` is
 * called from another thread when the store has something for the next tick. */
Host *host_open(const HostOptions *options, void (*wake)(void *context), void *context,
                Error *error);

/* Frees the host. False if progress that was to be saved on stopping was not. */
bool host_close(Host *host, Error *error);

const char *host_address(const Host *host); /* HOST:PORT as bound */
const PublicKey *host_key(const Host *host);
const char *host_web_address(const Host *host); /* likewise, or NULL */

/* One for each link, or -1. A caller makes it readable. */
enum { HOST_SOCKETS = 2 };
int host_socket(const Host *host, size_t index);

/* `now_ms` is any monotonic clock. */
void host_tick(Host *host, uint64_t now_ms);

/* Whether a tick has nothing to do until a socket is readable or `wake` is called. */
bool host_is_idle(const Host *host);

/* How long a stopping host waits for the store, and then for clients to take their goodbye. */
enum { STOP_SAVE_MS = 5000, STOP_GOODBYE_MS = 1000 };

/* Begins to save and dismiss everyone. Keep ticking until host_has_stopped. */
void host_stop(Host *host, uint64_t now_ms);
bool host_has_stopped(const Host *host);
