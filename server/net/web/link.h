/* The link for browsers: the page, the world's art and WebSockets, on one TCP port. */
#pragma once

#include "base/log.h"
#include "protocol/secure/keys.h"
#include "server/net/link.h"
#include "server/net/web/options.h"

typedef struct WebContent {
    void *context;
    const PublicKey *key;
    /* The art file named HASH.EXT, or no bytes. They need last only until the caller returns. */
    Slice (*find_art)(void *context, const char *name);
} WebContent;

Link *web_link_open(const WebOptions *options, WebContent content, int max_players,
                    int max_per_address, const Log *log, Error *error);

/* It becomes readable when an idle link has a caller. */
int web_link_socket(const Link *link);

/* Rereads the certificate, if there is one. On failure the old one stays. */
bool web_link_reload(Link *link, Error *error);
