#include "client-sample/lib/client.h"

static void transmit(SbClient *client, int channel)
{
    link_send(&client->link, channel, &client->outgoing);
    client->stats.bytes_sent += (int64_t)client->outgoing.count;
    client->outgoing.count = 0;
}

void client_request(SbClient *client, const Request *request)
{
    message_encode(&client->outgoing, &REQUEST_SHAPE, request);
    transmit(client, CHANNEL_ORDERED);
}

static bool fits(const Request *request)
{
    Bytes bytes = {0};
    message_encode(&bytes, &REQUEST_SHAPE, request);
    size_t size = bytes.count;
    ARRAY_FREE(bytes);
    return size <= MAX_CLIENT_MESSAGE;
}

void client_join(SbClient *client, JoinRequest join)
{
    blueprint_shelf_open(&client->blueprints, client->fetcher.cache, &client->link.server_key);
    const HeldBlueprints *held = &client->blueprints.held;
    Arena arena = {0};
    size_t asked = join.features.count;
    const char **names = ARENA_ARRAY(&arena, const char *, asked + 1 + held->count);
    for (size_t i = 0; i < asked; i++)
        names[i] = join.features.items[i];
    names[asked] = BLUEPRINTS_FEATURE;
    for (size_t i = 0; i < held->count; i++)
        names[asked + 1 + i] =
            arena_format(&arena, HELD_BLUEPRINT_PREFIX "%s", held->hashes[i].text);

    Request request = {REQUEST_JOIN, .join = join};
    request.join.features.items = names;
    request.join.features.count = asked + 1 + held->count;
    while (request.join.features.count > asked && !fits(&request))
        request.join.features.count--;
    client_request(client, &request);
    arena_free(&arena);
}

void client_send_input(SbClient *client)
{
    InputPacket input;
    prediction_fill_input(&client->prediction, &input);
    input_encode(&client->outgoing, &input);
    transmit(client, CHANNEL_LATEST);
}
