/* The life of a connection: calling, joining, routing what arrives, coming back, and leaving. */
#pragma once

#include "springberry.h"

/* Does all of that which is due at the client's `now`. */
void connection_update(SbClient *client);
