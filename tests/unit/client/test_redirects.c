/* A client among the servers of a fleet, on a clock that only the test moves. */
#include <math.h>
#include <stdio.h>

#include "client-sample/lib/client.h"
#include "tests/test.h"
#include "tests/unit/client/mock_server.h"

enum { POSTS = 3, PEERS = 64 };

typedef enum Conduct { ADMITS, REFUSES, KEEPS_WAITING, IS_DEAD } Conduct;

/* A server that treats every join alike. */
typedef struct Post {
    ENetHost *host;
    char address[32];
    KeyPair key;
    Conduct conduct;
    Reason reason;
    const char *refers_to;
    int joins;
    ENetPeer *player;
    bool secured[PEERS];
    Cipher ciphers[PEERS];
} Post;

typedef struct Fleet {
    Post a, b, c;
    SbClient *client;
    double now;
    char ending[32], text[256]; /* of the event that closed the client */
} Fleet;

static void send_bytes(Post *post, ENetPeer *peer, int channel, Bytes bytes)
{
    ENetPacket *packet =
        enet_packet_create(NULL, bytes.count + cipher_overhead(channel), ENET_PACKET_FLAG_RELIABLE);
    assert_true(cipher_seal(&post->ciphers[peer->incomingPeerID], channel,
                            (Slice){bytes.items, bytes.count}, packet->data));
    assert_int_equal(enet_peer_send(peer, (enet_uint8)channel, packet), 0);
    ARRAY_FREE(bytes);
}

static void send_event(Post *post, ENetPeer *peer, Event event)
{
    Bytes bytes = {0};
    message_encode(&bytes, &EVENT_SHAPE, &event);
    send_bytes(post, peer, CHANNEL_ORDERED, bytes);
}

static void admit(Post *post, ENetPeer *peer)
{
    post->player = peer;
    send_event(
        post, peer,
        (Event){EVENT_JOINED, .joined = {PROTOCOL_VERSION, "Test", "picnic", "Ada", .entity = 1}});
    send_event(post, peer,
               (Event){EVENT_MAP, .map = {"yard", .visit = 1, .colliders = {MOCK_COLLIDERS, 1}}});
    Bytes bytes = {0};
    snapshot_encode(&bytes, &(View){.frame = 3, .self.visit = 1}, NULL);
    send_bytes(post, peer, CHANNEL_LATEST, bytes);
}

static void hear_request(Post *post, ENetPeer *peer, ENetPacket *packet)
{
    Slice message;
    Request request;
    Arena arena = {0};
    assert_true(cipher_open(&post->ciphers[peer->incomingPeerID], CHANNEL_ORDERED, packet->data,
                            packet->dataLength, &message));
    assert_int_equal(message_decode(message, &REQUEST_SHAPE, &request, &arena, &(Error){0}),
                     DECODED_OK);
    if (request.type == REQUEST_JOIN) {
        assert_true(join_features(&request.join) & JOIN_REDIRECT);
        post->joins++;
        if (post->conduct == ADMITS)
            admit(post, peer);
        else if (post->conduct == REFUSES)
            send_event(post, peer,
                       (Event){EVENT_REFUSED,
                               .parting = {post->reason, "not here", .address = post->refers_to}});
    }
    arena_free(&arena);
}

static void hear_hello(Post *post, ENetPeer *peer, const ENetPacket *hello)
{
    KeyPair ephemeral;
    key_pair_generate(&ephemeral);
    Answer answer;
    assert_true(handshake_answer(HANDSHAKE_PROLOGUE, &post->key, &ephemeral,
                                 (const Hello *)hello->data, &answer,
                                 &post->ciphers[peer->incomingPeerID]));
    post->secured[peer->incomingPeerID] = true;
    enet_peer_send(peer, CHANNEL_ORDERED,
                   enet_packet_create(&answer, sizeof answer, ENET_PACKET_FLAG_RELIABLE));
}

static void serve(Post *post)
{
    for (ENetEvent event;
         post->conduct != IS_DEAD && enet_host_service(post->host, &event, 0) > 0;) {
        bool *secured = &post->secured[event.peer->incomingPeerID];
        if (event.type != ENET_EVENT_TYPE_RECEIVE) {
            *secured = false;
            continue;
        }
        if (!*secured)
            hear_hello(post, event.peer, event.packet);
        else if (event.channelID == CHANNEL_ORDERED)
            hear_request(post, event.peer, event.packet);
        enet_packet_destroy(event.packet);
    }
}

