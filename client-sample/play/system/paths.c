#include "client-sample/play/system/paths.h"

#include <SDL.h>
#include <limits.h>
#include <stdbool.h>
#include <stdio.h>
#include <unistd.h>

static const char *const USUAL_FONTS[] = {
    "/usr/share/fonts/truetype/dejavu/DejaVuSans-Bold.ttf",
    "/usr/share/fonts/dejavu-sans-fonts/DejaVuSans-Bold.ttf",
    "/usr/share/fonts/TTF/DejaVuSans-Bold.ttf",
    "/usr/share/fonts/dejavu/DejaVuSans-Bold.ttf",
    "/usr/share/fonts/truetype/liberation/LiberationSans-Bold.ttf",
    "/System/Library/Fonts/Supplemental/Arial Rounded Bold.ttf",
};

char *paths_identity(void)
{
    char *folder = SDL_GetPrefPath("", "springberry"), *path = NULL;
    if (folder)
        SDL_asprintf(&path, "%sidentity", folder);
    SDL_free(folder);
    return path;
}

static char *ask_fontconfig(void)
{
    /* NOLINTNEXTLINE(cert-env33-c): the command is fixed */
    FILE *answer = popen("fc-match --format '%{file}' sans:bold 2>/dev/null", "r");
    if (!answer)
        return NULL;
    char path[PATH_MAX];
    bool found = fgets(path, sizeof path, answer) && access(path, R_OK) == 0;
    pclose(answer);
    return found ? SDL_strdup(path) : NULL;
}

char *paths_font(void)
{
    for (size_t i = 0; i < SDL_arraysize(USUAL_FONTS); i++)
        if (access(USUAL_FONTS[i], R_OK) == 0)
            return SDL_strdup(USUAL_FONTS[i]);
    return ask_fontconfig();
}
