/* Playing a script over a connection. */
#pragma once

#include "script.h"

/* Joins, plays the script and leaves. Returns the exit status. */
int runner_play(SbClient *client, Script *script, double timeout_seconds);
