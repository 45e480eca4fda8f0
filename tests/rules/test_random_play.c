/* Four players do random things in the demo world, and in a workshop with every class of item. The
 * fixture checks the save and the ledger after every frame; this adds that nobody stays locked,
 * that containers keep their limits, that the save reloads, that a seed decides everything,
 * and that a copy of the session goes on as the original would. */
#include <string.h>

#include "server/sim/core/fold.h"
#include "server/sim/core/layouts.h"
#include "server/sim/core/player.h"
#include "server/sim/digest.h"
#include "server/sim/features/pickups/item.h"
#include "server/sim/features/travel/travel.h"
#include "server/sim/script/dialogue.h"
#include "server/sim/session.h"
#include "tests/rules/workshop.h"

enum {
    PLAYERS = 4,
    SEEDS = 4,
    FRAMES = 4000,
    LONGEST_LOCK = 15 * FRAMES_PER_SECOND, /* for a player who answers every box */
    /* A party scene also waits for partners: 5 seconds for a box, before and after 15 for a vote.
     */
    PARTY_PATIENCE = (5 + 15 + 5) * FRAMES_PER_SECOND,
    GATE_OPEN_FLAG = 2,
};

/* Of the ledger's rows: each shows that an operation really happened. */
static const char *const REASONS[] = {"move",   "split", "merge",  "drop",    "toss",
                                      "pickup", "stock", "equip",  "unequip", "consume",
                                      "shoot",  "broke", "gather", "fuel",    "craft"};

typedef struct Tally {
    int collected, talked, chose, sprang, travelled, freed;
    int granted[REQUEST_ADD_FUEL + 1]; /* requests about items, by type */
    int rows[COUNT_OF(REASONS)];
} Tally;

typedef struct Monkey {
    Guest *guest;
    bool settling; /* only answering boxes and closing the menu, until free */
    int settling_for;
    int32_t prompt_size; /* of the open box; 0 if it is no prompt */
    bool gathered;       /* in a party scene, since it began to settle */
} Monkey;

typedef struct Plan {
    bool in_workshop;
    uint64_t seed;       /* of the players */
    uint64_t rules_seed; /* of the session; 0 for the same */
    const char *map;     /* to keep the players on, or NULL */
    int frames;          /* 0 for FRAMES */
    bool copies;         /* now and then, play goes on in a copy of the session */
} Plan;

typedef struct Trial {
    Game *game;
    Plan plan;
    Random copy_random;
    Random random;
    Monkey monkeys[PLAYERS];
    Tally *tally;
    uint64_t digest; /* of all that the players were told, and where they were */
    TextBuffer scratch;
} Trial;

static int roll(Trial *trial, int bound)
{
    return (int)random_below(&trial->random, (uint32_t)bound);
}

static int roll_around_zero(Trial *trial, int reach)
{
    return roll(trial, 2 * reach + 1) - reach;
}

static void absorb(Trial *trial, const void *bytes, size_t size)
{
    for (size_t i = 0; i < size; i++)
        trial->digest = (trial->digest ^ ((const uint8_t *)bytes)[i]) * 0x100000001B3U;
}

static void read_events(Trial *trial, Monkey *monkey)
{
    Tally *tally = trial->tally;
    ARRAY_EACH (const Event, event, monkey->guest->events) {
        trial->scratch.count = 0;
        shape_append_json(&trial->scratch, &EVENT_SHAPE, event);
        absorb(trial, trial->scratch.items, trial->scratch.count);
        tally->collected += event->type == EVENT_COLLECTED;
        tally->sprang += event->type == EVENT_SPRING && event->spring.player;
        tally->travelled += event->type == EVENT_MAP && event->map.visit > 1;
        if (event->type == EVENT_DIALOGUE) {
            monkey->prompt_size = (int32_t)event->dialogue.choices.count;
            tally->talked += event->dialogue.speaker != 0;
            tally->chose += event->dialogue.wait == WAIT_CHOICE;
        }
    }
    monkey->guest->events.count = 0;
}

/* Walking at random would seldom reach anything, so players drop in beside things. */
static void teleport(Trial *trial, Guest *guest)
{
    Player *player = player_of(guest);
    const MapDef *map = player->map->def;
    const EntityDef *target = &map->entities.items[roll(trial, (int)map->entities.count)];
    Vec3 spot = target->position;
    spot.x += roll_around_zero(trial, UNIT);
    spot.y += UNIT / 10;
    spot.z += roll_around_zero(trial, UNIT);
    player->body.inside = target->inside >= 0 ? target->inside : -1;
    body_place(&player->body, spot, &player->map->space);
}

