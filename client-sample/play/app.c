#include "client-sample/play/app.h"

#include "client-sample/play/scene/scene.h"
#include "client-sample/play/ui/chat.h"
#include "client-sample/play/ui/clips.h"
#include "client-sample/play/ui/dialogue.h"
#include "client-sample/play/ui/hud.h"
#include "client-sample/play/ui/network.h"
#include "client-sample/play/ui/panel.h"
#include "client-sample/play/ui/status.h"

#define FADE_SECONDS 0.45

typedef struct App {
    SDL_Window *window;
    Ui ui;
    Login login;
    Field password;
    Input input;
    Shelf shelf;
    char font_hash[64]; /* of the world's font, once it is in use */
    Sound sound;
    SceneView *scene;
    Hud hud;
    Dialogue dialogue;
    Chat chat;
    Panel panel;
    NetworkOverlay network;
    bool shows_clips;
    uint32_t buttons; /* those that went down while the player had control, and are still held */
    Action tap;       /* the direction last pressed, until a command has carried it */
    bool has_played, quitting, failed;
} App;

static double seconds_now(void)
{
    return (double)SDL_GetPerformanceCounter() / (double)SDL_GetPerformanceFrequency();
}

static void join(App *app)
{
    SbClient *previous = app->ui.client;
    app->shelf.client = app->ui.client = login_connect(&app->login, previous);
    sound_stop_music(&app->sound);
    sb_free(previous);
    app->has_played = false;
    app->panel = (Panel){0};
    app->password = (Field){.limit = SB_MAX_PASSWORD_BYTES, .secret = true};
    if (!app->ui.client) {
        SDL_SetError("%s", app->login.explanation);
        app->failed = app->quitting = true;
    }
}

static bool is_in_world(const App *app)
{
    SbState state = sb_state(app->ui.client);
    return state == SB_STATE_PLAYING || (state == SB_STATE_JOINING && app->has_played);
}

static uint32_t button_of(Action action)
{
    return action == ACTION_JUMP       ? SB_BUTTON_JUMP
           : action == ACTION_INTERACT ? SB_BUTTON_INTERACT
           : action == ACTION_THROW    ? SB_BUTTON_THROW
                                       : 0;
}

static void steer(App *app)
{
    float x = 0, z = 0;
    if (!app->chat.typing && !app->panel.kind && !sb_dialogue(app->ui.client))
        input_direction(&app->input, app->tap, &x, &z);
    sb_set_input(app->ui.client, x, z, app->buttons);
}

static void press_control(App *app, Action action)
{
    app->buttons |= button_of(action);
    if (action_is_direction(action))
        app->tap = action;
}

static void act_in_world(App *app, Action action)
{
    if (action == ACTION_CHAT)
        chat_start_typing(&app->chat);
    else if (dialogue_act(&app->dialogue, &app->ui, action) ||
             panel_act(&app->panel, &app->ui, action))
        return;
    else if (action == ACTION_BACK)
        panel_show(&app->panel, &app->ui, &CONTROLS_PANEL);
    else if (action == ACTION_ATTACK)
        sb_attack(app->ui.client);
    else if (action == ACTION_SCAN)
        sb_scan(app->ui.client);
    else if (action == ACTION_PING && sb_self(app->ui.client))
        sb_ping(app->ui.client, sb_self(app->ui.client)->position);
    else if (action == ACTION_HORN)
        sb_strike(app->ui.client, SB_STRIKE_HORN);
    else if (action == ACTION_DASH)
        sb_strike(app->ui.client, SB_STRIKE_DASH);
    else if (action == ACTION_ICE)
        sb_strike(app->ui.client, SB_STRIKE_ICE);
    else
        press_control(app, action);
}

static bool asks_for_password(const App *app)
{
    return sb_state(app->ui.client) == SB_STATE_CLOSED && login_wanted_lock(&app->login);
}

