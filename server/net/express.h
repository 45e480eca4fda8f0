/* The two datagrams that are nearly all of the traffic: one input, and one snapshot.
 *
 * ENet would spend three allocations on queueing each, which an unreliable packet that travels
 * alone does not need. These read and write the same bytes that it would. */
#pragma once

#include "protocol/wire/message.h"
#include "server/net/batch.h"

/* If a datagram's commands are one unreliable packet on CHANNEL_LATEST, returns the offset of its
 * payload, which runs to their end. Otherwise 0. */
size_t express_find_payload(Slice commands);

/* Queues a datagram with one unreliable packet on CHANNEL_LATEST, and returns where to write its
 * `size` bytes, which must be within the peer's budget. NULL if ENet has to send this one. */
uint8_t *express_queue(Batch *batch, ENetPeer *peer, size_t size);
