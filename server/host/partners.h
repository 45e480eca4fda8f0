/* Tells the clients that asked for it where their partners on other maps are. Snapshots already
 * show those on their own. Like snapshots, this is a view of the session and no part of it. */
#pragma once

#include "server/host/instance.h"

/* Call it after each step. It looks once a second, and sends only what is news. */
void partners_report(Instance *instance);
