#include "client-sample/play/system/input.h"

#include <math.h>

#define DEAD_ZONE 0.22f

typedef struct Binding {
    int code;
    Action action;
} Binding;

/* Movement goes by a key's place, so that it is under the same fingers on every layout. */
static const Binding PLACES[] = {
    {SDL_SCANCODE_W, ACTION_UP},    {SDL_SCANCODE_UP, ACTION_UP},
    {SDL_SCANCODE_S, ACTION_DOWN},  {SDL_SCANCODE_DOWN, ACTION_DOWN},
    {SDL_SCANCODE_A, ACTION_LEFT},  {SDL_SCANCODE_LEFT, ACTION_LEFT},
    {SDL_SCANCODE_D, ACTION_RIGHT}, {SDL_SCANCODE_RIGHT, ACTION_RIGHT},
    {SDL_SCANCODE_1, ACTION_HORN},  {SDL_SCANCODE_2, ACTION_DASH},
    {SDL_SCANCODE_3, ACTION_ICE},   {SDL_SCANCODE_Q, ACTION_ATTACK},
};

static const Binding KEYS[] = {
    {SDLK_SPACE, ACTION_JUMP},      {SDLK_e, ACTION_INTERACT},
    {SDLK_RETURN, ACTION_INTERACT}, {SDLK_KP_ENTER, ACTION_INTERACT},
    {SDLK_f, ACTION_THROW},         {SDLK_ESCAPE, ACTION_BACK},
    {SDLK_i, ACTION_INVENTORY},     {SDLK_TAB, ACTION_INVENTORY},
    {SDLK_h, ACTION_CONTROLS},      {SDLK_F1, ACTION_CONTROLS},
    {SDLK_t, ACTION_CHAT},          {SDLK_F3, ACTION_NETWORK},
    {SDLK_m, ACTION_MUTE},          {SDLK_F11, ACTION_FULLSCREEN},
    {SDLK_c, ACTION_SCAN},          {SDLK_F4, ACTION_CLIPS},
    {SDLK_j, ACTION_QUESTS},        {SDLK_g, ACTION_PING},
};

static const Binding BUTTONS[] = {
    {SDL_CONTROLLER_BUTTON_DPAD_UP, ACTION_UP},
    {SDL_CONTROLLER_BUTTON_DPAD_DOWN, ACTION_DOWN},
    {SDL_CONTROLLER_BUTTON_DPAD_LEFT, ACTION_LEFT},
    {SDL_CONTROLLER_BUTTON_DPAD_RIGHT, ACTION_RIGHT},
    {SDL_CONTROLLER_BUTTON_A, ACTION_JUMP},
    {SDL_CONTROLLER_BUTTON_X, ACTION_INTERACT},
    {SDL_CONTROLLER_BUTTON_Y, ACTION_THROW},
    {SDL_CONTROLLER_BUTTON_B, ACTION_BACK},
    {SDL_CONTROLLER_BUTTON_LEFTSHOULDER, ACTION_HORN},
    {SDL_CONTROLLER_BUTTON_RIGHTSHOULDER, ACTION_DASH},
    {SDL_CONTROLLER_BUTTON_RIGHTSTICK, ACTION_ICE},
    {SDL_CONTROLLER_BUTTON_LEFTSTICK, ACTION_SCAN},
    {SDL_CONTROLLER_BUTTON_START, ACTION_INVENTORY},
    {SDL_CONTROLLER_BUTTON_BACK, ACTION_CONTROLS},
};

static Action look_up(const Binding *bindings, size_t count, int code)
{
    for (size_t i = 0; i < count; i++)
        if (bindings[i].code == code)
            return bindings[i].action;
    return ACTION_NONE;
}

static Action action_of(SDL_Keysym key)
{
    Action action = look_up(PLACES, SDL_arraysize(PLACES), (int)key.scancode);
    return action != ACTION_NONE ? action : look_up(KEYS, SDL_arraysize(KEYS), key.sym);
}

/* SDL queues a whole frame's keys before the first is read, and drops their text unless it is
 * wanted by then. This sees the chat key as it is queued. */
static int keep_text_after_chat_key(void *context, SDL_Event *event)
{
    (void)context;
    if (event->type == SDL_KEYDOWN && action_of(event->key.keysym) == ACTION_CHAT)
        SDL_EventState(SDL_TEXTINPUT, SDL_ENABLE);
    return 0;
}

static void drop_letter_of_key(void)
{
    SDL_Event next;
    if (SDL_PeepEvents(&next, 1, SDL_PEEKEVENT, SDL_FIRSTEVENT, SDL_LASTEVENT) == 1 &&
        next.type == SDL_TEXTINPUT)
        SDL_PeepEvents(&next, 1, SDL_GETEVENT, SDL_TEXTINPUT, SDL_TEXTINPUT);
}

void input_set_typing(Input *input, bool typing)
{
    if (typing && !input->typing)
        SDL_StartTextInput();
    else if (!typing && SDL_IsTextInputActive())
        SDL_StopTextInput();
    input->typing = typing;
}

static Press translate_key(Input *input, const SDL_KeyboardEvent *key)
{
    input->uses_gamepad = false;
    Action action = action_of(key->keysym);
    if (action == ACTION_CHAT && key->state == SDL_PRESSED)
        drop_letter_of_key();
    if (key->repeat && action != ACTION_UP && action != ACTION_DOWN)
        action = ACTION_NONE;
    return (Press){action, key->state == SDL_PRESSED};
}

