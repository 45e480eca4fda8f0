/* The rules of one session: step(state, inputs) -> events + save changes.
 *
 * Nothing behind this header does I/O or reads a clock, so the same world, save, seed and inputs
 * always give the same outcome. */
#pragma once

#include "protocol/model/event.h"
#include "protocol/model/request.h"
#include "server/content/world.h"
#include "server/sim/core/corrections.h"
#include "server/sim/core/outbox.h"
#include "server/sim/orders.h"
#include "server/sim/vocabulary.h"

typedef struct Session Session;

typedef enum InputType {
    INPUT_JOIN,    /* a player takes a free seat */
    INPUT_LEAVE,   /* the seat is free again at once */
    INPUT_COMMAND, /* moves the player by one frame; the caller decides how many a step gets */
    INPUT_REQUEST, /* any request but join */
    INPUT_ADMIN,   /* an operator's order; the seat means nothing */
} InputType;

typedef struct Input {
    InputType type;
    int32_t seat;
    union {
        const char *name; /* of the player who joins */
        Command command;
        const Request *request;
        const Order *order;
    };
} Input;

/* Resumes a save at `frame`; a new session has no records and frame 0. `world` must outlive it. */
Session *session_create(const World *world, SaveRecords save, int64_t frame, uint64_t seed);

/* Another session that goes on exactly as this one would. It can be used on any thread, and several
 * threads may copy one session at once. */
Session *session_copy(const Session *session);
void session_free(Session *session);

/* For a replay, before the first step: keeps to that version, from FIRST_RULES to CURRENT_RULES. */
void session_use_rules(Session *session, int32_t version);

/* Advances one frame, taking the inputs in order. A player who joins is announced the catalogue,
 * the save, the party, their map and its entities; one who leaves is saved. */
Outcome session_step(Session *session, const Input *inputs, size_t count);

/* What a seated player sees, but for `self.command`, which is the caller's to fill in. Players on
 * one map get the same `rows` pointer, which lasts until the next step. */
View session_view(Session *session, int seat);

/* Where a seated player would be saved now. */
PlayerRecord session_player(const Session *session, int seat);

/* The frame of the last step. */
int64_t session_frame(const Session *session);

/* How far a party has come, in a few numbers. */
typedef struct SessionTotals {
    int32_t money;
    int32_t berries; /* found, even if spent since */
    int32_t flags;   /* that are set */
} SessionTotals;

SessionTotals session_totals(const Session *session);

/* Everything that is saved of the session as it is now, in `arena`, without blank records. */
SaveRecords session_save(const Session *session, Arena *arena);

/* The bytes that a session takes, but for its save and litter, while that many players all enter
 * maps as large as the world's largest. */
size_t session_memory_estimate(const World *world, size_t players);

/* Asks for what the next step will read `depth` pointers away, counting on all nearer being in the
 * cache already. It changes nothing. */
void session_prefetch(const Session *session, int depth);
