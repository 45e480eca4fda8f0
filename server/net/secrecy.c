/* Whether a connection is encrypted, which its first request decides, and the handshake. */
#include <string.h>

#include "server/net/connection.h"

static void take_hello(Connection *connection, Slice message)
{
    if (message.size != sizeof(Hello)) {
        connection_drop(connection, REASON_MALFORMED, "a handshake starts with %zu bytes, not %zu",
                        sizeof(Hello), message.size);
        return;
    }
    memcpy(&connection->hello, message.bytes, sizeof(Hello));
    connection->secrecy = SECRECY_REQUESTED;
    connection->transport->hellos_wait = true;
}

/* Returns whether the message is a plain one to act on. */
static bool decide(Connection *connection, Slice first)
{
    if (handshake_is_marked(first))
        take_hello(connection, first);
    else if (connection->peer.may_be_plain)
        connection->secrecy = SECRECY_PLAIN;
    else
        connection_drop(connection, REASON_UNENCRYPTED,
                        "this server takes only encrypted connections from other machines; use a "
                        "client that encrypts, or ask the host for --allow-plain");
    return connection->secrecy == SECRECY_PLAIN;
}

bool secrecy_unwrap(Connection *connection, uint8_t channel, uint8_t *packet, size_t size,
                    Slice *payload)
{
    bool ordered = channel == CHANNEL_ORDERED;
    *payload = (Slice){packet, size};
    switch (connection->secrecy) {
    case SECRECY_UNDECIDED:
        return ordered ? decide(connection, *payload) : connection->peer.may_be_plain;
    case SECRECY_PLAIN:
        return true;
    case SECRECY_REQUESTED:
        if (ordered)
            connection_drop(connection, REASON_MALFORMED,
                            "a request came before the handshake was answered");
        return false;
    case SECRECY_SEALED:
        if (cipher_open(&connection->cipher, channel, packet, size, payload))
            return true;
        if (ordered)
            connection_drop(connection, REASON_MALFORMED, "a request could not be decrypted");
        return false;
    }
    return false;
}

static void answer_hello(Connection *connection)
{
    KeyPair ephemeral;
    key_pair_generate(&ephemeral);
    Answer answer;
    if (handshake_answer(HANDSHAKE_PROLOGUE, &connection->transport->key, &ephemeral,
                         &connection->hello, &answer, &connection->cipher)) {
        connection_send(connection, (Slice){(const uint8_t *)&answer, sizeof answer});
        connection->secrecy = SECRECY_SEALED;
    } else {
        connection_drop(connection, REASON_MALFORMED, "the handshake's key is a low-order point");
    }
    secure_wipe(&ephemeral, sizeof ephemeral);
}

void secrecy_answer_hellos(Transport *transport)
{
    if (!transport->hellos_wait)
        return;
    int allowance = HANDSHAKES_PER_TICK;
    for (size_t i = 0; i < transport->connections.count && allowance > 0; i++) {
        Connection *connection = transport->connections.items[i];
        if (connection->secrecy == SECRECY_REQUESTED && connection->state != CONNECTION_PARTING) {
            answer_hello(connection);
            allowance--;
        }
    }
    transport->hellos_wait = allowance == 0;
}
