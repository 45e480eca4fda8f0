/* Who the window joins as, and why it is not connected when it is not. */
#pragma once

#include "client-sample/play/system/options.h"

#include <springberry.h>

enum { LOGIN_NAME_BYTES = 256 };

typedef enum Lock { LOCK_NONE, LOCK_SERVER, LOCK_SESSION, LOCK_COUNT } Lock;

typedef struct Login {
    const Options *options;
    int seat; /* 0 for the name in the options; 1 for "NAME 2", and so on */
    char name[LOGIN_NAME_BYTES], next_name[LOGIN_NAME_BYTES];
    SbEventType ending; /* the last ERROR, REFUSED, GOODBYE or RECONNECTING event */
    char reason[32], explanation[SB_ERROR_SIZE];
    char typed[LOCK_COUNT][SB_MAX_PASSWORD_BYTES + 1]; /* these win over the options' */
} Login;

/* Starts to join, with the passwords of the `previous` try if there was one. Returns NULL, and
 * explains, if the identity or password file is unusable. */
SbClient *login_connect(Login *login, const SbClient *previous);

void login_react(Login *login, const SbEvent *event);

/* Whether joining under `next_name` would get round what went wrong. */
bool login_needs_another_name(const Login *login);

/* Whose password the last join was refused for, if any. */
Lock login_wanted_lock(const Login *login);

/* Keeps it for the wanted lock, from the next join on. Returns false for an empty one. */
bool login_give_password(Login *login, const char *password);