/* A lean is one press. The stick must come well back before the next, or jitter would repeat it. */
static Press translate_stick(Input *input, const SDL_ControllerAxisEvent *motion)
{
    static const Action LEANS[2][2] = {{ACTION_LEFT, ACTION_RIGHT}, {ACTION_UP, ACTION_DOWN}};
    if (motion->axis > SDL_CONTROLLER_AXIS_LEFTY)
        return (Press){0};
    Action *tilt = &input->tilts[motion->axis], lean = LEANS[motion->axis][motion->value > 0];
    if (SDL_abs(motion->value) < SDL_JOYSTICK_AXIS_MAX / 3)
        *tilt = ACTION_NONE;
    if (SDL_abs(motion->value) < SDL_JOYSTICK_AXIS_MAX * 2 / 3 || *tilt == lean)
        return (Press){0};
    *tilt = lean;
    input->uses_gamepad = true;
    return (Press){lean, true};
}

/* Likewise, a pull is one press. */
static Press translate_trigger(Input *input, const SDL_ControllerAxisEvent *motion)
{
    if (motion->value < SDL_JOYSTICK_AXIS_MAX / 4)
        input->triggered = false;
    if (motion->value < SDL_JOYSTICK_AXIS_MAX / 2 || input->triggered)
        return (Press){0};
    input->triggered = input->uses_gamepad = true;
    return (Press){ACTION_ATTACK, true};
}

static void close_gamepads(Input *input)
{
    for (size_t pad = 0; pad < INPUT_MAX_GAMEPADS; pad++) {
        if (input->gamepads[pad])
            SDL_GameControllerClose(input->gamepads[pad]);
        input->gamepads[pad] = NULL;
    }
}

void input_open(Input *input)
{
    SDL_StopTextInput();
    SDL_AddEventWatch(keep_text_after_chat_key, input);
}

void input_close(Input *input)
{
    SDL_DelEventWatch(keep_text_after_chat_key, input);
    close_gamepads(input);
}

static void reopen_gamepads(Input *input)
{
    close_gamepads(input);
    size_t count = 0;
    for (int i = 0; i < SDL_NumJoysticks() && count < INPUT_MAX_GAMEPADS; i++)
        if (SDL_IsGameController(i))
            input->gamepads[count++] = SDL_GameControllerOpen(i);
}

Press input_translate(Input *input, const SDL_Event *event)
{
    switch (event->type) {
    case SDL_KEYDOWN:
    case SDL_KEYUP:
        return translate_key(input, &event->key);
    case SDL_CONTROLLERBUTTONDOWN:
    case SDL_CONTROLLERBUTTONUP:
        input->uses_gamepad = true;
        return (Press){look_up(BUTTONS, SDL_arraysize(BUTTONS), event->cbutton.button),
                       event->cbutton.state == SDL_PRESSED};
    case SDL_CONTROLLERAXISMOTION:
        if (event->caxis.axis == SDL_CONTROLLER_AXIS_TRIGGERRIGHT)
            return translate_trigger(input, &event->caxis);
        return translate_stick(input, &event->caxis);
    case SDL_CONTROLLERDEVICEADDED:
    case SDL_CONTROLLERDEVICEREMOVED:
        reopen_gamepads(input);
        return (Press){0};
    default:
        return (Press){0};
    }
}

static float held(const Input *input, Action action)
{
    const Uint8 *keys = SDL_GetKeyboardState(NULL);
    for (size_t i = 0; i < SDL_arraysize(PLACES); i++)
        if (PLACES[i].action == action && keys[PLACES[i].code])
            return 1;
    for (size_t i = 0; i < SDL_arraysize(BUTTONS); i++)
        for (size_t pad = 0; pad < INPUT_MAX_GAMEPADS; pad++)
            if (BUTTONS[i].action == action && input->gamepads[pad] &&
                SDL_GameControllerGetButton(input->gamepads[pad], BUTTONS[i].code))
                return 1;
    return 0;
}

static float axis(SDL_GameController *gamepad, SDL_GameControllerAxis which)
{
    return gamepad ? (float)SDL_GameControllerGetAxis(gamepad, which) / SDL_JOYSTICK_AXIS_MAX : 0;
}

void input_direction(const Input *input, Action tap, float *x, float *z)
{
    *x = held(input, ACTION_RIGHT) - held(input, ACTION_LEFT);
    *z = held(input, ACTION_UP) - held(input, ACTION_DOWN);
    for (size_t pad = 0; pad < INPUT_MAX_GAMEPADS; pad++) {
        float right = axis(input->gamepads[pad], SDL_CONTROLLER_AXIS_LEFTX);
        float down = axis(input->gamepads[pad], SDL_CONTROLLER_AXIS_LEFTY);
        if (hypotf(right, down) > DEAD_ZONE) {
            *x += right;
            *z -= down;
        }
    }
    if (*x == 0 && *z == 0) {
        *x = (float)((tap == ACTION_RIGHT) - (tap == ACTION_LEFT));
        *z = (float)((tap == ACTION_UP) - (tap == ACTION_DOWN));
    }
}
