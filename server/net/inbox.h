/* Everything that a client sends: decoded, checked and passed to whatever acts on it. */
#pragma once

#include "server/net/connection.h"

/* Every packet arrives through here, and is decrypted where it lies. */
void inbox_receive(Connection *connection, uint8_t channel, uint8_t *packet, size_t size);

/* Drops the connection if the datagram filter has noted an offence. */
void inbox_answer_offence(Connection *connection);
