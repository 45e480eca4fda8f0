/* Plays the rules frame by frame, with no sockets or database.
 *
 *     Game *game = game_with("{type: 'item', item: 'MoneyMedium', position: [4, 0, 0]}");
 *     Guest *ana = join(game, "Ana");
 *     walk_to(ana, 4, 0);
 *     assert_int_equal(saved_money(game), 5);
 *
 * The fixture keeps a save made only of the changes that the rules hand out, and each guest's view
 * made only of what they are sent. After every frame it checks the save against the live state and
 * the ledger. Lengths are in units. */
#pragma once

#include "server/sim/core/state.h"
#include "server/sim/session.h"
#include "tests/test.h"

typedef struct Game Game;

typedef struct Guest {
    Game *game;
    const char *name;
    int seat; /* -1 while away */
    Command held;
    ARRAY(Event) events;
    ARRAY(EntityInfo) entities;
} Guest;

struct Game {
    World *world;
    Session *session;
    Guest guests[MAX_SEATS];
    size_t guest_count;
    ARRAY(Input) inputs; /* for the next frame */
    RecordArray save;
    int64_t saved_frame;
    ARRAY(LedgerEntry) ledger;
    TextBuffer warnings;
    uint64_t seed;
    Arena arena;
};

/* ---- Setting up (worlds.c) ---- */

typedef struct WorldFile {
    const char *path, *text;
} WorldFile;

/* A floor of 100 by 100 at y = 0, for a map's "solids". */
#define FLOOR "{min: [-50, -1, -50], max: [50, 0, 50]}"

/* A world of these files, which must have no errors. Without a world.json it starts at the origin
 * of the map "field". It also has the items leaf (number 0, "Leaf"), acorn (1, "an Acorn"), key
 * (27, a key item) and the medal charm (5). */
#define game_of(...) game_of_files((const WorldFile[]){__VA_ARGS__, {0}})
Game *game_of_files(const WorldFile *files);

/* A world of one map, "field", with a FLOOR and these entities. */
Game *game_with(const char *entities);

Game *game_in(const char *folder);

/* What `check` says about a world of these files, in `out`. */
#define faults_of(out, ...) faults_of_files((out), (const WorldFile[]){__VA_ARGS__, {0}})
const char *faults_of_files(TextBuffer *out, const WorldFile *files);

void game_free(Game *game);

/* ---- Playing (game.c). Each takes at least a frame unless it says otherwise. ---- */

void run(Game *game, int frames);

/* Runs until `condition` holds, and fails if that takes more than 20 seconds. */
#define run_until(game, condition)                     \
    for (int waited = 0; !(condition); run((game), 1)) \
    assert_in_range(waited++, 0, 20 * FRAMES_PER_SECOND)

Guest *join(Game *game, const char *name); /* or rejoin */
void leave(Guest *guest);

/* Loses all that is not saved, as a crash does. Everyone is away afterwards. */
void restart(Game *game);

/* Restarts with this record written into the save. */
void restart_with(Game *game, SaveRecord record);

void queue_request(Guest *guest, Request request); /* for the next frame; takes no time */
void ask(Guest *guest, Request request);
void confirm(Guest *guest);
void choose(Guest *guest, int choice);
void cancel(Guest *guest);

/* Sets what the guest holds from the next frame on. Takes no time. */
void hold(Guest *guest, int x, int z, int buttons);

/* Holds a button for one frame. */
void press(Guest *guest, int button);

/* Walks until there, or until a lock or a spring takes over. */
void walk_to(Guest *guest, double x, double z);

/* Moves the guest by fiat. Takes no time. */
void put(Guest *guest, double x, double y, double z);

/* ---- Looking (look.c) ---- */

Player *player_of(const Guest *guest);
Vec3 position_of(const Guest *guest);
bool is_free(const Guest *guest);

Vec3 units(double x, double y, double z);
#define assert_near(position, ...) \
    assert_vec_near((position), units(__VA_ARGS__), __FILE__, __LINE__)
void assert_vec_near(Vec3 actual, Vec3 expected, const char *file, int line); /* within 0.1 */

int count_events(const Guest *guest, EventType type);
const Event *last_event(const Guest *guest, EventType type); /* fails if there was none */
int count_cues(const Guest *guest, const char *name);
const Event *last_cue(const Guest *guest, const char *name); /* fails if there was none */

/* The text of the box that waits for the guest, or "" if none does. */
const char *box_text(const Guest *guest);

/* An entity as the guest's client has it, or NULL: by id, or by its index in the map's file. */
const EntityInfo *seen(const Guest *guest, int32_t id);
const EntityInfo *seen_placed(const Guest *guest, int index);

/* The first item with this catalogue id that the guest's client has, or NULL. */
const EntityInfo *seen_item(const Guest *guest, const char *item);

/* The saved record with the key of this one, or NULL. */
const SaveRecord *saved(const Game *game, SaveRecord key);
int saved_money(const Game *game);
bool saved_flag(const Game *game, int slot);
bool saved_regional_flag(const Game *game, int area, int slot);
bool saved_berry(const Game *game, int slot);
int saved_flagvar(const Game *game, int slot);

/* A container's stacks, as in "leaf,acorn*3". `player` is NULL for the party's. */
const char *saved_items(Game *game, const char *player, const char *container);

/* ---- Checking (audit.c) ---- */

/* Applies a step's changes to the fixture's save, and checks it. */
void audit_step(Game *game, const SaveBatch *changes);
void save_record(Game *game, const SaveRecord *record);
