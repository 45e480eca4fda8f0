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

/* The file of that name, or no body. It need last only until the caller returns. */
typedef WebFile WebFinder(void *context, const char *name);

typedef struct WebContent {
    void *context;
    const PublicKey *key;
    WebFinder *find_art;   /* by HASH.EXT */
    WebFinder *find_texts; /* the page's words, by a list of languages; may be NULL */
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
