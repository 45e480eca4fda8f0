/* Players who join at once, encrypted and signed, and take in all that they are sent, but build no
 * scene from it. Hundreds of whole clients on one core take longer over that than the server does.
 *
 *     join-crowd PORT SESSIONS SEATS
 */
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

#include "client-sample/lib/link/link.h"
#include "protocol/model/blueprint.h"
#include "protocol/secure/login.h"

enum { MAX_PLAYERS = 1000, PATIENCE_SECONDS = 30 };

typedef struct Joiner {
    Link link;
    int32_t entity;
    bool described, shown; /* they have had their own entity, which follows the map; a snapshot */
} Joiner;

static double seconds_now(void)
{
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + (double)now.tv_nsec / 1e9;
}

static void ask_to_join(Link *link, long session, long seat)
{
    static const char *const FEATURES[] = {"pieces", BLUEPRINTS_FEATURE};
    Arena arena = {0};
    Request request = {REQUEST_JOIN, .join = {.protocol = PROTOCOL_VERSION,
                                              .session = arena_format(&arena, "crowd-%ld", session),
                                              .player = arena_format(&arena, "walker-%ld", seat),
                                              .features = {FEATURES, COUNT_OF(FEATURES)}}};
    SignedLogin login = login_sign("a token that guards nothing of worth", &link->server_key);
    login_put(&login, &request.join);
    Bytes bytes = {0};
    message_encode(&bytes, &REQUEST_SHAPE, &request);
    link_send(link, CHANNEL_ORDERED, &bytes);
    link_flush(link);
    ARRAY_FREE(bytes);
    arena_free(&arena);
}

static void take_event(Joiner *joiner, Slice message)
{
    Arena arena = {0};
    Event event;
    if (message_decode(message, &EVENT_SHAPE, &event, &arena, &(Error){0}) == DECODED_OK) {
        if (event.type == EVENT_JOINED)
            joiner->entity = event.joined.entity;
        for (size_t i = 0; event.type == EVENT_ENTITIES && i < event.entities.count; i++)
            joiner->described |= event.entities.items[i].id == joiner->entity;
    }
    arena_free(&arena);
}

/* Whether they could play now. */
static bool update(Joiner *joiner, long session, long seat)
{
    for (LinkEvent event; (event = link_poll(&joiner->link)).news != LINK_QUIET;) {
        if (event.news == LINK_CONNECTED)
            ask_to_join(&joiner->link, session, seat);
        else if (event.news == LINK_MESSAGE && event.channel == CHANNEL_ORDERED)
            take_event(joiner, event.message);
        else
            joiner->shown = event.news == LINK_MESSAGE;
    }
    return joiner->described && joiner->shown;
}

int main(int argc, char **argv)
{
    static Joiner joiners[MAX_PLAYERS];
    int64_t port = 0;
    int64_t sessions = 0;
    int64_t seats = 0;
    if (argc != 4 || !text_to_integer(argv[1], 1, UINT16_MAX, &port) ||
        !text_to_integer(argv[3], 1, MAX_SEATS, &seats) ||
        !text_to_integer(argv[2], 1, MAX_PLAYERS / seats, &sessions)) {
        fputs("Usage: join-crowd PORT SESSIONS SEATS\n", stderr);
        return EXIT_FAILURE;
    }
    ENetAddress server = {.port = (enet_uint16)port};
    enet_address_set_host_ip(&server, "127.0.0.1");

    long count = (long)(sessions * seats);
    double began = seconds_now();
    for (long i = 0; i < count; i++) {
        Error error;
        if (!link_open(&joiners[i].link, server, &error)) {
            fprintf(stderr, "join-crowd: %s\n", error.message);
            return EXIT_FAILURE;
        }
    }
    long joined = 0;
    while (joined < count && seconds_now() < began + PATIENCE_SECONDS) {
        joined = 0;
        for (long i = 0; i < count; i++) /* parties arrive mixed, as strangers would */
            joined += update(&joiners[i], i % (long)sessions, i / (long)sessions);
    }
    printf("{\"joined\":%ld,\"join_seconds\":%.2f}\n", joined, seconds_now() - began);
    for (long i = 0; i < count; i++)
        link_close(&joiners[i].link);
    return joined == count ? EXIT_SUCCESS : EXIT_FAILURE;
}
