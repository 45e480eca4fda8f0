#include "tests/unit/client/mock_server.h"

#include <stdio.h>
#include <time.h>

#include "tests/test.h"

enum { PATIENCE_SECONDS = 60 };

const Collider MOCK_COLLIDERS[2] = {
    {.box = {{-30 * UNIT, -UNIT, -30 * UNIT}, {30 * UNIT, 0, 30 * UNIT}},
     .kind = COLLIDER_SOLID,
     .inside = INSIDE_EVERYWHERE},
    {.box = {{10 * UNIT, 0, -UNIT}, {11 * UNIT, UNIT, UNIT}},
     .kind = COLLIDER_SPRING,
     .inside = INSIDE_EVERYWHERE},
};

static void take_input(Mock *mock, Slice message)
{
    InputPacket input;
    Error error;
    assert_int_equal(input_decode(message, &input, &error), DECODED_OK);
    assert_in_range(input.first, 1, mock->commands.count + 1);
    mock->acknowledged = input.snapshot;
    for (size_t i = 0; i < input.count; i++) {
        if ((size_t)input.first + i > mock->commands.count)
            ARRAY_PUSH(mock->commands, input.commands[i]);
        else
            mock->repeats++;
    }
}

static void answer_hello(Mock *mock, const ENetPacket *hello)
{
    assert_int_equal(hello->dataLength, sizeof(Hello));
    KeyPair ephemeral;
    key_pair_generate(&mock->key);
    key_pair_generate(&ephemeral);
    Answer answer;
    mock->secured = handshake_answer(HANDSHAKE_PROLOGUE, &mock->key, &ephemeral,
                                     (const Hello *)hello->data, &answer, &mock->cipher);
    assert_true(mock->secured);
    ENetPacket *packet = enet_packet_create(&answer, sizeof answer, ENET_PACKET_FLAG_RELIABLE);
    assert_int_equal(enet_peer_send(mock->peer, CHANNEL_ORDERED, packet), 0);
}

static void serve(Mock *mock)
{
    for (ENetEvent event; enet_host_service(mock->host, &event, 0) > 0;) {
        mock->peer = event.peer;
        if (event.type != ENET_EVENT_TYPE_RECEIVE)
            continue;
        if (!mock->secured) {
            answer_hello(mock, event.packet);
            enet_packet_destroy(event.packet);
            continue;
        }
        Slice message;
        assert_true(cipher_open(&mock->cipher, event.channelID, event.packet->data,
                                event.packet->dataLength, &message));
        Error error;
        mock->bytes_received += (int64_t)message.size;
        if (event.channelID == CHANNEL_LATEST)
            take_input(mock, message);
        else
            assert_int_equal(
                message_decode(message, &REQUEST_SHAPE, &mock->request, &mock->arena, &error),
                DECODED_OK);
        enet_packet_destroy(event.packet);
    }
}

static void exchange(Mock *mock, time_t began)
{
    assert_true(time(NULL) - began < PATIENCE_SECONDS);
    serve(mock);
    sb_update(mock->client, mock->now);
}

void mock_send(Mock *mock, int channel, const void *bytes, size_t size)
{
    const SbStats *stats = sb_stats(mock->client);
    int64_t expected = stats->bytes_received + (int64_t)size;
    ENetPacket *packet =
        enet_packet_create(NULL, size + cipher_overhead(channel), ENET_PACKET_FLAG_RELIABLE);
    assert_true(cipher_seal(&mock->cipher, channel, (Slice){bytes, size}, packet->data));
    assert_int_equal(enet_peer_send(mock->peer, (enet_uint8)channel, packet), 0);
    for (time_t began = time(NULL); stats->bytes_received < expected;)
        exchange(mock, began);
}

void mock_event(Mock *mock, Event event)
{
    Bytes bytes = {0};
    message_encode(&bytes, &EVENT_SHAPE, &event);
    mock_send(mock, CHANNEL_ORDERED, bytes.items, bytes.count);
    ARRAY_FREE(bytes);
}

void mock_snapshot(Mock *mock)
{
    Bytes bytes = {0};
    mock->view.frame += FRAMES_PER_SNAPSHOT;
    snapshot_encode(&bytes, &mock->view, NULL);
    mock_send(mock, CHANNEL_LATEST, bytes.items, bytes.count);
    ARRAY_FREE(bytes);
}

void mock_disconnect(Mock *mock, uint32_t reason)
{
    enet_peer_disconnect_now(mock->peer, reason);
    for (time_t began = time(NULL); sb_state(mock->client) != SB_STATE_CLOSED;)
        exchange(mock, began);
}

void mock_frames(Mock *mock, int count)
{
    for (int i = 0; i < count; i++) {
        mock->now += 1.0 / FRAMES_PER_SECOND;
        time_t began = time(NULL);
        do
            exchange(mock, began);
        while (mock->bytes_received < sb_stats(mock->client)->bytes_sent);
    }
}

void mock_start(Mock *mock)
{
    ENetAddress address = {0};
    assert_int_equal(enet_address_set_host_ip(&address, "127.0.0.1"), 0);
    *mock = (Mock){.host = enet_host_create(&address, 1, CHANNEL_COUNT, 0, 0)};
    assert_non_null(mock->host);
    char text[32];
    snprintf(text, sizeof text, "127.0.0.1:%d", mock->host->address.port);
    mock->client = sb_connect(text, "picnic", "Ada", "hush-hush-hush-hush-hush-hush-hush");
    sb_set_reconnect(mock->client, false);
    for (time_t began = time(NULL); mock->request.type != REQUEST_JOIN;)
        exchange(mock, began);
    assert_true(join_features(&mock->request.join) & JOIN_PIECES);

    mock_event(mock, (Event){EVENT_JOINED, .joined = {PROTOCOL_VERSION, "Test", "picnic", "Ada", 1,
                                                      "hush-hush-hush-hush-hush-hush-hush"}});
    assert_string_equal(sb_session(mock->client)->token, "hush-hush-hush-hush-hush-hush-hush");
    assert_string_equal(sb_event_json(mock->client, sb_next_event(mock->client)),
                        "{\"type\": \"joined\", \"protocol\": 1, \"world\": \"Test\", \"session\": "
                        "\"picnic\", \"player\": \"Ada\", \"entity\": 1, \"frame\": 0}");
    mock_event(mock,
               (Event){EVENT_MAP, .map = {"yard", .visit = 1, .colliders = {MOCK_COLLIDERS, 2}}});
    mock->view.self = (SelfState){.visit = 1, .body = {.grounded = true}};
    mock_snapshot(mock);
    assert_int_equal(sb_state(mock->client), SB_STATE_PLAYING);
}

void mock_stop(Mock *mock)
{
    sb_free(mock->client);
    enet_host_destroy(mock->host);
    ARRAY_FREE(mock->commands);
    arena_free(&mock->arena);
}