static void try_again(App *app)
{
    if (asks_for_password(app) && !login_give_password(&app->login, app->password.text))
        return;
    join(app);
}

static void act_on_status(App *app, Action action)
{
    bool closed = sb_state(app->ui.client) == SB_STATE_CLOSED;
    if (action == ACTION_BACK) {
        app->quitting = true;
    } else if (closed && action_accepts(action)) {
        try_again(app);
    } else if (closed && action == ACTION_INVENTORY && login_needs_another_name(&app->login)) {
        app->login.seat++;
        join(app);
    }
}

static void act(App *app, Action action)
{
    if (action == ACTION_FULLSCREEN) {
        bool full = SDL_GetWindowFlags(app->window) & SDL_WINDOW_FULLSCREEN;
        SDL_SetWindowFullscreen(app->window, full ? 0 : SDL_WINDOW_FULLSCREEN_DESKTOP);
    } else if (action == ACTION_MUTE) {
        app->sound.muted = !app->sound.muted;
        hud_toast(&app->hud, &app->ui, app->sound.muted ? "Sound off" : "Sound on");
    } else if (action == ACTION_NETWORK) {
        app->network.visible = !app->network.visible;
    } else if (action == ACTION_CLIPS) {
        app->shows_clips = !app->shows_clips;
    } else if (is_in_world(app)) {
        act_in_world(app, action);
    } else {
        act_on_status(app, action);
    }
}

/* Returns whether the password's field took the event. */
static bool take_password(App *app, const SDL_Event *event)
{
    Typing typing = asks_for_password(app) ? field_take(&app->password, event) : TYPING_NONE;
    if (typing == TYPING_ENTERED)
        try_again(app);
    else if (typing == TYPING_CANCELLED)
        app->quitting = true;
    return typing != TYPING_NONE;
}

static void read_input(App *app)
{
    for (SDL_Event event; !app->quitting && SDL_PollEvent(&event);) {
        app->quitting = event.type == SDL_QUIT;
        if (is_in_world(app) ? chat_take(&app->chat, &app->ui, &event) : take_password(app, &event))
            continue;
        Press press = input_translate(&app->input, &event);
        if (press.action == ACTION_NONE)
            continue;
        if (press.down)
            act(app, press.action);
        else
            app->buttons &= ~button_of(press.action);
        /* At once, so that a tap within one frame still counts. */
        if (!app->quitting)
            steer(app);
    }
    app->ui.uses_gamepad = app->input.uses_gamepad;
}

static void name_window(App *app, bool playing)
{
    char title[LOGIN_NAME_BYTES + 64] = "Springberry";
    if (playing)
        SDL_snprintf(title, sizeof title, "Springberry: %s", app->login.name);
    if (strcmp(title, SDL_GetWindowTitle(app->window)) != 0)
        SDL_SetWindowTitle(app->window, title);
}

static void react(App *app, const SbEvent *event)
{
    const Ui *ui = &app->ui;
    if (event->type == SB_EVENT_READY)
        app->has_played = true;
    login_react(&app->login, event);
    scene_react(app->scene, ui->client, event);
    sound_react(&app->sound, ui->client, event);
    if (!panel_react(&app->panel, ui, event))
        hud_react(&app->hud, ui, event);
    dialogue_react(&app->dialogue, ui, event);
    chat_react(&app->chat, ui, event);
}

static void draw_world(App *app)
{
    const Ui *ui = &app->ui;
    scene_draw(app->scene, ui->canvas, ui->client, ui->now);
    ui_dim(ui, (float)(1 - (ui->now - app->hud.arrived_at) / FADE_SECONDS));
    hud_draw(&app->hud, ui);
    if (!app->dialogue.visible && !app->panel.kind && is_in_world(app))
        hud_draw_hints(&app->hud, ui);
    dialogue_draw(&app->dialogue, ui);
    panel_draw(&app->panel, ui);
    float reserved = app->dialogue.visible ? SDL_max(app->dialogue.writer.height, 58) + 94 : 50;
    chat_draw(&app->chat, ui, canvas_height(ui->canvas) - reserved);
    network_overlay_count_frame(&app->network, ui);
    if (app->panel.kind)
        return;
    float below = network_overlay_draw(&app->network, ui);
    if (app->shows_clips)
        clips_overlay_draw(ui, below);
}

