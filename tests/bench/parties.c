/* The load of the `game` benchmark: parties of four that each play a route, from one thread.
 *
 *     game-parties ADDRESS PARTIES SCRIPT...
 *
 * A route is four of the bot's scripts, one for each seat, and the parties take the routes in turn.
 * Unlike the bot, a player reads every text box, takes its first choice, and then walks on. One who
 * falls into a hazard, or runs out of steps, goes on from their last `sync`.
 *
 * It prints `running` once all have joined, `played` once all have finished, and then its report.
 */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "attempt.h"
#include "pace.h"
#include "script.h"

enum {
    SEATS = 4,
    MAX_PARTIES = 200, /* each player has a socket, and a process may usually open 1,024 */
    MAX_SCRIPTS = 16 * SEATS,
    NAME_SIZE = 32,
    JOINING_AT_ONCE = 32,

    READING_ROUNDS = ROUNDS_PER_SECOND / 2,
    SETTING_OFF_ROUNDS = 3 * ROUNDS_PER_SECOND, /* keeps the parties out of step */
    PATIENCE_ROUNDS = 30 * ROUNDS_PER_SECOND,   /* for a join or a step */
    MOST_ROUNDS = 180 * ROUNDS_PER_SECOND,
};

static const char TOKEN[SB_TOKEN_SIZE] =
    "6a3e6a3e6a3e6a3e6a3e6a3e6a3e6a3e6a3e6a3e6a3e6a3e6a3e6a3e6a3e6a3e";

typedef struct Player {
    SbClient *client;
    const Script *script;
    Attempt attempt;
    size_t step, last_sync;
    int64_t began; /* the round in which the join or the step did */
    int reading;   /* for how many rounds the text box has waited */
    bool joined, finished;
    SbStats before;
} Player;

typedef struct Parties {
    Player *players;
    int count, started, joined, finished;
    bool playing, failed;
    double start;
    int64_t round;
    int boxes, crafted, collected, maps;
} Parties;

static void fail(Parties *all, const Player *player, const char *why)
{
    fprintf(stderr, "game-parties: %s:%ld: %s\n", player->script->name, player->attempt.step.line,
            why);
    all->failed = true;
}

static void hear(Parties *all, Player *player, const SbEvent *event)
{
    SbEventType type = event->type;
    if (type == SB_EVENT_ERROR || type == SB_EVENT_REFUSED || type == SB_EVENT_GOODBYE)
        fail(all, player, sb_event_json(player->client, event));
    player->attempt.synced |= type == SB_EVENT_SYNCED;
    attempt_hear(&player->attempt, event);
    all->boxes += type == SB_EVENT_DIALOGUE;
    all->crafted += type == SB_EVENT_CRAFTED;
    all->collected += type == SB_EVENT_COLLECTED && event->own;
    all->maps += type == SB_EVENT_MAP && player->joined;
}

static void read_box(Player *player, const SbDialogue *box)
{
    if (box->wait == SB_WAIT_NONE || ++player->reading < READING_ROUNDS)
        return;
    player->reading = 0;
    if (box->wait == SB_WAIT_CHOICE)
        sb_choose(player->client, 0);
    else
        sb_confirm(player->client);
}

static void begin_step(Parties *all, Player *player, size_t step)
{
    if (step == player->script->count) {
        all->finished += !player->finished;
        player->finished = true;
        step = player->last_sync;
    }
    player->step = step;
    player->attempt = (Attempt){.client = player->client, .step = player->script->steps[step]};
    player->began = all->round;
    if (player->attempt.step.kind == step_kind_named("sync"))
        player->last_sync = step;
}

static size_t step_after(const Player *player)
{
    const char *outcome = player->attempt.outcome ? player->attempt.outcome : "";
    if (strcmp(outcome, "hazard") == 0)
        return player->last_sync;
    return strcmp(outcome, "dialogue") == 0 ? player->step : player->step + 1;
}

/* The server drops the commands of a client that stalls, so a chest or desk may not have opened. */
static bool follows_interact(const Player *player)
{
    return player->step > 0 &&
           player->script->steps[player->step - 1].kind == step_kind_named("interact");
}

static void play(Parties *all, Player *player)
{
    const SbDialogue *box = sb_dialogue(player->client);
    if (box) {
        read_box(player, box);
        return;
    }
    StepResult result = player->attempt.step.kind->advance(&player->attempt);
    if (result == STEP_FAILED && follows_interact(player))
        begin_step(all, player, player->step - 1);
    else if (result == STEP_FAILED)
        fail(all, player, player->attempt.problem);
    else if (result == STEP_DONE)
        begin_step(all, player, step_after(player));
}

