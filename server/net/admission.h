/* The checks that a client passes before the listener hears of it. */
#pragma once

#include "server/net/connection.h"

/* How many slots an IPv4 address may hold. */
size_t admission_address_limit(const Transport *transport, uint32_t address);

/* Refuses a client that has connected in a way that cannot work. */
void admission_greet(Connection *connection);

/* Refuses a stranger's request to join, or passes it to the listener. */
void admission_request(Connection *connection, JoinRequest request);
