/* A real host and real clients of the first-steps world, with a relay between them.
 *
 * Only outing_run moves time, for ENet too, and the disk takes none of it. So minutes of play take
 * a moment, and a busy machine changes nothing. One outing can be open at a time. */
#pragma once

#include "base/arena.h"
#include "server/host/host.h"
#include "springberry.h"
#include "tests/test.h"
#include "tests/unit/relay/relay.h"

enum { MAX_PLAYERS = 16, MAX_EVENT_TYPES = 64, PATIENCE_FRAMES = 60 * SB_FRAMES_PER_SECOND };

typedef struct Player {
    SbClient *client;
    int heard[MAX_EVENT_TYPES]; /* how many events of each type */
    int32_t last_sync;          /* syncs must come back as 1, 2, 3... */
    char last_code[32];         /* of the last error, refusal, goodbye or reconnection */
} Player;

typedef struct Outing {
    char folder[256];
    Arena arena;
    World *world;
    Log log;
    HostOptions options;
    Host *host; /* NULL while the server is down */
    Relay relay;
    int64_t frame;
    Player players[MAX_PLAYERS];
    int damage_percent; /* of the server's messages, each in a few bytes */
    int damaged;
} Outing;

/* A 150 ms round trip with jitter, 10% loss, duplicates, reordering and a small MTU. */
extern const Weather FOUL_WEATHER;

Outing *outing_open(Weather weather, uint64_t seed);
Outing *outing_open_in(const char *world, Weather weather, uint64_t seed); /* of tests/worlds */
void outing_close(Outing *outing);

/* The server returns on the same port. A crash sends the clients nothing. */
void outing_stop_server(Outing *outing);
void outing_crash_server(Outing *outing);
void outing_start_server(Outing *outing);

/* Starts to connect, in place of the player at `index`. */
Player *outing_connect(Outing *outing, int index, const char *name);

/* The same, but returns once they are playing and their commands are flowing. */
Player *outing_join(Outing *outing, int index, const char *name);

void outing_run(Outing *outing, int frames);

/* Walks until the player arrives or something takes over, and returns which. */
SbWalk outing_walk(Outing *outing, Player *player, float x, float z);

#define WITHIN(outing, frames, condition)                     \
    for (int waited = 0; !(condition); outing_run(outing, 1)) \
        if (waited++ == (frames))                             \
    fail_msg("not within %d frames: %s", frames, #condition)

#define AWAIT(outing, condition) WITHIN(outing, PATIENCE_FRAMES, condition)

float distance(SbVec a, SbVec b);

static inline bool is_playing(const Player *player)
{
    return sb_state(player->client) == SB_STATE_PLAYING;
}
