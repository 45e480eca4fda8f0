#include "client-sample/lib/link/redial.h"

#include <math.h>

/* ENet repeats a call after 0.5 and 1.5 seconds, so even the longest leaves no long gap. */
static const double SHORTEST_CALL_SECONDS = 1;
static const double LONGEST_CALL_SECONDS = 3;
static const double BACK_OFF = 1.5;
static const double FIRST_CALL_WITHIN_SECONDS = 0.5;

/* From 0 up to 1. */
static double roll(Redial *redial)
{
    redial->dice = redial->dice * 1664525U + 1013904223U;
    return redial->dice / 0x1p32;
}

void redial_seed(Redial *redial, const char *text)
{
    for (; *text; text++)
        redial->dice = (redial->dice ^ (uint8_t)*text) * 2654435761U;
}

static void hang_up(Redial *redial)
{
    link_close(&redial->link);
    redial->answered = false;
}

static void call(Redial *redial, ENetAddress server, double now)
{
    hang_up(redial);
    link_open(&redial->link, server, &(Error){0}); /* a failure is one more unanswered call */
    double wait = SHORTEST_CALL_SECONDS * pow(BACK_OFF, redial->calls++);
    redial->next_call = now + fmin(wait, LONGEST_CALL_SECONDS) * (0.75 + roll(redial) / 2);
}

double redial_update(Redial *redial, ENetAddress server, double now)
{
    if (!redial->active) {
        redial->active = true;
        double first = now + FIRST_CALL_WITHIN_SECONDS * roll(redial);
        redial->next_call = redial->calls > 0 ? fmax(redial->next_call, first) : first;
    }
    if (!redial->answered && now >= redial->next_call)
        call(redial, server, now);

    for (LinkEvent event; (event = link_poll(&redial->link)).news != LINK_QUIET;) {
        if (event.news == LINK_CONNECTED) {
            redial->answered = true;
            redial->answered_at = now;
        } else if (event.news != LINK_MESSAGE) {
            hang_up(redial);
        }
    }
    return redial->answered ? now - redial->answered_at : -1;
}

Link redial_take(Redial *redial)
{
    Link link = redial->link;
    secure_wipe(&redial->link, sizeof redial->link);
    redial_stop(redial);
    return link;
}

void redial_stop(Redial *redial)
{
    hang_up(redial);
    redial->active = false;
}
