/* Tells a service manager that players can join, by the protocol of sd_notify(3). */
#pragma once

#include "base/log.h"

/* Does nothing unless $NOTIFY_SOCKET is set. A failure is logged. */
void readiness_announce(const Log *log);
