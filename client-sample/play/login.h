/* Who the window joins as, and why it is not connected when it is not. */
#pragma once

#include "client-sample/play/system/options.h"

#include <springberry.h>

enum { LOGIN_NAME_BYTES = 256 };

typedef struct Login {
    const Options *options;
    int seat; /* 0 for the name in the options; 1 for "NAME 2", and so on */
    char name[LOGIN_NAME_BYTES], next_name[LOGIN_NAME_BYTES];
    SbEventType ending; /* the last ERROR, REFUSED, GOODBYE or RECONNECTING event */
    char reason[32], explanation[SB_ERROR_SIZE];
} Login;

/* Starts to join. Returns NULL, and explains, if the identity or password file is unusable. */
SbClient *login_connect(Login *login);

void login_react(Login *login, const SbEvent *event);

/* Whether joining under `next_name` would get round what went wrong. */
bool login_needs_another_name(const Login *login);
