/* Workload W's traffic from more players than one core can run whole clients for.
 *
 *     walking-crowd PORT SESSIONS SECONDS
 *
 * Each player has a socket and keys of its own, and sends and is sent what `springberry-bot load`
 * would be. But it predicts nothing, passes lone inputs and snapshots by ENet, and mostly reads
 * only a snapshot's frame. One in WITNESS_SHARE decodes them all, to show that the players walk. */
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>

#include "client-sample/bot/pace.h"
#include "protocol/motion/angle.h"
#include "protocol/wire/cursor.h"
#include "protocol/wire/snapshot.h"
#include "tests/bench/joiner.h"

enum {
    MAX_PLAYERS = 4000,
    SEATS = 4,
    WITNESS_SHARE = 41,
    COMMANDS_PER_ROUND = FRAMES_PER_SECOND / ROUNDS_PER_SECOND,
    COMMANDS_PER_INPUT = 6, /* the most that a whole client has unacknowledged on loopback */
    STARTS_PER_ROUND = 8,
    JOIN_ROUNDS = 60 * ROUNDS_PER_SECOND,
    DATAGRAMS_PER_READ = 4,
    DATAGRAM_BYTES = 1500,
    HEAD_BYTES = sizeof(uint16_t) + sizeof(ENetProtocolSendUnreliable),
};

typedef struct Walker {
    bool playing;
    int socket;
    int32_t commands;
    int64_t frame; /* of the newest snapshot */
    Command stick;
    SnapshotHistory *history; /* a witness's */
    uint8_t head[HEAD_BYTES]; /* of its inputs */
    Joiner joiner;
} Walker;

typedef struct Totals {
    double snapshots, units;
} Totals;

static Walker walkers[MAX_PLAYERS];
static Totals totals;
static Slice for_enet; /* a datagram that has been read already */

/* Stands in for ENet's own, which reads the socket. */
__attribute__((visibility("default"))) int
enet_socket_receive(ENetSocket socket, ENetAddress *address, ENetBuffer *buffers, size_t count)
{
    (void)count;
    struct sockaddr_in from = {0};
    socklen_t size = sizeof from;
    ssize_t received = (ssize_t)for_enet.size;
    if (received > 0 && getpeername(socket, (struct sockaddr *)&from, &size) == 0)
        memcpy(buffers->data, for_enet.bytes, for_enet.size);
    else
        received = recvfrom(socket, buffers->data, buffers->dataLength, 0, (struct sockaddr *)&from,
                            &size);
    for_enet.size = 0;
    *address = (ENetAddress){from.sin_addr.s_addr, ntohs(from.sin_port)};
    return received > 0 ? (int)received : 0;
}

static void witness(SnapshotHistory *history, Slice snapshot)
{
    View before = history->kept[history->newest].view;
    const View *view;
    if (snapshot_decode(snapshot, history, &view, &(Error){0}) == DECODED_OK && before.frame)
        totals.units +=
            (double)vec_length(vec_sub(view->self.body.position, before.self.body.position)) / UNIT;
}

static void take_snapshot(Walker *walker, Slice snapshot)
{
    Error error;
    Cursor cursor = cursor_open(snapshot, &error);
    if (cursor_array(&cursor, &(size_t){0}) && cursor_skip(&cursor, 1, 1) &&
        cursor_int(&cursor, 0, INT64_MAX, &walker->frame))
        totals.snapshots++;
    if (walker->history)
        witness(walker->history, snapshot);
}

static void take_datagram(Walker *walker, uint8_t *bytes, size_t size)
{
    Link *link = &walker->joiner.link;
    bool alone = size > HEAD_BYTES && bytes[2] == ENET_PROTOCOL_COMMAND_SEND_UNRELIABLE &&
                 !(bytes[0] << 8 & ENET_PROTOCOL_HEADER_FLAG_SENT_TIME) &&
                 (size_t)(bytes[HEAD_BYTES - 2] << 8 | bytes[HEAD_BYTES - 1]) == size - HEAD_BYTES;
    Slice snapshot;
    if (!alone) {
        for_enet = (Slice){bytes, size};
        for (LinkEvent event; (event = link_poll(link)).news != LINK_QUIET;)
            if (event.news == LINK_MESSAGE && event.channel == CHANNEL_LATEST)
                take_snapshot(walker, event.message);
        return;
    }
    link->message_at = enet_time_get(); /* which keeps its pings as seldom as a whole client's */
    if (cipher_open(&link->cipher, CHANNEL_LATEST, bytes + HEAD_BYTES, size - HEAD_BYTES,
                    &snapshot))
        take_snapshot(walker, snapshot);
}

static void receive(Walker *walker)
{
    static uint8_t bytes[DATAGRAMS_PER_READ][DATAGRAM_BYTES];
    struct iovec parts[DATAGRAMS_PER_READ];
    struct mmsghdr headers[DATAGRAMS_PER_READ];
    for (int i = 0; i < DATAGRAMS_PER_READ; i++) {
        parts[i] = (struct iovec){bytes[i], DATAGRAM_BYTES};
        headers[i].msg_hdr = (struct msghdr){.msg_iov = &parts[i], .msg_iovlen = 1};
    }
    int count = recvmmsg(walker->socket, headers, DATAGRAMS_PER_READ, 0, NULL);
    for (int i = 0; i < count; i++)
        take_datagram(walker, bytes[i], headers[i].msg_len);
}

