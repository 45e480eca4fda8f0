/* What players did between two moments at which all stood free, if that may be beyond undoing. */
#pragma once

#include "server/prove/play.h"

/* Where one stretch of play is several of these, it counts as the last. */
typedef enum StepKind {
    STEP_NONE,
    STEP_FALL,
    STEP_CHANGE, /* of a flag, variable, switch or lock */
    STEP_TRAVEL,
    STEP_SPEND,
    STEP_LOSE,
    STEP_DESERT, /* a partner leaves for good */
} StepKind;

/* How an item was lost, by the ledger's reason. */
typedef struct Loss {
    const char *reason, *verb;
} Loss;

enum { CHANGE_NAME_BYTES = 128 };

typedef struct Change {
    const char *noun; /* "flag"; NULL if nothing changed */
    char name[CHANGE_NAME_BYTES];
    bool cleared;
    bool is_once;             /* it only notes that a pickup or trigger has had its turn */
    const EntityDef *speaker; /* who had spoken last when it came about, or NULL */
} Change;

typedef struct Step {
    StepKind kind;
    uint64_t key; /* the same whenever this is done, whatever came before */
    int seat;
    const ItemDef *lost, *gained; /* each may be NULL */
    const Loss *loss;             /* NULL if a script took it */
    int32_t earned, paid;         /* money; what is picked up on the way is neither */
    Change change;
    const EntityDef *speaker; /* who took the item or money, or NULL */
    const MapDef *from, *map;
    Vec3 position; /* on `map` */
} Step;

enum { MAX_TALLIES = 16 };

typedef struct Tally {
    const ItemDef *item;
    int32_t change; /* apart from... */
    int32_t found;  /* ...what was picked up, which would hide a sale on the same walk */
    const Loss *loss;
} Tally;

/* A step while it is being taken. It is plain data. */
typedef struct StepReader {
    const World *world;
    Step step;
    const EntityDef *speaker; /* the latest */
    Tally tallies[MAX_TALLIES];
    size_t tally_count;
    struct {
        const MapDef *map;
        Vec3 position;
    } starts[MAX_SEATS];
} StepReader;

void step_begin(StepReader *reader, const World *world, const Session *session);

/* A Watcher's function, whose context is the reader. */
void step_watch(void *context, const PlayedFrame *frame);

/* `seat` made the last move. */
Step step_end(const StepReader *reader, const Session *session, int seat);

/* Whether they have one key, are both desertions, or are falls that may be into one pit. */
bool steps_are_alike(const Step *a, const Step *b);

/* "selling the gem to Moss", which is to follow "after". It has been done `times` in all. */
void step_append_words(TextBuffer *out, const Step *step, int times);
