/* The whole state of a session, for the modules of the rules. */
#pragma once

#include "base/random.h"
#include "server/sim/core/inventory.h"
#include "server/sim/features/items/objects.h"

typedef struct Player Player;
typedef struct Map Map;

struct Session {
    const World *world;
    int32_t rules;            /* their version */
    Player *seats[MAX_SEATS]; /* NULL where free */
    SeatSet seated;
    ARRAY(Map *) maps; /* the loaded maps */
    Random random;
    Outbox outbox;
    Progress progress;
    Inventory inventory;
    Objects objects;
    ARRAY(PlayerRecord) members; /* everyone who has played here, as last saved */
    RecordArray strays;          /* saved records that this world has no slot for */
    Arena arena;
};

static inline bool is_corrected(const Session *session, Correction correction)
{
    return session->rules >= (int32_t)correction;
}

/* Takes the lowest seat out of `seats`, which must all be taken, and returns its player:
 *
 *     for (SeatSet left = map->seats; left;) {
 *         Player *player = take_player(session, &left);
 */
static inline Player *take_player(const Session *session, SeatSet *seats)
{
    int seat = __builtin_ctz(*seats);
    *seats &= *seats - 1;
    return session->seats[seat];
}
