/* Reads and writes ENet's datagrams many to a system call.
 *
 * ENet does its I/O through two of its own public functions, enet_socket_send and
 * enet_socket_receive. This module defines both, and the dynamic linker prefers a program's
 * definitions to a library's. Where ENet was linked to bypass that, its own datagrams go singly.
 * The wire is the same either way. */
#pragma once

#include <enet/enet.h>
#include <stdbool.h>
#include <stdint.h>

typedef struct Batch Batch;

/* The first `hot_bytes` of a peer's `data` are prefetched when a datagram of its arrives. */
Batch *batch_create(ENetHost *host, size_t hot_bytes);
void batch_free(Batch *batch);

/* Between these two, what this thread's ENet calls do on the host's socket is batched. */
void batch_begin(Batch *batch);
void batch_end(Batch *batch);

/* Room for a datagram of at most DATAGRAM_ROOM bytes, to be filled before any other call. It is
 * sent by the next batch_end at the latest. */
uint8_t *batch_queue(Batch *batch, ENetAddress address, size_t size);

/* Whether datagrams have been read that ENet has not taken yet. */
bool batch_has_unread(const Batch *batch);
