/* Whether a connection is encrypted, which its first request decides, and the handshake. */
#pragma once

#include "server/net/connection.h"

/* Finds the payload of a packet, decrypting it in place. False if there is none to act on. */
bool secrecy_unwrap(Connection *connection, uint8_t channel, uint8_t *packet, size_t size,
                    Slice *payload);

/* Answers the oldest of the hellos that wait, as many as a tick has time for. */
void secrecy_answer_hellos(Transport *transport);
