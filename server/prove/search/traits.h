/* How far a session has come, as a set of traits: a flag that is set, a second mushroom in the bag,
 * eight coins. Sessions with the same traits are at the same stage. */
#pragma once

#include "server/content/script/facts.h"
#include "server/prove/search/key_table.h"
#include "server/sim/session.h"

/* Which facts make traits. */
typedef struct Relevance {
    const World *world;
    bool all;
    KeyTable facts;
} Relevance;

/* With NULL, all do. */
Relevance relevance_create(const World *world, const Facts *facts);
void relevance_free(Relevance *relevance);

typedef struct Trait {
    uint64_t key;
    int32_t worth; /* a guess at how much nearer it brings the end */
} Trait;

typedef LIST(Trait) TraitList;

typedef struct Traits {
    TraitList list;
    uint64_t key;   /* of the whole set */
    int32_t worth;  /* their sum */
    int64_t wealth; /* tells the better of two sessions with the same traits */
} Traits;

/* The list is in `arena`. */
Traits traits_of(const Relevance *relevance, const Session *session, Arena *arena);

/* Whether a step may have changed them. */
bool traits_may_differ(const Outcome *outcome);

/* Whether it is a player's or the party's, rather than a chest. */
bool is_possessed(const ContainerRecord *container);

/* Mixes in which box of a grid the position is in. */
uint64_t hash_grid(uint64_t hash, Vec3 position, Vec3 grain);
