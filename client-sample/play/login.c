#include "client-sample/play/login.h"

#include <SDL.h>

SbClient *login_connect(Login *login, const SbClient *previous)
{
    const Options *options = login->options;
    if (login->seat == 0)
        SDL_utf8strlcpy(login->name, options->name, sizeof login->name);
    else
        SDL_snprintf(login->name, sizeof login->name, "%s %d", options->name, login->seat + 1);
    SDL_snprintf(login->next_name, sizeof login->next_name, "%s %d", options->name,
                 login->seat + 2);
    login->reason[0] = '\0';

    char token[SB_TOKEN_SIZE];
    if (!sb_identity_token(options->identity, options->session, login->name, token,
                           login->explanation))
        return NULL;
    SbClient *client = sb_connect(options->connect, options->session, login->name, token);
    sb_ask_for(client, "partners");
    sb_ask_for(client, "art");
    sb_ask_for(client, "tiles");
    sb_set_language(client, options->language);
    sb_use_art_cache(client, NULL);
    sb_use_known_hosts(client, options->identity);
    if (previous) {
        sb_copy_password(client, previous);
    } else if (!sb_load_password(client, options->password_file, login->explanation)) {
        sb_free(client);
        return NULL;
    }
    sb_set_password(client, login->typed[LOCK_SERVER], login->typed[LOCK_SESSION]);
    return client;
}

void login_react(Login *login, const SbEvent *event)
{
    if (event->type != SB_EVENT_ERROR && event->type != SB_EVENT_REFUSED &&
        event->type != SB_EVENT_GOODBYE && event->type != SB_EVENT_RECONNECTING)
        return;
    login->ending = event->type;
    SDL_utf8strlcpy(login->reason, event->code, sizeof login->reason);
    SDL_utf8strlcpy(login->explanation, event->text, sizeof login->explanation);
}

bool login_needs_another_name(const Login *login)
{
    return strcmp(login->reason, "replaced") == 0 || strcmp(login->reason, "name_taken") == 0;
}

Lock login_wanted_lock(const Login *login)
{
    return strcmp(login->reason, "wrong_password") == 0           ? LOCK_SERVER
           : strcmp(login->reason, "wrong_session_password") == 0 ? LOCK_SESSION
                                                                  : LOCK_NONE;
}

bool login_give_password(Login *login, const char *password)
{
    if (password[0] == '\0')
        return false;
    SDL_strlcpy(login->typed[login_wanted_lock(login)], password, sizeof login->typed[0]);
    return true;
}
