/* Linked into the window, this works SDL's virtual joysticks by lines from stdin:
 *
 *     PAD plug 1       PAD plug 0       PAD a 1       PAD leftx -32768
 *
 * PAD counts from 0, and the controls have SDL's names. A line is echoed once it has been applied,
 * and SDL hears of each before the next. */
#include <SDL.h>
#include <poll.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>

enum { PADS = 2 };

typedef struct Pad {
    SDL_Joystick *joystick;
    SDL_JoystickID id;
} Pad;

static Pad pads[PADS];

static bool plug(Pad *pad)
{
    pad->joystick = SDL_JoystickOpen(SDL_JoystickAttachVirtual(
        SDL_JOYSTICK_TYPE_GAMECONTROLLER, SDL_CONTROLLER_AXIS_MAX, SDL_CONTROLLER_BUTTON_MAX, 0));
    pad->id = SDL_JoystickInstanceID(pad->joystick);
    for (int axis = SDL_CONTROLLER_AXIS_TRIGGERLEFT; axis < SDL_CONTROLLER_AXIS_MAX; axis++)
        SDL_JoystickSetVirtualAxis(pad->joystick, axis, SDL_JOYSTICK_AXIS_MIN); /* at rest */
    return pad->joystick;
}

static bool unplug(Pad *pad)
{
    int index = 0;
    while (index < SDL_NumJoysticks() && SDL_JoystickGetDeviceInstanceID(index) != pad->id)
        index++;
    SDL_JoystickClose(pad->joystick);
    return SDL_JoystickDetachVirtual(index) == 0;
}

static bool apply(char *line)
{
    const char *number = strtok(line, " "), *control = strtok(NULL, " ");
    Pad *pad = &pads[strtoul(number, NULL, 10) % PADS];
    Sint16 value = (Sint16)strtol(strtok(NULL, " "), NULL, 10);
    if (strcmp(control, "plug") == 0)
        return value ? plug(pad) : unplug(pad);
    SDL_GameControllerAxis axis = SDL_GameControllerGetAxisFromString(control);
    if (axis != SDL_CONTROLLER_AXIS_INVALID)
        return SDL_JoystickSetVirtualAxis(pad->joystick, axis, value) == 0;
    return SDL_JoystickSetVirtualButton(
               pad->joystick, SDL_GameControllerGetButtonFromString(control), (Uint8)value) == 0;
}

static void take_line(void)
{
    char line[64];
    if (poll(&(struct pollfd){.events = POLLIN}, 1, 0) != 1 || !fgets(line, sizeof line, stdin))
        return;
    fputs(line, stdout);
    if (!apply(line)) {
        fprintf(stderr, "virtual gamepad: %s\n", SDL_GetError());
        exit(EXIT_FAILURE);
    }
    fflush(stdout);
}

/* Buffered lines would be hidden from poll. */
__attribute__((constructor)) static void read_unbuffered(void)
{
    setvbuf(stdin, NULL, _IONBF, 0);
}

/* NOLINTBEGIN(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp): the linker's names */
int __real_SDL_PollEvent(SDL_Event *event);
int __wrap_SDL_PollEvent(SDL_Event *event);

int __wrap_SDL_PollEvent(SDL_Event *event)
{
    if (__real_SDL_PollEvent(event))
        return 1;
    take_line();
    return 0;
}
/* NOLINTEND(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp) */
