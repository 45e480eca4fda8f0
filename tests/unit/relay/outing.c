#include "tests/unit/relay/outing.h"

#include <ftw.h>
#include <math.h>
#include <poll.h>
#include <string.h>
#include <sys/time.h>

#include "persistence/store.h"
#include "protocol/enet/clock.h"
#include "protocol/secure/cipher.h"
#include "server/sim/vocabulary.h"

static const char TOKEN[] = "0123456789abcdef0123456789abcdef";

const Weather FOUL_WEATHER = {
    .delay_ms = 75, .jitter_ms = 30, .loss_percent = 10, .duplicate_percent = 5, .largest = 1280};

/* The functions that are replaced below have no parameter to carry these. */
static Outing *current;
static int store_jobs;
static bool server_is_ticking;

static uint64_t now_ms(void)
{
    return 1000 + (current ? (uint64_t)current->frame * 1000 / SB_FRAMES_PER_SECOND : 0);
}

/* NOLINTBEGIN(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp,readability-*) */

/* This is ENet's clock. */
__attribute__((visibility("default"))) int gettimeofday(struct timeval *time, void *zone)
{
    (void)zone;
    *time = (struct timeval){(time_t)(now_ms() / 1000), (suseconds_t)(now_ms() % 1000 * 1000)};
    return 0;
}

#define WRAP(function) __typeof__(function) __real_##function, __wrap_##function
WRAP(store_load);
WRAP(store_commit);
WRAP(store_claim);
WRAP(store_poll);
WRAP(cipher_seal);
WRAP(clock_hold_steady);

/* Here ENet's clock is meant to outrun the real one, which both ends would take for a step. */
void __wrap_clock_hold_steady(void)
{
}

void __wrap_store_load(Store *store, const char *session, void *owner)
{
    store_jobs++;
    __real_store_load(store, session, owner);
}

void __wrap_store_commit(Store *store, const char *session, const SaveBatch *batch, void *owner)
{
    store_jobs++;
    __real_store_commit(store, session, batch, owner);
}

void __wrap_store_claim(Store *store, const char *session, const Login *login, void *owner)
{
    store_jobs++;
    __real_store_claim(store, session, login, owner);
}

/* Every job is answered in the tick after the one that asked for it. */
bool __wrap_store_poll(Store *store, StoreReply *reply)
{
    while (!__real_store_poll(store, reply)) {
        if (store_jobs == 0)
            return false;
        store_flush(store);
        poll(NULL, 0, 1);
    }
    store_jobs -= reply->owner != NULL;
    return true;
}

static void damage(uint8_t *bytes, size_t size, uint64_t *dice)
{
    /* Nil, the longest counts and the widest numbers. */
    static const uint8_t TELLING[] = {0,    0x7f, 0xc0, 0xce, 0xcf, 0xd2,
                                      0xd3, 0xdb, 0xdd, 0xdf, 0xff};
    for (int left = 1 + dice_roll(dice, 3); left > 0; left--) {
        uint8_t *byte = &bytes[dice_roll(dice, (int)size)];
        if (dice_roll(dice, 4) == 0)
            *byte = TELLING[dice_roll(dice, COUNT_OF(TELLING))];
        else
            *byte ^= (uint8_t)(1U << dice_roll(dice, 8));
    }
}

/* The damage is done before sealing, or none of it would reach the client's decoders. */
bool __wrap_cipher_seal(Cipher *cipher, int channel, Slice payload, uint8_t *packet)
{
    if (!server_is_ticking || dice_roll(&current->relay.dice, 100) >= current->damage_percent)
        return __real_cipher_seal(cipher, channel, payload, packet);
    uint8_t *copy = memcpy(memory_alloc(1, payload.size), payload.bytes, payload.size);
    damage(copy, payload.size, &current->relay.dice);
    current->damaged++;
    bool sealed = __real_cipher_seal(cipher, channel, (Slice){copy, payload.size}, packet);
    free(copy);
    return sealed;
}

/* NOLINTEND(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp,readability-*) */

void outing_start_server(Outing *outing)
{
    Error error;
    store_jobs = 0;
    outing->host = host_open(&outing->options, NULL, NULL, &error);
    if (!outing->host)
        fail_msg("%s", error.message);
}

static void close_host(Outing *outing)
{
    Host *host = outing->host;
    outing->host = NULL;
    assert_true(host_close(host, &(Error){0}));
}

void outing_stop_server(Outing *outing)
{
    host_stop(outing->host, now_ms());
    AWAIT(outing, host_has_stopped(outing->host));
    close_host(outing);
}

void outing_crash_server(Outing *outing)
{
    outing->relay.weather.blackout = true;
    close_host(outing);
    outing_run(outing, 1);
    outing->relay.weather.blackout = false;
}