/* Most of these fit no open box, or name a stale one or a choice that it lacks. */
static void send_any_request(Trial *trial, Guest *guest)
{
    Request request = {.type = (RequestType)(REQUEST_CONFIRM + roll(trial, 3))};
    request.answer.box = roll(trial, 4) ? 0 : roll(trial, 20);
    request.answer.choice = roll(trial, 5) - 1;
    if (roll(trial, 10) == 0)
        request = (Request){REQUEST_STRIKE, .strike = (StrikeKind)roll(trial, STRIKE_BEEMERANG)};
    else if (roll(trial, 5) == 0)
        request = (Request){REQUEST_PAUSE, .pause = roll(trial, 6) == 0};
    queue_request(guest, request);
}

/* Several may come in one frame, the later ones stale by then. */
static void handle_items(Trial *trial, Guest *guest)
{
    const EntityInfo *thing = &guest->entities.items[roll(trial, (int)guest->entities.count)];
    if (thing->kind == ENTITY_ITEM && roll(trial, 50) == 0 && is_free(guest))
        body_place(&player_of(guest)->body, thing->position, &player_of(guest)->map->space);
    if (roll(trial, 3) == 0) /* most things need a player who stands still */
        hold(guest, 0, 0, ~guest->held.buttons & BUTTON_INTERACT);
    while (roll(trial, 2) == 0) {
        Request request = workshop_request(&trial->random, guest);
        trial->tally->granted[request.type]++;
        queue_request(guest, request);
    }
}

static void count_refusals(Trial *trial, const Guest *guest)
{
    ARRAY_EACH (const Event, event, guest->events)
        for (int type = REQUEST_MOVE; event->type == EVENT_DECLINED && type <= REQUEST_ADD_FUEL;
             type++)
            trial->tally->granted[type] -=
                text_equal(event->declined.request, REQUEST_SHAPE.cases[type].name);
}

static void fidget(Trial *trial, Monkey *monkey)
{
    Guest *guest = monkey->guest;
    if (roll(trial, 20) == 0) {
        int reach = roll(trial, 2) ? INT8_MAX : 0;
        int x = roll_around_zero(trial, reach);
        int z = roll_around_zero(trial, reach);
        hold(guest, x, z, guest->held.buttons);
    }
    if (roll(trial, 8) == 0)
        guest->held.buttons = (uint8_t)(roll(trial, 3) ? 1 << roll(trial, 3) : roll(trial, 256));
    if (roll(trial, 6) == 0)
        send_any_request(trial, guest);
    if (trial->plan.in_workshop)
        handle_items(trial, guest);
    if (roll(trial, 25) == 0 && is_free(guest))
        teleport(trial, guest);
    monkey->settling = roll(trial, 100) == 0;
    monkey->settling_for = 0;
}

static uint64_t hash_of(const Session *session)
{
    Arena scratch = {0};
    uint64_t hash = session_hash(session, 0, &scratch);
    arena_free(&scratch);
    return hash;
}

/* The original runs on and is freed, which the copy must not notice. */
static void carry_on_in_a_copy(Game *game)
{
    const char *omission = layout_find_omission(session_layout(NULL), game->session);
    if (omission)
        fail_msg("a layout is wrong at or after its member `%s`", omission);
    Session *copy = session_copy(game->session);
    assert_int_equal(hash_of(copy), hash_of(game->session));
    for (int seat = 0; seat < PLAYERS; seat++)
        session_step(game->session, &(Input){.type = INPUT_LEAVE, .seat = seat}, 1);
    session_free(game->session);
    game->session = copy;
}

static void keep_on_the_map(Trial *trial, const Guest *guest)
{
    if (text_equal(player_of(guest)->map->def->id, trial->plan.map))
        return;
    Order *order = ARENA_NEW(&trial->game->arena, Order);
    *order = (Order){ORDER_TELEPORT, guest->name, .teleport.map = trial->plan.map};
    ARRAY_PUSH(trial->game->inputs, (Input){INPUT_ADMIN, .order = order});
}

