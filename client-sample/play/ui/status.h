/* The screens for when the player is not in the world. */
#pragma once

#include "client-sample/play/login.h"
#include "client-sample/play/ui/field.h"

/* These three cover the canvas. */
void status_draw_connecting(const Ui *ui, const Login *login);
void status_draw_password(const Ui *ui, const Login *login, const Field *password);
void status_draw_closed(const Ui *ui, const Login *login);

const char *status_closed_title(const Login *login);

/* This goes over the world as it was last seen. */
void status_draw_reconnecting(const Ui *ui, const Login *login);