Outing *outing_open(Weather weather, uint64_t seed)
{
    return outing_open_in("first-steps", weather, seed);
}

Outing *outing_open_in(const char *world, Weather weather, uint64_t seed)
{
    Outing *outing = current = NEW(Outing);
    const char *temporary = getenv("TMPDIR");
    snprintf(outing->folder, sizeof outing->folder, "%s/springberry-relay-XXXXXX",
             temporary ? temporary : "/tmp");
    assert_non_null(mkdtemp(outing->folder));
    Diagnostics diagnostics = {0};
    outing->world = world_load(arena_format(&outing->arena, SOURCE_ROOT "/tests/worlds/%s", world),
                               &diagnostics);
    diagnostics_free(&diagnostics);
    assert_non_null(outing->world);

    outing->options =
        (HostOptions){.world = outing->world,
                      .database = arena_format(&outing->arena, "%s/save.db", outing->folder),
                      .listen = "127.0.0.1:0",
                      .max_players = 2 * MAX_PLAYERS,
                      .log = &outing->log};
    outing_start_server(outing);
    outing->options.listen = arena_text(&outing->arena, host_address(outing->host));
    ENetAddress server;
    assert_int_equal(enet_socket_get_address(host_socket(outing->host, 0), &server), 0);
    outing->relay = relay_open(server.port, seed);
    outing->relay.weather = weather;
    return outing;
}

static int remove_entry(const char *path, const struct stat *status, int kind, struct FTW *walk)
{
    (void)status, (void)kind, (void)walk;
    return remove(path);
}

void outing_close(Outing *outing)
{
    for (int i = 0; i < MAX_PLAYERS; i++)
        sb_free(outing->players[i].client);
    if (outing->host)
        close_host(outing);
    relay_close(&outing->relay);
    world_free(outing->world);
    nftw(outing->folder, remove_entry, 8, FTW_DEPTH | FTW_PHYS);
    arena_free(&outing->arena);
    free(outing);
    current = NULL;
}

Player *outing_connect(Outing *outing, int index, const char *name)
{
    Player *player = &outing->players[index];
    sb_free(player->client);
    const char *address = arena_format(&outing->arena, "127.0.0.1:%d", outing->relay.address.port);
    *player = (Player){.client = sb_connect(address, "picnic", name, TOKEN)};
    return player;
}

Player *outing_join(Outing *outing, int index, const char *name)
{
    Player *player = outing_connect(outing, index, name);
    AWAIT(outing, sb_stats(player->client)->commands_run > 0);
    return player;
}

static void hear(const Outing *outing, Player *player, const SbEvent *event)
{
    assert_in_range(event->type, 0, MAX_EVENT_TYPES - 1);
    assert_int_equal(sb_event_json(player->client, event)[0], '{');
    player->heard[event->type]++;
    if (event->type == SB_EVENT_SYNCED && outing->damaged == 0)
        assert_int_equal(event->value, ++player->last_sync);
    if (event->type == SB_EVENT_ERROR || event->type == SB_EVENT_REFUSED ||
        event->type == SB_EVENT_GOODBYE || event->type == SB_EVENT_RECONNECTING)
        snprintf(player->last_code, sizeof player->last_code, "%s", event->code);
}

/* Does what a game does each frame, drawing included. */
static void update(const Outing *outing, Player *player)
{
    sb_update(player->client, (double)outing->frame / SB_FRAMES_PER_SECOND);
    for (const SbEvent *event; (event = sb_next_event(player->client));)
        hear(outing, player, event);
    const SbEntity *entity;
    for (size_t i = 0; (entity = sb_entity_at(player->client, i)); i++)
        assert_true(isfinite(distance(entity->position, (SbVec){0}) + entity->facing));
}

void outing_run(Outing *outing, int frames)
{
    for (; frames > 0; frames--) {
        outing->frame++;
        relay_run(&outing->relay, now_ms());
        server_is_ticking = true;
        if (outing->host)
            host_tick(outing->host, now_ms());
        server_is_ticking = false;
        for (int i = 0; i < MAX_PLAYERS; i++)
            if (outing->players[i].client)
                update(outing, &outing->players[i]);
        relay_run(&outing->relay, now_ms());
    }
}

SbWalk outing_walk(Outing *outing, Player *player, float x, float z)
{
    sb_walk_to(player->client, x, z);
    AWAIT(outing, sb_walk_state(player->client) != SB_WALK_UNDER_WAY);
    return sb_walk_state(player->client);
}

float distance(SbVec a, SbVec b)
{
    return hypotf(hypotf(a.x - b.x, a.z - b.z), a.y - b.y);
}
