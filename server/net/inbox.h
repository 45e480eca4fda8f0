/* Everything that a client sends: decoded, checked and passed to whatever acts on it. */
#pragma once

#include "server/net/connection.h"

/* Every payload arrives through here. */
void inbox_receive(Connection *connection, uint8_t channel, Slice payload);

/* Drops the connection if the datagram filter has noted an offence. */
void inbox_answer_offence(Connection *connection);
