/* The link for browsers: the page, the world's art and WebSockets, on one TCP port. */
#pragma once

#include "base/log.h"
#include "protocol/secure/keys.h"
#include "server/net/link.h"
#include "server/net/web/options.h"

typedef struct WebFile {
    Slice body;
    const char *media_type;
} WebFile;

typedef struct WebContent {
    void *context;
    const PublicKey *key;
    /* The art file named HASH.EXT, or no body. It need last only until the caller returns. */
    WebFile (*find_art)(void *context, const char *name);
} WebContent;

Link *web_link_open(const WebOptions *options, WebContent content, int max_players,
                    int max_per_address, const Log *log, Error *error);

/* It becomes readable when an idle link has a caller. */
int web_link_socket(const Link *link);

typedef struct WebStatistics {
    size_t connections, players;
} WebStatistics;

WebStatistics web_link_statistics(const Link *link);

/* Rereads the certificate, if there is one. On failure the old one stays. */
bool web_link_reload(Link *link, Error *error);
