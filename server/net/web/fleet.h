/* A web link as one of a fleet's. A page that one server gave out may be sent on to another, and so
 * must be free to call it, and be let in there. */
#pragma once

#include "server/net/link.h"

enum { MAX_FLEET_ORIGINS = 256, MAX_ORIGIN_SIZE = 300 };

typedef struct WebOrigin {
    char text[MAX_ORIGIN_SIZE];
} WebOrigin;

typedef struct WebFleet {
    bool page_roams;          /* it may open WebSockets to other origins than its own */
    WebOrigin invited;        /* that of the link for browsers, or "" */
    ARRAY(WebOrigin) origins; /* of the other servers, the latest seen last */
} WebFleet;

/* `url` is where browsers reach this very server. */
void web_link_enter_fleet(Link *link, const char *url);

/* Lets in pages from another server's URL, which may be NULL. They outlast that server. */
void web_link_meet(Link *link, const char *url);

bool web_fleet_includes(const WebFleet *fleet, const char *origin);