/* The others play on meanwhile, since none of them may keep this one waiting. */
static void settle(Trial *trial, Monkey *monkey)
{
    Guest *guest = monkey->guest;
    if (body_locks(&player_of(guest)->body) == 0 && is_free(guest)) {
        trial->tally->freed += monkey->settling_for > 0;
        monkey->settling = false;
        return;
    }
    const Dialogue *dialogue = dialogue_of(player_of(guest));
    monkey->gathered = (monkey->gathered && monkey->settling_for > 0) || dialogue->watching ||
                       dialogue->scene.audience;
    if (monkey->settling_for++ > LONGEST_LOCK + (monkey->gathered ? PARTY_PATIENCE : 0)) {
        Vec3 at = position_of(guest);
        fail_msg("seed %d: %s still has locks %#x on %s near (%d, %d, %d)", (int)trial->plan.seed,
                 guest->name, (unsigned)player_locks(player_of(guest)),
                 player_of(guest)->map->def->id, at.x / UNIT, at.y / UNIT, at.z / UNIT);
    }
    hold(guest, 0, 0, 0);
    queue_request(guest, (Request){REQUEST_PAUSE, .pause = false});
    Request answer = {.type = monkey->prompt_size ? REQUEST_CHOOSE : REQUEST_CONFIRM};
    answer.answer.choice = roll(trial, monkey->prompt_size);
    queue_request(guest, answer);
}

static void come_and_go(Trial *trial)
{
    Monkey *monkey = &trial->monkeys[roll(trial, PLAYERS)];
    if (roll(trial, 2000) == 0) {
        restart(trial->game);
    } else if (monkey->guest->seat < 0) {
        if (roll(trial, 8) == 0)
            *monkey = (Monkey){.guest = join(trial->game, monkey->guest->name)};
    } else if (roll(trial, 150) == 0) {
        leave(monkey->guest);
    }
}

static void play_frame(Trial *trial, bool winding_down)
{
    for (Monkey *monkey = trial->monkeys; monkey < trial->monkeys + PLAYERS; monkey++) {
        if (monkey->guest->seat < 0)
            continue;
        read_events(trial, monkey);
        absorb(trial, &player_of(monkey->guest)->body, sizeof(Body));
        if (trial->plan.map && !winding_down)
            keep_on_the_map(trial, monkey->guest);
        if (monkey->settling)
            settle(trial, monkey);
        else if (!winding_down)
            fidget(trial, monkey);
    }
    if (trial->plan.copies && random_below(&trial->copy_random, 10) == 0)
        carry_on_in_a_copy(trial->game);
    run(trial->game, 1);
    if (trial->plan.frames && session_frame(trial->game->session) % 8 == 0)
        trial->digest ^= hash_of(trial->game->session);
    if (roll(trial, 20) == 0)
        workshop_check_reload(trial->game);
    if (!trial->plan.in_workshop)
        return;
    workshop_check_limits(trial->game);
    for (Monkey *monkey = trial->monkeys; monkey < trial->monkeys + PLAYERS; monkey++)
        if (monkey->guest->seat >= 0)
            count_refusals(trial, monkey->guest);
}

/* Players are dropped into walls and leave in the middle of a jump over spikes. */
static void assert_only_rescues(const char *warnings)
{
    for (const char *line = warnings; *line; line = strchr(line, '\n') + 1)
        if (!memmem(line, strcspn(line, "\n"), " had no safe place ",
                    strlen(" had no safe place ")))
            fail_msg("%s", line);
}

/* Plays one seed, adding to `tally`, and returns a digest of all that happened. */
static uint64_t play(Plan plan, Tally *tally)
{
    static const char *const names[PLAYERS] = {"Ana", "Bo", "Cy", "|money,999|"};
    Trial trial = {.plan = plan, .random = {plan.seed}, .tally = tally};
    Game *game = trial.game =
        plan.in_workshop ? workshop() : game_in(SOURCE_ROOT "/deploy/worlds/demo");
    game->seed = plan.rules_seed ? plan.rules_seed : plan.seed;
    restart(game);
    if (plan.seed % 2) /* luck alone seldom gets past the gate in time to see much behind it */
        restart_with(game, (SaveRecord){RECORD_FLAG, .flag = {GATE_OPEN_FLAG, true}});
    for (int i = 0; i < PLAYERS; i++)
        trial.monkeys[i].guest = join(game, names[i]);

    for (int frame = 0; frame < (plan.frames ? plan.frames : FRAMES); frame++) {
        come_and_go(&trial);
        play_frame(&trial, false);
    }
    for (Monkey *monkey = trial.monkeys; monkey < trial.monkeys + PLAYERS; monkey++)
        for (monkey->settling = monkey->guest->seat >= 0; monkey->settling;)
            play_frame(&trial, true);

    assert_only_rescues(text_of(&game->warnings));
    assert_int_not_equal(saved_money(game), game->world->sizes.money);
    ARRAY_EACH (const LedgerEntry, row, game->ledger)
        for (size_t i = 0; i < COUNT_OF(REASONS); i++)
            tally->rows[i] += text_equal(row->reason, REASONS[i]);
    ARRAY_FREE(trial.scratch);
    game_free(game);
    return trial.digest;
}

