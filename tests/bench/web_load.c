/* `springberry-bot load` over WebSockets: web-load ws|wss OPTIONS.
 *
 * The players are the client library's own, with its handshake, cipher and inputs. This file stands
 * in for the ENet functions that would carry their packets, and sends each as the page does. It
 * checks no certificate, since it only ever calls the benchmark's server. */
#include <enet/enet.h>
#include <errno.h>
#include <netinet/tcp.h>
#include <openssl/ssl.h>
#include <signal.h>
#include <stdio.h>
#include <string.h>

#include "client-sample/bot/load.h"
#include "protocol/wire/message.h"

enum { FINAL = 0x80, MASKED = 0x80, BINARY = 2, PING = 9, PONG = 10 };
enum { SIZE_IN_2_BYTES = 126, SIZE_IN_8_BYTES = 127, READ_BYTES = 16 * 1024 };

static const char REQUEST[] = "GET /ws HTTP/1.1\r\nHost: bench\r\nConnection: Upgrade\r\n"
                              "Upgrade: websocket\r\nSec-WebSocket-Version: 13\r\n"
                              "Sec-WebSocket-Key: c3ByaW5nYmVycnkgbG9hZA==\r\n\r\n";

typedef struct Caller {
    ENetHost host; /* first, so that the library's pointer is one to the whole */
    ENetPeer peer;
    BIO *stream;
    Bytes in, out;
    bool upgraded, ended;
} Caller;

static SSL_CTX *tls; /* NULL for ws */
static uint32_t calls;

static void append(Bytes *to, const void *bytes, size_t size)
{
    ARRAY_RESERVE(*to, to->count + size);
    memcpy(to->items + to->count, bytes, size);
    to->count += size;
}

static void consume(Bytes *bytes, size_t size)
{
    bytes->count -= size;
    memmove(bytes->items, bytes->items + size, bytes->count);
}

/* The payload is `first` and then `rest`, under 64 KiB in all. */
static void put_frame(Caller *caller, uint8_t opcode, uint8_t first, const uint8_t *rest,
                      size_t rest_size)
{
    static const uint8_t MASK[] = {0x5b, 0xe7, 0x21, 0x9c};
    size_t size = 1 + rest_size;
    bool is_short = size < SIZE_IN_2_BYTES;
    uint8_t head[] = {(uint8_t)(FINAL | opcode),
                      (uint8_t)(MASKED | (is_short ? size : SIZE_IN_2_BYTES)), (uint8_t)(size >> 8),
                      (uint8_t)size};
    append(&caller->out, head, is_short ? 2 : 4);
    append(&caller->out, MASK, sizeof MASK);
    for (size_t i = 0; i < size; i++)
        ARRAY_PUSH(caller->out, (uint8_t)((i ? rest[i - 1] : first) ^ MASK[i % sizeof MASK]));
}

static bool take_upgrade(Caller *caller, ENetEvent *event)
{
    static const char AGREED[] = "HTTP/1.1 101 ";
    Bytes *in = &caller->in;
    const uint8_t *end =
        in->count >= sizeof AGREED ? memmem(in->items, in->count, "\r\n\r\n", 4) : NULL;
    if (!end)
        return false;
    caller->upgraded = memcmp(in->items, AGREED, strlen(AGREED)) == 0;
    caller->ended |= !caller->upgraded;
    consume(in, (size_t)(end - in->items) + 4);
    event->type = ENET_EVENT_TYPE_CONNECT;
    return caller->upgraded;
}

/* The size of the oldest frame's head, or 0 until the whole frame has come. */
static size_t measure_frame(const Bytes *in, size_t *size)
{
    if (in->count < 2)
        return 0;
    *size = in->items[1];
    size_t head = *size == SIZE_IN_8_BYTES ? 10 : *size == SIZE_IN_2_BYTES ? 4 : 2;
    if (in->count < head)
        return 0;
    for (size_t i = 2; i < head; i++)
        *size = (i > 2 ? *size << 8 : 0) | in->items[i];
    return in->count - head >= *size ? head : 0;
}

static bool take_message(Caller *caller, ENetEvent *event)
{
    size_t size = 0;
    for (size_t head; !event->packet && (head = measure_frame(&caller->in, &size));) {
        const uint8_t *payload = caller->in.items + head;
        int opcode = caller->in.items[0] ^ FINAL;
        if (opcode == BINARY && size > 0)
            *event = (ENetEvent){.type = ENET_EVENT_TYPE_RECEIVE,
                                 .channelID = payload[0],
                                 .packet = enet_packet_create(payload + 1, size - 1, 0)};
        else if (opcode == PING && size > 0)
            put_frame(caller, PONG, payload[0], payload + 1, size - 1);
        else
            caller->ended = true;
        consume(&caller->in, head + size);
    }
    return event->packet != NULL;
}

