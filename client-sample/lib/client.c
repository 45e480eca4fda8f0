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

void client_send_input(SbClient *client)
{
    InputPacket input;
    prediction_fill_input(&client->prediction, &input);
    input_encode(&client->outgoing, &input);
    transmit(client, CHANNEL_LATEST);
}