static void send_input(Walker *walker)
{
    static Bytes encoded;
    static InputPacket input;
    walker->commands += COMMANDS_PER_ROUND;
    input.snapshot = walker->frame;
    input.count = (size_t)clamp_int(walker->commands, 0, COMMANDS_PER_INPUT);
    input.first = walker->commands - (int32_t)input.count + 1;
    for (size_t i = 0; i < input.count; i++)
        input.commands[i] = walker->stick;
    encoded.count = 0;
    input_encode(&encoded, &input);

    uint8_t datagram[DATAGRAM_BYTES];
    size_t size = encoded.count + cipher_overhead(CHANNEL_LATEST);
    memcpy(datagram, walker->head, HEAD_BYTES);
    datagram[HEAD_BYTES - 1] = (uint8_t)size;
    cipher_seal(&walker->joiner.link.cipher, CHANNEL_LATEST, (Slice){encoded.items, encoded.count},
                datagram + HEAD_BYTES);
    send(walker->socket, datagram, HEAD_BYTES + size, 0);
}

/* The server takes inputs by their own numbers, so ENet's stay 0. */
static void start_walking(Walker *walker, int index)
{
    const ENetPeer *peer = walker->joiner.link.peer;
    int id = peer->outgoingPeerID | peer->outgoingSessionID << ENET_PROTOCOL_HEADER_SESSION_SHIFT;
    const uint8_t head[HEAD_BYTES] = {(uint8_t)(id >> 8), (uint8_t)id,
                                      ENET_PROTOCOL_COMMAND_SEND_UNRELIABLE, CHANNEL_LATEST};
    memcpy(walker->head, head, sizeof head);
    struct sockaddr_in server = {AF_INET, htons(peer->address.port),
                                 .sin_addr = {peer->address.host}};
    walker->socket = peer->host->socket;
    walker->playing = connect(walker->socket, (struct sockaddr *)&server, sizeof server) == 0;
    walker->history = index % WITNESS_SHARE ? NULL : NEW(SnapshotHistory);
}

/* Each second it turns by a seventh of a circle. */
static void update(int index, int64_t round)
{
    Walker *walker = &walkers[index];
    if (!walker->playing) {
        if (joiner_update(&walker->joiner))
            start_walking(walker, index);
        return;
    }
    int64_t second = (round + index) / ROUNDS_PER_SECOND;
    if ((round + index) % ROUNDS_PER_SECOND == 0) {
        double radians = index + (double)second * 2 * M_PI / 7;
        walker->stick =
            (Command){(int8_t)(cos(radians) * FULL_STICK), (int8_t)(sin(radians) * FULL_STICK), 0};
    }
    receive(walker);
    send_input(walker);
}

/* Spreads the updates evenly, sleeping whenever it is half a millisecond ahead. */
static int run_round(int started, int count, int64_t round, double start)
{
    enum { UPDATES_PER_LOOK = 16 };
    int playing = 0;
    for (int i = 0; i < started; i++) {
        if (i % UPDATES_PER_LOOK == 0)
            wait_until(start + ((double)round + (double)i / count) / ROUNDS_PER_SECOND);
        update(i, round);
        playing += walkers[i].playing;
    }
    return playing;
}

static int run(int64_t port, int count, int64_t seconds)
{
    double start = seconds_now();
    int64_t round = 0;
    for (int started = 0, playing = 0; playing < count; round++) {
        for (int i = 0; i < STARTS_PER_ROUND && started < count; i++, started++)
            joiner_start(&walkers[started].joiner, port, started / SEATS, started % SEATS);
        playing = run_round(started, count, round, start);
        if (round == JOIN_ROUNDS) {
            fprintf(stderr, "walking-crowd: only %d joined\n", playing);
            return EXIT_FAILURE;
        }
    }
    puts("running");
    fflush(stdout);

    totals = (Totals){0};
    double began = seconds_now();
    while (seconds_now() < began + (double)seconds)
        run_round(count, count, round++, start);
    double span = seconds_now() - began;
    int witnesses = (count + WITNESS_SHARE - 1) / WITNESS_SHARE;
    printf(
        "{\"snapshots_per_player_per_second\":%.2f,\"units_walked_per_player_per_second\":%.2f}\n",
        totals.snapshots / span / count, totals.units / span / witnesses);
    for (int i = 0; i < count; i++)
        link_close(&walkers[i].joiner.link);
    return EXIT_SUCCESS;
}

int main(int argc, char **argv)
{
    int64_t port = 0;
    int64_t sessions = 0;
    int64_t seconds = 0;
    if (argc != 4 || !text_to_integer(argv[1], 1, UINT16_MAX, &port) ||
        !text_to_integer(argv[2], 1, MAX_PLAYERS / SEATS, &sessions) ||
        !text_to_integer(argv[3], 1, 600, &seconds)) {
        fputs("Usage: walking-crowd PORT SESSIONS SECONDS\n", stderr);
        return EXIT_FAILURE;
    }
    struct rlimit files = {0};
    getrlimit(RLIMIT_NOFILE, &files);
    setrlimit(RLIMIT_NOFILE, &(struct rlimit){files.rlim_max, files.rlim_max});
    return run(port, (int)sessions * SEATS, seconds);
}
