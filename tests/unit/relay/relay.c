#include "tests/unit/relay/relay.h"

#include "tests/test.h"

/* Each client reaches the server from a port of its own, as through a NAT. */
typedef struct Route {
    ENetAddress client;
    ENetSocket back;
} Route;

typedef struct Parcel {
    uint64_t due_ms;
    ENetSocket from;
    ENetAddress to;
    size_t size;
    uint8_t bytes[ENET_PROTOCOL_MAXIMUM_MTU];
} Parcel;

int dice_roll(uint64_t *dice, int limit)
{
    *dice = *dice * 6364136223846793005U + 1442695040888963407U;
    return (int)((*dice >> 33) % (uint64_t)limit);
}

ENetSocket loopback_socket(ENetAddress *bound)
{
    ENetSocket socket = enet_socket_create(ENET_SOCKET_TYPE_DATAGRAM);
    *bound = (ENetAddress){.host = htonl(INADDR_LOOPBACK)};
    assert_int_equal(enet_socket_bind(socket, bound), 0);
    assert_int_equal(enet_socket_get_address(socket, bound), 0);
    assert_int_equal(enet_socket_set_option(socket, ENET_SOCKOPT_NONBLOCK, 1), 0);
    return socket;
}

Relay relay_open(uint16_t server_port, uint64_t seed)
{
    Relay relay = {.dice = seed, .server = {htonl(INADDR_LOOPBACK), server_port}};
    relay.front = loopback_socket(&relay.address);
    return relay;
}

void relay_close(Relay *relay)
{
    enet_socket_destroy(relay->front);
    ARRAY_EACH (Route, route, relay->routes)
        enet_socket_destroy(route->back);
    ARRAY_FREE(relay->routes);
    ARRAY_FREE(relay->parcels);
}

static bool take(ENetSocket socket, Parcel *parcel, ENetAddress *sender)
{
    ENetBuffer buffer = {.data = parcel->bytes, .dataLength = sizeof parcel->bytes};
    int size = enet_socket_receive(socket, sender, &buffer, 1);
    parcel->size = size > 0 ? (size_t)size : 0;
    return size > 0;
}

static void hold(Relay *relay, Parcel *parcel, uint64_t now_ms)
{
    const Weather *weather = &relay->weather;
    if (weather->largest && parcel->size > weather->largest) {
        relay->oversized++;
        return;
    }
    if (weather->blackout || dice_roll(&relay->dice, 100) < weather->loss_percent) {
        relay->lost++;
        return;
    }
    bool twice = dice_roll(&relay->dice, 100) < weather->duplicate_percent;
    relay->passed++;
    relay->duplicated += twice;
    for (int copy = 0; copy <= twice; copy++) {
        int jitter = dice_roll(&relay->dice, 2 * weather->jitter_ms + 1) - weather->jitter_ms;
        parcel->due_ms = now_ms + (uint64_t)(weather->delay_ms + jitter);
        ARRAY_PUSH(relay->parcels, *parcel);
    }
}

static ENetSocket back_socket(Relay *relay, ENetAddress client)
{
    ARRAY_EACH (Route, route, relay->routes)
        if (route->client.port == client.port)
            return route->back;
    ENetSocket back = loopback_socket(&(ENetAddress){0});
    ARRAY_PUSH(relay->routes, (Route){client, back});
    return back;
}

void relay_run(Relay *relay, uint64_t now_ms)
{
    Parcel parcel;
    ENetAddress sender;
    while (take(relay->front, &parcel, &sender)) {
        parcel.from = back_socket(relay, sender);
        parcel.to = relay->server;
        hold(relay, &parcel, now_ms);
    }
    ARRAY_EACH (Route, route, relay->routes) {
        while (take(route->back, &parcel, &sender)) {
            parcel.from = relay->front;
            parcel.to = route->client;
            hold(relay, &parcel, now_ms);
        }
    }
    for (size_t i = 0; i < relay->parcels.count;) {
        Parcel *next = &relay->parcels.items[i];
        if (next->due_ms > now_ms) {
            i++;
            continue;
        }
        enet_socket_send(next->from, &next->to,
                         &(ENetBuffer){.data = next->bytes, .dataLength = next->size}, 1);
        ARRAY_REMOVE(relay->parcels, i);
    }
}
