/* Messages as JSON, for clients that have no MessagePack. Keys and numbers are the same. */
#pragma once

#include "base/text.h"
#include "protocol/wire/message.h"

/* Room for the largest request with every character escaped. */
enum { MAX_JSON_MESSAGE = 8 * MAX_CLIENT_MESSAGE };

/* Appends a stranger's JSON as MessagePack. An object is a request, and an array an input. */
bool json_to_message(Slice text, Bytes *message, uint8_t *channel, Error *error);

/* Appends one of the server's own messages as JSON. */
bool json_from_message(Slice message, TextBuffer *text);
