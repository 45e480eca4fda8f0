#include "server/net/admission.h"

#include <string.h>

/* Half-open connections count. Those being sent away do not: they may be these very refusals. */
void admission_greet(Connection *connection)
{
    const Transport *transport = connection->transport;
    if (transport->max_per_address == 0 || connection->peer.address.local)
        return;
    size_t held = 0;
    ARRAY_EACH (Link *, link, transport->links)
        held += (*link)->functions->count(*link, connection->peer.address);
    if (held > (size_t)transport->max_per_address)
        connection_drop(connection, REASON_ADDRESS_FULL,
                        "this address has the %d connections that it may",
                        transport->max_per_address);
}

static bool token_is_valid(const char *token)
{
    size_t length = strlen(token);
    return length >= MIN_TOKEN_BYTES && length <= MAX_TOKEN_BYTES && text_is_printable(token);
}

/* A player whose old connection still looks alive needs no new place, since this one replaces it.
 */
static bool has_place_for(const Transport *transport, const JoinRequest *request)
{
    int taken = 0;
    for (size_t i = 0; i < transport->connections.count; i++) {
        const Connection *other = transport->connections.items[i];
        if (other->state != CONNECTION_JOINING && other->state != CONNECTION_PLAYING)
            continue;
        if (text_equal(other->player, request->player) &&
            text_equal(other->session, request->session))
            return true;
        taken++;
    }
    return taken < transport->max_players;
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
    const TransportListener *listener = &connection->transport->listener;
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
                        connection->transport->max_players);
    else
        pass_to_listener(connection, &request);
}
