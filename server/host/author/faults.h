/* Showing players why the latest edit of the world was refused, or else its warnings.
 *
 * Faults quote the world's files, so they go to the author if the server has one, and otherwise to
 * everyone only on a server that is watching. They never say where the world's folder is. */
#pragma once

#include "server/content/diagnostics.h"
#include "server/host/host.h"

/* Replaces them with the faults of a reload of `folder`, and tells those who may know. */
void faults_replace(Host *host, const Diagnostics *found, const char *folder);
