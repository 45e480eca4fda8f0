/* Everything that a client sends: decoded, checked and passed to whatever acts on it. */
#pragma once

#include "server/net/connection.h"

/* Drops the connection if an offence has been noted on its peer. */
void inbox_answer_offence(Connection *connection);
