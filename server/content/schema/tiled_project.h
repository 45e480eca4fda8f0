/* Tiled's own files that list the classes of object and their properties.
 *
 * Each function adds what its file lacks and changes nothing that is there: an author may have set
 * a default, and maps depend on it. */
#pragma once

#include "server/content/json/node.h"

/* A .tiled-project, from which Tiled 1.9 and later take the classes. NULL makes a new one.
 * `object_types` is the path of the file below. Returns the project. */
Json *tiled_project_complete(Json *project, const char *object_types);

/* The list of object types, from which Tiled 1.8 takes them. */
void tiled_object_types_complete(Json *types);
