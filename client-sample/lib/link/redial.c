#include "client-sample/lib/link/redial.h"

#include <math.h>

/* ENet repeats a call after 0.5 and 1.5 seconds, so even the longest leaves no long gap. */
static const double SHORTEST_CALL_SECONDS = 1;
static const double LONGEST_CALL_SECONDS = 3;
static const double BACK_OFF = 1.5;
static const double FIRST_CALL_WITHIN_SECONDS = 0.5;
static const double NEXT_CANDIDATE_SECONDS = 0.25;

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

static void call(Redial *redial, Itinerary *itinerary, double now)
{
    size_t count = itinerary_count(itinerary);
    while (redial->links.count < count)
        ARRAY_PUSH(redial->links, (Link){0});
    redial->latest = redial->calls++ % count;
    Link *link = &redial->links.items[redial->latest];
    link_close(link);
    link_open(link, itinerary_next(itinerary),
              &(Error){0}); /* a failure is one more unanswered call */
    if (redial->latest + 1 < count) {
        redial->next_call = now + NEXT_CANDIDATE_SECONDS;
        return;
    }
    double wait = SHORTEST_CALL_SECONDS * pow(BACK_OFF, redial->rounds++);
    redial->next_call = now + fmin(wait, LONGEST_CALL_SECONDS) * (0.75 + roll(redial) / 2);
    itinerary_refresh(itinerary, now);
}

/* Whether its handshake is done, and it has not ended since. */
static bool is_answered(Link *link)
{
    for (LinkEvent event; (event = link_poll(link)).news != LINK_QUIET;)
        if (event.news != LINK_CONNECTED && event.news != LINK_MESSAGE)
            link_close(link);
    return link->secured;
}

double redial_update(Redial *redial, Itinerary *itinerary, double now)
{
    if (!redial->active) {
        redial->active = true;
        double first = now + FIRST_CALL_WITHIN_SECONDS * roll(redial);
        redial->next_call = redial->calls > 0 ? fmax(redial->next_call, first) : first;
    }
    if (!redial->answered && now >= redial->next_call)
        call(redial, itinerary, now);

    if (redial->answered)
        redial->answered = is_answered(&redial->links.items[redial->latest]);
    for (size_t i = 0; !redial->answered && i < redial->links.count; i++) {
        if (is_answered(&redial->links.items[i])) {
            redial->latest = i;
            redial->answered = true;
            redial->answered_at = now;
        }
    }
    return redial->answered ? now - redial->answered_at : -1;
}

Link redial_take(Redial *redial, Itinerary *itinerary)
{
    Link *answered = &redial->links.items[redial->latest];
    Link link = *answered;
    secure_wipe(answered, sizeof *answered);
    redial_stop(redial);
    itinerary_arrive(itinerary, link.peer->address);
    return link;
}

void redial_keep_pace(Redial *redial)
{
    redial->rounds = 0;
}

void redial_reset(Redial *redial)
{
    redial->calls = 0;
    redial->rounds = 0;
}

const ENetHost *redial_host(const Redial *redial)
{
    return redial->latest < redial->links.count ? redial->links.items[redial->latest].host : NULL;
}

void redial_stop(Redial *redial)
{
    ARRAY_EACH (Link, link, redial->links)
        link_close(link);
    ARRAY_FREE(redial->links);
    redial->active = redial->answered = false;
}
