/* What the window makes of SDL's virtual gamepads. */
#include "tests/test.h"

#include "client-sample/play/system/input.h"

enum { FULL = SDL_JOYSTICK_AXIS_MAX };

typedef struct Bench {
    Input input;
    SDL_Joystick *pad;
} Bench;

/* The one action that went down since the last call, if any. */
static Action pressed(Bench *bench)
{
    Action action = ACTION_NONE;
    for (int pump = 0; pump < 2; pump++) { /* a gamepad that the first opens reports in the next */
        for (SDL_Event event; SDL_PollEvent(&event);) {
            Press press = input_translate(&bench->input, &event);
            if (press.down && press.action != ACTION_NONE) {
                assert_int_equal(action, ACTION_NONE);
                action = press.action;
            }
        }
    }
    return action;
}

static SDL_Joystick *plug_in(void)
{
    SDL_Joystick *pad = SDL_JoystickOpen(SDL_JoystickAttachVirtual(
        SDL_JOYSTICK_TYPE_GAMECONTROLLER, SDL_CONTROLLER_AXIS_MAX, SDL_CONTROLLER_BUTTON_MAX, 0));
    assert_non_null(pad);
    SDL_JoystickSetVirtualAxis(pad, SDL_CONTROLLER_AXIS_TRIGGERRIGHT, SDL_JOYSTICK_AXIS_MIN);
    return pad;
}

static Action move(Bench *bench, SDL_GameControllerAxis axis, int value)
{
    assert_int_equal(SDL_JoystickSetVirtualAxis(bench->pad, axis, (Sint16)value), 0);
    return pressed(bench);
}

static Action hold(Bench *bench, SDL_GameControllerButton button, bool down)
{
    assert_int_equal(SDL_JoystickSetVirtualButton(bench->pad, button, down), 0);
    return pressed(bench);
}

static void assert_direction(const Bench *bench, float x, float z)
{
    float held_x, held_z;
    input_direction(&bench->input, ACTION_NONE, &held_x, &held_z);
    assert_float_equal(held_x, x, 0.001);
    assert_float_equal(held_z, z, 0.001);
}

static int set_up(void **state)
{
    static Bench bench;
    assert_int_equal(SDL_Init(SDL_INIT_GAMECONTROLLER), 0);
    bench = (Bench){.pad = plug_in()};
    input_open(&bench.input);
    assert_int_equal(pressed(&bench), ACTION_NONE);
    *state = &bench;
    return 0;
}

static int tear_down(void **state)
{
    input_close(&((Bench *)*state)->input);
    SDL_Quit();
    return 0;
}

static void each_button_does_what_the_manual_says(void **state)
{
    static const struct {
        const char *button;
        Action action;
    } BUTTONS[] = {
        {"a", ACTION_JUMP},
        {"x", ACTION_INTERACT},
        {"y", ACTION_THROW},
        {"b", ACTION_BACK},
        {"leftstick", ACTION_SCAN},
        {"leftshoulder", ACTION_HORN},
        {"rightshoulder", ACTION_DASH},
        {"rightstick", ACTION_ICE},
        {"start", ACTION_INVENTORY},
        {"back", ACTION_CONTROLS},
        {"dpup", ACTION_UP},
        {"dpdown", ACTION_DOWN},
        {"dpleft", ACTION_LEFT},
        {"dpright", ACTION_RIGHT},
    };
    Bench *bench = *state;
    assert_false(bench->input.uses_gamepad);
    for (size_t i = 0; i < SDL_arraysize(BUTTONS); i++) {
        SDL_GameControllerButton button = SDL_GameControllerGetButtonFromString(BUTTONS[i].button);
        assert_int_equal(hold(bench, button, true), BUTTONS[i].action);
        assert_int_equal(hold(bench, button, false), ACTION_NONE);
    }
    assert_true(bench->input.uses_gamepad);
}

static void the_stick_is_analogue_outside_its_dead_zone(void **state)
{
    move(*state, SDL_CONTROLLER_AXIS_LEFTX, FULL / 5);
    assert_direction(*state, 0, 0);
    move(*state, SDL_CONTROLLER_AXIS_LEFTY, -FULL / 2);
    assert_direction(*state, 0.2f, 0.5f);
}

static void a_trembling_lean_or_pull_is_one_press(void **state)
{
    assert_int_equal(move(*state, SDL_CONTROLLER_AXIS_LEFTY, FULL), ACTION_DOWN);
    assert_int_equal(move(*state, SDL_CONTROLLER_AXIS_LEFTY, FULL / 2), ACTION_NONE);
    assert_int_equal(move(*state, SDL_CONTROLLER_AXIS_LEFTY, FULL), ACTION_NONE);
    assert_int_equal(move(*state, SDL_CONTROLLER_AXIS_LEFTY, -FULL), ACTION_UP);
    assert_int_equal(move(*state, SDL_CONTROLLER_AXIS_RIGHTY, FULL), ACTION_NONE);

    assert_int_equal(move(*state, SDL_CONTROLLER_AXIS_TRIGGERRIGHT, FULL), ACTION_ATTACK);
    assert_int_equal(move(*state, SDL_CONTROLLER_AXIS_TRIGGERRIGHT, -FULL / 4), ACTION_NONE);
    assert_int_equal(move(*state, SDL_CONTROLLER_AXIS_TRIGGERRIGHT, FULL), ACTION_NONE);
    assert_int_equal(move(*state, SDL_CONTROLLER_AXIS_TRIGGERRIGHT, -FULL), ACTION_NONE);
    assert_int_equal(move(*state, SDL_CONTROLLER_AXIS_TRIGGERRIGHT, FULL), ACTION_ATTACK);
}

static void plugging_in_another_does_not_press_a_held_button_again(void **state)
{
    Bench *bench = *state;
    assert_int_equal(hold(bench, SDL_CONTROLLER_BUTTON_START, true), ACTION_INVENTORY);
    SDL_JoystickClose(bench->pad); /* the window's handle is then the only one, as in play */
    plug_in();
    assert_int_equal(pressed(bench), ACTION_NONE);
    assert_true(SDL_GameControllerGetButton(bench->input.gamepads[0], SDL_CONTROLLER_BUTTON_START));
}

static void pulling_it_out_lets_go_of_everything(void **state)
{
    Bench *bench = *state;
    move(bench, SDL_CONTROLLER_AXIS_LEFTX, FULL);
    hold(bench, SDL_CONTROLLER_BUTTON_DPAD_UP, true);
    assert_direction(bench, 1, 1);
    assert_int_equal(SDL_JoystickDetachVirtual(SDL_NumJoysticks() - 1), 0);
    assert_int_equal(pressed(bench), ACTION_NONE);
    assert_direction(bench, 0, 0);

    bench->pad = plug_in();
    assert_int_equal(pressed(bench), ACTION_NONE);
    assert_int_equal(move(bench, SDL_CONTROLLER_AXIS_LEFTX, FULL), ACTION_RIGHT);
}

#define BENCH_TEST(name) cmocka_unit_test_setup_teardown(name, set_up, tear_down)

int main(void)
{
    const struct CMUnitTest tests[] = {
        BENCH_TEST(each_button_does_what_the_manual_says),
        BENCH_TEST(the_stick_is_analogue_outside_its_dead_zone),
        BENCH_TEST(a_trembling_lean_or_pull_is_one_press),
        BENCH_TEST(plugging_in_another_does_not_press_a_held_button_again),
        BENCH_TEST(pulling_it_out_lets_go_of_everything),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
