/* A session that is being played, and whoever watches its frames. */
#pragma once

#include "server/sim/session.h"

/* One step, just made. It lasts until the next. */
typedef struct PlayedFrame {
    const Session *session;
    const Input *inputs;
    size_t input_count;
    const Outcome *outcome;
    size_t move; /* the index in its route of the move that made it */
} PlayedFrame;

typedef struct Watcher {
    void (*frame)(void *context, const PlayedFrame *frame); /* may be NULL */
    void *context;
} Watcher;

typedef struct Play {
    const World *world;
    Session *session;
    Watcher watcher;
    size_t move;
    int64_t last_frame; /* after which nothing more is played; 0 for none */
} Play;

/* In a new session, which the caller frees. */
static inline Play play_begin(const World *world, uint64_t seed)
{
    return (Play){.world = world, .session = session_create(world, (SaveRecords){0}, 0, seed)};
}

static inline bool play_is_over(const Play *play)
{
    return play->last_frame && session_frame(play->session) >= play->last_frame;
}

/* Every step of a move goes through here, so that a watcher misses none. */
static inline Outcome play_step(Play *play, const Input *inputs, size_t count)
{
    if (play_is_over(play))
        return (Outcome){0};
    Outcome outcome = session_step(play->session, inputs, count);
    if (play->watcher.frame)
        play->watcher.frame(play->watcher.context,
                            &(PlayedFrame){play->session, inputs, count, &outcome, play->move});
    return outcome;
}
