/* The checks that a client passes before the listener hears of it. */
#include <string.h>

#include "server/net/connection.h"

/* Half-open connections count. Those being sent away do not: they may be these very refusals. */
static bool address_is_full(const Transport *transport, Address address)
{
    if (transport->options.max_per_address == 0 || address.local)
        return false;
    size_t held = 0;
    ARRAY_EACH (Link *, link, transport->links)
        held += (*link)->functions->count(*link, address);
    return held > (size_t)transport->options.max_per_address;
}

Peer *peer_arrive(Peer newcomer)
{
    Transport *transport = newcomer.link->transport;
    uint64_t now_ms = transport->now_ms;
    Connection *connection = NEW(Connection);
    connection->peer = newcomer;
    connection->peer.may_be_plain |= transport->options.allow_plain;
    connection->peer.heard_ms = now_ms;
    connection->peer.messages = bucket_full((Rate){MESSAGES_PER_SECOND, MESSAGE_BURST}, now_ms);
    connection->requests = bucket_full((Rate){REQUESTS_PER_SECOND, REQUEST_BURST}, now_ms);
    connection->transport = transport;
    connection->deadline_ms = now_ms + (uint64_t)transport->options.join_deadline_s * 1000;
    connection->address = address_text(newcomer.address);
    STAILQ_INIT(&connection->backlog);
    ARRAY_PUSH(transport->connections, connection);
    if (address_is_full(transport, newcomer.address))
        connection_drop(connection, REASON_ADDRESS_FULL,
                        "this address has the %d connections that it may",
                        transport->options.max_per_address);
    return &connection->peer;
}

static bool token_is_valid(const char *token)
{
    size_t length = strlen(token);
    return length >= MIN_TOKEN_BYTES && length <= MAX_TOKEN_BYTES && text_is_printable(token);
}

/* A player whose old connection still looks alive needs no new place: this one replaces it. */
static bool has_place_for(const Transport *transport, const JoinRequest *request)
{
    int taken = 0;
    ARRAY_EACH (Connection *, other, transport->connections) {
        if ((*other)->state != CONNECTION_JOINING && (*other)->state != CONNECTION_PLAYING)
            continue;
        if (text_equal((*other)->player, request->player) &&
            text_equal((*other)->session, request->session))
            return true;
        taken++;
    }
    return taken < transport->options.max_players;
}

static void refuse_name(Connection *connection, const char *whose)
{
    connection_drop(connection, REASON_BAD_NAME,
                    "a %s name is 1 to %d bytes of printable text, with no space at either end",
                    whose, MAX_NAME_BYTES);
}

static void pass_to_listener(Connection *connection, const JoinRequest *request)
{
    snprintf(connection->session, sizeof(connection->session), "%s", request->session);
    snprintf(connection->player, sizeof(connection->player), "%s", request->player);
    connection->state = CONNECTION_JOINING;
    unsigned features = join_features(request);
    connection->wants_pieces = (features & JOIN_PIECES) != 0;
    connection->follows_redirects = (features & JOIN_REDIRECT) != 0;
    connection->replica.lean = connection->pacer.may_rest = (features & JOIN_LEAN) != 0;
    const TransportListener *listener = &connection->transport->options.listener;
    listener->join(listener->context, connection, request);
}

void admission_request(Connection *connection, JoinRequest request)
{
    if (text_equal(request.token, ""))
        request.token = NULL;

    if (request.protocol != PROTOCOL_VERSION)
        connection_drop(connection, REASON_VERSION,
                        "this server speaks protocol %d and the client speaks %d; update the %s",
                        PROTOCOL_VERSION, request.protocol,
                        request.protocol < PROTOCOL_VERSION ? "client" : "server");
    else if (!request.session || !name_is_valid(request.session))
        refuse_name(connection, "session");
    else if (!request.player || !name_is_valid(request.player))
        refuse_name(connection, "player");
    else if (request.token && !token_is_valid(request.token))
        connection_drop(connection, REASON_MALFORMED,
                        "a token is %d to %d bytes of printable text; leave it out to claim a new "
                        "name",
                        MIN_TOKEN_BYTES, MAX_TOKEN_BYTES);
    else if (!has_place_for(connection->transport, &request))
        connection_drop(connection, REASON_SERVER_FULL,
                        "the server is at its player limit of %d; try again later",
                        connection->transport->options.max_players);
    else
        pass_to_listener(connection, &request);
}