static void step(Fleet *fleet)
{
    fleet->now += 1.0 / FRAMES_PER_SECOND;
    serve(&fleet->a);
    serve(&fleet->b);
    serve(&fleet->c);
    sb_update(fleet->client, fleet->now);
    for (const SbEvent *event; (event = sb_next_event(fleet->client));) {
        if (event->type != SB_EVENT_ERROR && event->type != SB_EVENT_REFUSED &&
            event->type != SB_EVENT_GOODBYE)
            continue;
        snprintf(fleet->ending, sizeof fleet->ending, "%s", event->code);
        snprintf(fleet->text, sizeof fleet->text, "%s", event->text);
    }
}

static void run_for(Fleet *fleet, double seconds)
{
    for (double end = fleet->now + seconds; fleet->now < end;)
        step(fleet);
}

static void reach(Fleet *fleet, SbState state, double within_seconds)
{
    for (double end = fleet->now + within_seconds; sb_state(fleet->client) != state; step(fleet))
        if (fleet->now > end)
            fail_msg("the state is %d and not %d: %s", sb_state(fleet->client), state, fleet->text);
}

static void open_post(Post *post, const KeyPair *key)
{
    ENetAddress address = {0};
    assert_int_equal(enet_address_set_host_ip(&address, "127.0.0.1"), 0);
    post->host = enet_host_create(&address, PEERS, CHANNEL_COUNT, 0, 0);
    assert_non_null(post->host);
    post->key = *key;
    snprintf(post->address, sizeof post->address, "127.0.0.1:%d", post->host->address.port);
}

/* The invite's name has the first `named` of a, b and c, and a is called first. */
static Fleet *fleet_start(size_t named)
{
    Fleet *fleet = NEW(Fleet);
    Post *posts[POSTS] = {&fleet->a, &fleet->b, &fleet->c};
    KeyPair key;
    assert_true(secure_start(&(Error){0}));
    key_pair_generate(&key);
    for (size_t i = 0; i < POSTS; i++)
        open_post(posts[i], &key);
    char invite[128];
    snprintf(invite, sizeof invite, "springberry://%s/picnic#%s", fleet->a.address,
             key_text(&key.public_key).text);
    fleet->client = sb_connect(invite, NULL, "Ada", "hush-hush-hush-hush-hush-hush-hush");
    sb_update(fleet->client, 0);
    Itinerary *itinerary = &fleet->client->itinerary;
    itinerary->next_lookup = INFINITY;
    for (; itinerary->named.count < named; itinerary->named.count++)
        itinerary->named.items[itinerary->named.count] =
            posts[itinerary->named.count]->host->address;
    return fleet;
}

static void fleet_stop(Fleet *fleet)
{
    sb_free(fleet->client);
    enet_host_destroy(fleet->a.host);
    enet_host_destroy(fleet->b.host);
    enet_host_destroy(fleet->c.host);
    free(fleet);
}

static void refuse(Post *post, Reason reason, const char *address)
{
    post->conduct = REFUSES;
    post->reason = reason;
    post->refers_to = address;
}

static void hand_over(Fleet *fleet, Post *post, const char *address)
{
    refuse(post, REASON_ELSEWHERE, address);
    send_event(post, post->player,
               (Event){EVENT_GOODBYE, .parting = {REASON_ELSEWHERE, .address = address}});
    reach(fleet, SB_STATE_RECONNECTING, 0.1);
}

TEST(a_first_join_follows_redirects_even_without_reconnecting)
{
    Fleet *fleet = fleet_start(1);
    sb_set_reconnect(fleet->client, false);
    refuse(&fleet->a, REASON_ELSEWHERE, fleet->b.address);
    refuse(&fleet->b, REASON_ELSEWHERE, fleet->c.address);
    reach(fleet, SB_STATE_PLAYING, 0.5);
    assert_int_equal(fleet->c.joins, 1);
    fleet_stop(fleet);
}

TEST(a_server_with_another_key_is_told_nothing)
{
    Fleet *fleet = fleet_start(1);
    key_pair_generate(&fleet->b.key);
    refuse(&fleet->a, REASON_ELSEWHERE, fleet->b.address);
    reach(fleet, SB_STATE_CLOSED, 21);
    assert_string_equal(fleet->ending, "untrusted");
    assert_int_equal(fleet->b.joins, 0);
    fleet_stop(fleet);
}

TEST(a_circle_of_redirects_is_walked_slowly_and_given_up)
{
    Fleet *fleet = fleet_start(1);
    refuse(&fleet->a, REASON_ELSEWHERE, fleet->b.address);
    refuse(&fleet->b, REASON_ELSEWHERE, fleet->a.address);
    reach(fleet, SB_STATE_CLOSED, 21);
    assert_string_equal(fleet->ending, "unreachable");
    assert_in_range(fleet->b.joins, 2, 2 * 28);
    fleet_stop(fleet);
}

