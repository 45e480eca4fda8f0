/* Which of a request's claims to believe: whom a proxy forwards, and which site's page asks. */
#pragma once

#include "base/error.h"
#include "base/memory.h"
#include "server/net/network.h"

typedef ARRAY(Network) Proxies;

/* `list` may be NULL, here and below. */
bool proxies_parse(Proxies *proxies, const char *list, Error *error);
bool proxies_include(const Proxies *proxies, Address address);

/* Follows an X-Forwarded-For header back from `sender`, for as long as a named proxy vouches. */
Address proxies_find_client(const Proxies *proxies, Address sender, const char *forwarded_for);

bool origins_check(const char *list, Error *error);

/* Whether a page from `origin` is one that `host` served, or is listed. */
bool origin_is_allowed(const char *origin, const char *host, const char *list);
