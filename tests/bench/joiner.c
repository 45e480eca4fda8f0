#include "tests/bench/joiner.h"

#include <stdio.h>
#include <stdlib.h>

#include "protocol/model/blueprint.h"
#include "protocol/secure/login.h"

void joiner_start(Joiner *joiner, int64_t port, long session, long seat)
{
    ENetAddress server = {htonl(INADDR_LOOPBACK), (enet_uint16)port};
    *joiner = (Joiner){.session = session, .seat = seat};
    Error error;
    if (!link_open(&joiner->link, server, &error)) {
        fprintf(stderr, "%s\n", error.message);
        exit(EXIT_FAILURE);
    }
}

static void ask_to_join(Link *link, long session, long seat)
{
    static const char *const FEATURES[] = {"pieces", "lean", BLUEPRINTS_FEATURE};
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

bool joiner_update(Joiner *joiner)
{
    for (LinkEvent event; (event = link_poll(&joiner->link)).news != LINK_QUIET;) {
        if (event.news == LINK_CONNECTED)
            ask_to_join(&joiner->link, joiner->session, joiner->seat);
        else if (event.news == LINK_MESSAGE && event.channel == CHANNEL_ORDERED)
            take_event(joiner, event.message);
        else
            joiner->shown = event.news == LINK_MESSAGE;
    }
    return joiner->described && joiner->shown;
}