TEST(a_redirect_that_leads_nowhere_leads_back_to_the_invite)
{
    static const char *const NOWHERE[] = {NULL, "", ":", "127.0.0.1:0", "[::1]:7777"};
    for (size_t i = 0; i < COUNT_OF(NOWHERE); i++) {
        Fleet *fleet = fleet_start(1);
        refuse(&fleet->a, REASON_ELSEWHERE, NOWHERE[i]);
        run_for(fleet, 0.2);
        fleet->a.conduct = ADMITS;
        reach(fleet, SB_STATE_PLAYING, 2.5);
        assert_int_equal(fleet->a.joins, 2);
        fleet_stop(fleet);
    }
}

TEST(any_sound_address_of_the_name_will_do)
{
    for (int trouble = 0; trouble < 4; trouble++) {
        Fleet *fleet = fleet_start(3);
        fleet->b.conduct = IS_DEAD;
        if (trouble == 0)
            key_pair_generate(&fleet->a.key);
        else if (trouble == 1)
            refuse(&fleet->a, REASON_SERVER_FULL, NULL);
        else
            fleet->a.conduct = trouble == 2 ? IS_DEAD : KEEPS_WAITING;
        reach(fleet, SB_STATE_PLAYING, trouble == 3 ? 4.5 : 1.5);
        assert_int_equal(fleet->c.joins, 1);
        assert_int_equal(fleet->a.joins, trouble % 2);
        fleet_stop(fleet);
    }
}

TEST(what_every_server_says_is_told_to_the_player)
{
    Fleet *fleet = fleet_start(2);
    refuse(&fleet->a, REASON_SERVER_FULL, NULL);
    refuse(&fleet->b, REASON_SERVER_FULL, NULL);
    reach(fleet, SB_STATE_CLOSED, 1.5);
    assert_string_equal(fleet->ending, "server_full");
    fleet_stop(fleet);

    fleet = fleet_start(2);
    key_pair_generate(&fleet->a.key);
    key_pair_generate(&fleet->b.key);
    reach(fleet, SB_STATE_CLOSED, 1.5);
    assert_string_equal(fleet->ending, "untrusted");
    fleet_stop(fleet);
}

TEST(play_goes_on_soon_after_a_dead_servers_session_is_taken)
{
    for (int lease = 3; lease <= 12; lease++) {
        Fleet *fleet = fleet_start(3);
        reach(fleet, SB_STATE_PLAYING, 0.5);
        fleet->a.conduct = IS_DEAD;
        refuse(&fleet->b, REASON_ELSEWHERE, fleet->a.address);
        refuse(&fleet->c, REASON_ELSEWHERE, fleet->a.address);
        run_for(fleet, lease);
        assert_int_equal(sb_state(fleet->client), SB_STATE_RECONNECTING);
        fleet->b.conduct = fleet->c.conduct = ADMITS;
        reach(fleet, SB_STATE_PLAYING, 3);
        fleet_stop(fleet);
    }
}

TEST(a_handover_takes_under_a_second_with_an_address_or_without)
{
    Fleet *fleet = fleet_start(2);
    sb_set_reconnect(fleet->client, false);
    reach(fleet, SB_STATE_PLAYING, 0.5);
    hand_over(fleet, &fleet->a, NULL);
    reach(fleet, SB_STATE_PLAYING, 1);
    assert_int_equal(fleet->b.joins, 1);
    hand_over(fleet, &fleet->b, fleet->c.address);
    reach(fleet, SB_STATE_PLAYING, 0.3);

    /* The name does not have c, which is called all the same. */
    fleet->a.conduct = fleet->b.conduct = IS_DEAD;
    hand_over(fleet, &fleet->c, NULL);
    fleet->c.conduct = ADMITS;
    reach(fleet, SB_STATE_PLAYING, 1.5);
    assert_int_equal(fleet->c.joins, 2);

    hand_over(fleet, &fleet->c, fleet->a.address);
    fleet->c.conduct = IS_DEAD;
    reach(fleet, SB_STATE_CLOSED, 21);
    assert_string_equal(fleet->ending, "unreachable");
    fleet_stop(fleet);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_first_join_follows_redirects_even_without_reconnecting),
        cmocka_unit_test(a_server_with_another_key_is_told_nothing),
        cmocka_unit_test(a_circle_of_redirects_is_walked_slowly_and_given_up),
        cmocka_unit_test(a_redirect_that_leads_nowhere_leads_back_to_the_invite),
        cmocka_unit_test(any_sound_address_of_the_name_will_do),
        cmocka_unit_test(what_every_server_says_is_told_to_the_player),
        cmocka_unit_test(play_goes_on_soon_after_a_dead_servers_session_is_taken),
        cmocka_unit_test(a_handover_takes_under_a_second_with_an_address_or_without),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
