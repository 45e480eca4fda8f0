/* The checks that a client passes before the listener hears of it. */
#pragma once

#include "server/net/connection.h"

/* Refuses a newcomer whose address has too many connections. */
void admission_greet(Connection *connection);

/* Refuses a stranger's request to join, or passes it to the listener. */
void admission_request(Connection *connection, JoinRequest request);