static void update(Parties *all, Player *player, double now)
{
    sb_update(player->client, now);
    for (const SbEvent *event; (event = sb_next_event(player->client));)
        hear(all, player, event);
    if (!player->joined && sb_state(player->client) == SB_STATE_PLAYING) {
        player->joined = true;
        all->joined++;
    }
    if (all->playing && all->round >= player->began)
        play(all, player);
    if ((all->playing || !player->joined) && all->round - player->began > PATIENCE_ROUNDS)
        fail(all, player, player->joined ? "the step took too long" : "joining took too long");
}

/* Spreads the updates evenly over the round, as separate machines would. */
static void run_round(Parties *all)
{
    for (int i = 0; i < all->started; i++) {
        double rounds = (double)all->round + (double)i / all->count;
        update(all, &all->players[i], wait_until(all->start + rounds / ROUNDS_PER_SECOND));
    }
    all->round++;
}

static void join_all(Parties *all, const char *address)
{
    while (all->joined < all->count && !all->failed) {
        while (all->started < all->count && all->started - all->joined < JOINING_AT_ONCE) {
            char session[NAME_SIZE];
            char name[NAME_SIZE];
            snprintf(session, sizeof session, "party-%d", all->started / SEATS);
            snprintf(name, sizeof name, "player-%d", all->started % SEATS);
            Player *player = &all->players[all->started++];
            player->client = sb_connect(address, session, name, TOKEN);
            player->attempt.client = player->client;
            player->began = all->round;
            sb_set_reconnect(player->client, false);
            sb_set_resting(player->client, false); /* steps wait for the server to run commands */
        }
        run_round(all);
    }
}

static void play_all(Parties *all)
{
    all->playing = true;
    for (int i = 0; i < all->count; i++) {
        Player *player = &all->players[i];
        player->before = *sb_stats(player->client);
        begin_step(all, player, 0);
        player->began += i / SEATS * SEATS * SETTING_OFF_ROUNDS / all->count;
    }
    while (all->finished < all->count && !all->failed && all->round < MOST_ROUNDS)
        run_round(all);
    for (int i = 0; i < all->count && !all->failed; i++)
        if (!all->players[i].finished)
            fail(all, &all->players[i], "the route took too long");
}

static void report(const Parties *all, double seconds)
{
    double snapshots = 0;
    double commands = 0;
    double bytes = 0;
    for (int i = 0; i < all->count; i++) {
        const SbStats *before = &all->players[i].before;
        const SbStats *after = sb_stats(all->players[i].client);
        snapshots += (double)(after->snapshots - before->snapshots);
        commands += (double)(after->commands_run - before->commands_run);
        bytes += (double)(after->bytes_received - before->bytes_received);
    }
    double share = 1 / (seconds * all->count);
    printf("{\"snapshots_per_player_per_second\":%.2f,\"commands_per_player_per_second\":%.2f,"
           "\"payload_bytes_per_player_per_second\":%.1f,"
           "\"boxes\":%d,\"crafted\":%d,\"collected\":%d,\"maps\":%d}\n",
           snapshots * share, commands * share, bytes * share, all->boxes, all->crafted,
           all->collected, all->maps);
}

static void run(Parties *all, const char *address)
{
    all->start = seconds_now();
    join_all(all, address);
    if (!all->failed) {
        puts("running");
        double began = seconds_now();
        play_all(all);
        puts("played");
        report(all, seconds_now() - began);
    }
    for (int i = 0; i < all->started; i++)
        sb_free(all->players[i].client);
}

int main(int argc, char **argv)
{
    static Script scripts[MAX_SCRIPTS];
    static Player players[MAX_PARTIES * SEATS];
    int script_count = argc - 3;
    long parties = script_count > 0 ? strtol(argv[2], NULL, 10) : 0;
    if (parties < 1 || parties > MAX_PARTIES || script_count % SEATS ||
        script_count > MAX_SCRIPTS) {
        fprintf(stderr, "Usage: game-parties ADDRESS PARTIES SCRIPT...\n"
                        "Up to 200 parties, and four scripts for each of up to 16 routes.\n");
        return 2;
    }
    Parties all = {.players = players, .count = (int)parties * SEATS};
    for (int i = 0; i < script_count && !all.failed; i++) {
        all.failed = !script_open(&scripts[i], argv[3 + i]) || scripts[i].count == 0;
        if (all.failed)
            fprintf(stderr, "game-parties: %s has no steps to play\n", argv[3 + i]);
    }
    for (int i = 0; i < all.count; i++)
        players[i].script = &scripts[i % script_count];

    setvbuf(stdout, NULL, _IOLBF, 0);
    run(&all, argv[1]);
    for (int i = 0; i < script_count; i++)
        script_close(&scripts[i]);
    return all.failed ? EXIT_FAILURE : EXIT_SUCCESS;
}
