/* Where other machines reach this server. */
#pragma once

#include "base/text.h"
#include "persistence/ownership.h"

/* Appends the host of a socket that is bound to HOST:PORT. For one on every interface, that is the
 * first address that another machine might reach, or else the loopback one. */
void advertised_append_host(TextBuffer *out, const char *bound);

/* What the fleet is told: what the operator has `given`, completed from the sockets. The invite's
 * addresses will not do, since they may lead to any server. `web_bound` is NULL without a web port.
 */
ServerAddresses advertised_addresses(ServerAddresses given, const char *bound,
                                     const char *web_bound, bool https, Arena *arena);
