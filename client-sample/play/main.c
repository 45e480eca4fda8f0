/* springberry-play: the playable window. See docs/play/playing.md. */
#include "client-sample/play/app.h"
#include "client-sample/play/draw/fonts.h"
#include "client-sample/play/system/paths.h"

#include <SDL_ttf.h>
#include <stdio.h>
#include <stdlib.h>

static int fail(const char *problem, const char *detail)
{
    fprintf(stderr, "springberry-play: %s: %s\n", problem, detail);
    return EXIT_FAILURE;
}

static int play_in(const Options *options, SDL_Window *window)
{
    SDL_SetHint(SDL_HINT_RENDER_BATCHING, "1"); /* naming a renderer would turn it off */
    SDL_Renderer *renderer = SDL_CreateRenderer(window, -1, SDL_RENDERER_PRESENTVSYNC);
    if (!renderer)
        return fail("cannot draw in the window", SDL_GetError());
    int status = EXIT_SUCCESS;
    Canvas *canvas = canvas_create(renderer, options->font);
    if (!canvas)
        status = fail(options->font, "not a readable font; give another with --font");
    else if (!app_run(options, window, canvas))
        status = fail("cannot play", SDL_GetError());
    canvas_free(canvas);
    SDL_DestroyRenderer(renderer);
    return status;
}

static SDL_Window *create_window(const Options *options, int samples)
{
    SDL_GL_SetAttribute(SDL_GL_MULTISAMPLEBUFFERS, samples > 0);
    SDL_GL_SetAttribute(SDL_GL_MULTISAMPLESAMPLES, samples);
    Uint32 flags = SDL_WINDOW_RESIZABLE | SDL_WINDOW_ALLOW_HIGHDPI |
                   (samples > 0 ? SDL_WINDOW_OPENGL : 0) |
                   (options->fullscreen ? SDL_WINDOW_FULLSCREEN_DESKTOP : 0);
    return SDL_CreateWindow("Springberry", SDL_WINDOWPOS_CENTERED, SDL_WINDOWPOS_CENTERED,
                            CANVAS_WIDTH, CANVAS_HEIGHT, flags);
}

/* Without a display, SDL falls back on a driver that shows nothing. */
static bool has_display(void)
{
    const char *driver = SDL_GetCurrentVideoDriver();
    return SDL_getenv("SDL_VIDEODRIVER") ||
           (strcmp(driver, "offscreen") != 0 && strcmp(driver, "dummy") != 0);
}

static int play(const Options *options)
{
    if (SDL_Init(SDL_INIT_VIDEO) != 0 || TTF_Init() != 0)
        return fail("cannot open a window", SDL_GetError());
    if (!has_display())
        return fail("cannot open a window", "there is no display; springberry-bot needs none");
    SDL_InitSubSystem(SDL_INIT_GAMECONTROLLER); /* the keyboard is enough if this fails */

    /* Multisampling smooths the shapes' edges, but not every display offers it. */
    const char *renderer = SDL_GetHint(SDL_HINT_RENDER_DRIVER);
    bool in_software = renderer && strcmp(renderer, "software") == 0;
    SDL_Window *window = in_software ? NULL : create_window(options, 4);
    if (!window)
        window = create_window(options, 0);
    if (!window)
        return fail("cannot open a window", SDL_GetError());
    SDL_SetWindowMinimumSize(window, CANVAS_WIDTH / 2, CANVAS_HEIGHT / 2);
    int status = play_in(options, window);
    SDL_DestroyWindow(window);
    return status;
}

int main(int argc, char **argv)
{
    Options options;
    int status = options_parse(&options, argc, argv);
    if (status != OPTIONS_KEEP_GOING)
        return status;

    char *font = NULL, *identity = NULL;
    options.own_font = options.font != NULL;
    if (!options.font)
        options.font = font = fonts_usual_path();
    if (!options.identity)
        options.identity = identity = paths_identity();
    if (!options.font)
        status = fail("found no font", "install fonts-dejavu-core, or give one with --font");
    else if (!options.identity)
        status = fail("no place for the identity file, so give --identity", SDL_GetError());
    else
        status = play(&options);
    TTF_Quit();
    SDL_Quit();
    SDL_free(font);
    SDL_free(identity);
    return options.damaged_invite ? EXIT_USAGE : status;
}