TEST(random_play_keeps_the_books_and_leaves_nobody_locked)
{
    Tally tally = {0};
    for (uint64_t seed = 1; seed <= SEEDS; seed++)
        play((Plan){false, .seed = seed}, &tally);
    const int counts[] = {tally.collected, tally.talked,    tally.chose,
                          tally.sprang,    tally.travelled, tally.freed};
    for (size_t i = 0; i < sizeof counts / sizeof *counts; i++)
        assert_in_range(counts[i], 2 * SEEDS, INT32_MAX);
}

TEST(random_requests_about_items_keep_the_books_and_the_limits)
{
    Tally tally = {0};
    for (uint64_t seed = 1; seed <= SEEDS; seed++)
        play((Plan){true, .seed = seed}, &tally);
    for (int type = REQUEST_MOVE; type <= REQUEST_ADD_FUEL; type++)
        if (tally.granted[type] < SEEDS)
            fail_msg("%s succeeded %d times", REQUEST_SHAPE.cases[type].name, tally.granted[type]);
    for (size_t i = 0; i < COUNT_OF(REASONS); i++)
        if (tally.rows[i] < SEEDS)
            fail_msg("the ledger has %d rows for %s", tally.rows[i], REASONS[i]);
}

TEST(the_seed_decides_the_whole_outcome)
{
    Tally tally = {0};
    Plan plan = {.seed = 101};
    assert_int_equal(play(plan, &tally), play(plan, &tally));

    plan = (Plan){true, 101, .rules_seed = 1};
    uint64_t first = play(plan, &tally);
    assert_int_equal(play(plan, &tally), first);
    plan.rules_seed = 1000; /* the players roll the same dice, and only the rules' differ */
    assert_int_not_equal(play(plan, &tally), first);
}

static void assert_copies_play_alike(Plan plan)
{
    Tally tally = {0};
    uint64_t original = play(plan, &tally);
    plan.copies = true;
    assert_int_equal(play(plan, &tally), original);
}

TEST(a_copy_goes_on_as_the_original_would_on_every_map)
{
    Game *demo = game_in(SOURCE_ROOT "/deploy/worlds/demo");
    uint64_t seed = 1;
    ARRAY_EACH (const MapDef, map, demo->world->maps)
        assert_copies_play_alike((Plan){.seed = seed++, .map = map->id, .frames = 1000});
    assert_copies_play_alike((Plan){true, seed, .frames = 2000});
    game_free(demo);
}

TEST(the_hash_covers_what_features_keep_to_themselves)
{
    Game *game = game_with("{type: 'item', item: 'leaf', position: [9, 0, 0], timer: 500}");
    Player *player = player_of(join(game, "Ana"));
    int32_t *const PRIVATE[] = {&item_state(map_placed(player->map, 0))->timer,
                                &travel_of(player)->zone_frames, &dialogue_of(player)->box_number};
    for (size_t i = 0; i < COUNT_OF(PRIVATE); i++) {
        uint64_t before = hash_of(game->session);
        ++*PRIVATE[i];
        assert_int_not_equal(hash_of(game->session), before);
    }
    game_free(game);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(random_play_keeps_the_books_and_leaves_nobody_locked),
        cmocka_unit_test(random_requests_about_items_keep_the_books_and_the_limits),
        cmocka_unit_test(the_seed_decides_the_whole_outcome),
        cmocka_unit_test(a_copy_goes_on_as_the_original_would_on_every_map),
        cmocka_unit_test(the_hash_covers_what_features_keep_to_themselves),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
