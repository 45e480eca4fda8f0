/* The files that the window finds by itself. The caller gives each path to SDL_free. */
#pragma once

/* The identity file in the user's data folder, which this creates. NULL if it cannot. */
char *paths_identity(void);
