/* The running window: it routes input to the interface or the player, and draws each frame. */
#pragma once

#include "client-sample/play/draw/canvas.h"
#include "client-sample/play/system/options.h"

#include <SDL.h>

/* Plays until the player quits. On failure, returns false and SDL_GetError says why. */
bool app_run(const Options *options, SDL_Window *window, Canvas *canvas);
