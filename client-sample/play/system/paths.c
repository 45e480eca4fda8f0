#include "client-sample/play/system/paths.h"

#include <SDL.h>

char *paths_identity(void)
{
    char *folder = SDL_GetPrefPath("", "springberry"), *path = NULL;
    if (folder)
        SDL_asprintf(&path, "%sidentity", folder);
    SDL_free(folder);
    return path;
}