ENetHost *enet_host_create(const ENetAddress *address, size_t peerCount, size_t channelLimit,
                           enet_uint32 incomingBandwidth, enet_uint32 outgoingBandwidth)
{
    (void)address, (void)peerCount, (void)channelLimit;
    (void)incomingBandwidth, (void)outgoingBandwidth;
    Caller *caller = NEW(Caller);
    caller->peer.host = &caller->host;
    enet_list_clear(&caller->peer.sentReliableCommands);
    return &caller->host;
}

ENetPeer *enet_host_connect(ENetHost *host, const ENetAddress *address, size_t channelCount,
                            enet_uint32 data)
{
    (void)channelCount, (void)data;
    Caller *caller = (Caller *)host;
    struct sockaddr_in to = {
        .sin_family = AF_INET, .sin_port = htons(address->port), .sin_addr = {address->host}};
    int descriptor = socket(AF_INET, SOCK_STREAM | SOCK_NONBLOCK, 0);
    caller->stream = BIO_new_socket(descriptor, BIO_CLOSE);
    /* Each has a loopback address of its own, as the server's limits expect of players. */
    struct sockaddr_in from = {.sin_family = AF_INET,
                               .sin_addr = {htonl(INADDR_LOOPBACK + ++calls)}};
    if (bind(descriptor, (struct sockaddr *)&from, sizeof from) != 0 ||
        (connect(descriptor, (struct sockaddr *)&to, sizeof to) != 0 && errno != EINPROGRESS))
        return NULL;
    setsockopt(descriptor, IPPROTO_TCP, TCP_NODELAY, &(int){1}, sizeof(int));
    if (tls)
        caller->stream = BIO_push(BIO_new_ssl(tls, 1), caller->stream);
    append(&caller->out, REQUEST, strlen(REQUEST));
    return &caller->peer;
}

void enet_host_flush(ENetHost *host)
{
    Caller *caller = (Caller *)host;
    if (caller->out.count == 0)
        return;
    int written = BIO_write(caller->stream, caller->out.items, (int)caller->out.count);
    if (written > 0)
        consume(&caller->out, (size_t)written);
    else
        caller->ended |= !BIO_should_retry(caller->stream);
}

int enet_host_check_events(ENetHost *host, ENetEvent *event)
{
    Caller *caller = (Caller *)host;
    *event = (ENetEvent){0};
    if (caller->upgraded ? take_message(caller, event) : take_upgrade(caller, event))
        return 1;
    event->type = ENET_EVENT_TYPE_DISCONNECT;
    return caller->ended;
}

int enet_host_service(ENetHost *host, ENetEvent *event, enet_uint32 timeout)
{
    (void)timeout;
    Caller *caller = (Caller *)host;
    enet_host_flush(host);
    uint8_t bytes[READ_BYTES];
    for (int size; (size = BIO_read(caller->stream, bytes, sizeof bytes)) > 0;)
        append(&caller->in, bytes, (size_t)size);
    caller->ended |= !BIO_should_retry(caller->stream);
    return enet_host_check_events(host, event);
}

int enet_peer_send(ENetPeer *peer, enet_uint8 channelID, ENetPacket *packet)
{
    put_frame((Caller *)peer->host, BINARY, channelID, packet->data, packet->dataLength);
    enet_packet_destroy(packet);
    return 0;
}

void enet_peer_throttle_configure(ENetPeer *peer, enet_uint32 interval, enet_uint32 acceleration,
                                  enet_uint32 deceleration)
{
    (void)peer, (void)interval, (void)acceleration, (void)deceleration;
}

void enet_peer_disconnect_now(ENetPeer *peer, enet_uint32 data)
{
    (void)data;
    ((Caller *)peer->host)->ended = true;
}

void enet_peer_disconnect_later(ENetPeer *peer, enet_uint32 data)
{
    enet_peer_disconnect_now(peer, data);
}

void enet_host_destroy(ENetHost *host)
{
    Caller *caller = (Caller *)host;
    BIO_free_all(caller->stream);
    ARRAY_FREE(caller->in);
    ARRAY_FREE(caller->out);
    free(caller);
}

int main(int argc, char **argv)
{
    if (argc < 2 || (strcmp(argv[1], "ws") != 0 && strcmp(argv[1], "wss") != 0)) {
        fputs("Usage: web-load ws|wss [the options of springberry-bot load]\n", stderr);
        return 2;
    }
    signal(SIGPIPE, SIG_IGN);
    if (strcmp(argv[1], "wss") == 0) {
        tls = SSL_CTX_new(TLS_client_method());
        SSL_CTX_set_mode(tls, SSL_MODE_ACCEPT_MOVING_WRITE_BUFFER);
        SSL_CTX_set_read_ahead(tls, 1);
    }
    int status = load_main(argc - 1, argv + 1);
    SSL_CTX_free(tls);
    return status;
}