static void draw(App *app)
{
    const Ui *ui = &app->ui;
    canvas_begin(ui->canvas);
    if (asks_for_password(app)) {
        status_draw_password(ui, &app->login, &app->password);
    } else if (sb_state(ui->client) == SB_STATE_CLOSED) {
        status_draw_closed(ui, &app->login);
    } else if (!app->has_played) {
        status_draw_connecting(ui, &app->login);
    } else {
        draw_world(app);
        if (!is_in_world(app))
            status_draw_reconnecting(ui, &app->login);
    }
    canvas_present(ui->canvas);
}

/* Vertical sync paces the frames where there is one. This keeps the rest from spinning. */
static void rest(const App *app)
{
    SDL_DisplayMode mode = {0};
    SDL_GetCurrentDisplayMode(SDL_GetWindowDisplayIndex(app->window), &mode);
    double spare = app->ui.now + 1.0 / SDL_max(mode.refresh_rate, 60) - seconds_now();
    if (spare > 0.002)
        SDL_Delay((Uint32)(spare * 1000) - 1);
}

/* The world's font, unless the player gave one. */
static void keep_font(App *app)
{
    const SbArt *font =
        app->login.options->own_font ? NULL : shelf_find(&app->shelf, SB_ART_FONT, "font");
    const char *hash = font ? font->hash : "";
    if (strcmp(hash, app->font_hash) == 0)
        return;
    const void *file = shelf_file(&app->shelf, font);
    if (font && !file)
        return;
    SDL_strlcpy(app->font_hash, hash, sizeof app->font_hash);
    canvas_prefer_font(app->ui.canvas, file, font ? font->bytes : 0);
}

static void run_frame(App *app)
{
    app->ui.now = seconds_now();
    read_input(app);
    if (app->quitting)
        return;
    steer(app);
    int64_t commands_made = sb_stats(app->ui.client)->commands_made;
    sb_update(app->ui.client, app->ui.now);
    if (sb_stats(app->ui.client)->commands_made != commands_made || !is_in_world(app))
        app->tap = ACTION_NONE;
    for (const SbEvent *event; (event = sb_next_event(app->ui.client));)
        react(app, event);
    panel_check(&app->panel, &app->ui);
    sound_update(&app->sound);
    keep_font(app);
    input_set_typing(&app->input, is_in_world(app) ? app->chat.typing : asks_for_password(app));
    name_window(app, is_in_world(app));
    draw(app);
    rest(app);
}

static void run(App *app, const Options *options)
{
    app->login.options = options;
    app->sound.muted = options->mute;
    sound_open(&app->sound, &app->shelf);
    input_open(&app->input);

    join(app);
    while (!app->quitting)
        run_frame(app);

    input_close(&app->input);
    sound_close(&app->sound);
    sb_free(app->ui.client);
}

bool app_run(const Options *options, SDL_Window *window, Canvas *canvas)
{
    App *app = SDL_calloc(1, sizeof *app);
    if (!app) {
        SDL_OutOfMemory();
        return false;
    }
    app->window = window;
    app->ui = (Ui){
        .canvas = canvas, .pictures = pictures_create(canvas, &app->shelf), .sound = &app->sound};
    app->scene = scene_create(app->ui.pictures);
    bool ready = app->ui.pictures && app->scene;
    if (ready)
        run(app, options);
    else
        SDL_OutOfMemory();

    bool succeeded = ready && !app->failed;
    scene_free(app->scene);
    pictures_free(app->ui.pictures);
    SDL_free(app);
    return succeeded;
}
