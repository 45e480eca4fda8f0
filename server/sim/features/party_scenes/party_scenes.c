/* Party scenes: a script gathers the players on its map, who all see its text and vote on its
 * prompts. Nobody can hold the others up for long. */
#include "server/sim/core/player.h"
#include "server/sim/script/dialogue.h"

enum {
    CONFIRM_PATIENCE = 5 * FRAMES_PER_SECOND, /* from the first answer */
    VOTE_PATIENCE = 15 * FRAMES_PER_SECOND,
    CANCEL_VOTE = MAX_CHOICES,
};

/* The answers to the open box of a player's scene. */
typedef struct Poll {
    int32_t box; /* as that player knows it */
    SeatSet answered;
    SeatSet idle; /* let the last box time out, so nobody waits for them */
    int64_t closes_at;
    int32_t votes[MAX_SEATS];
} Poll;

static LAYOUT(poll_layout, Poll, MEMBER(box), MEMBER(answered), MEMBER(idle), MEMBER(closes_at),
              MEMBERS(votes));

extern Feature PARTY_SCENES_FEATURE;

/* The player whose scene this one is in, or NULL if it has no audience. */
static Player *leader_of(Player *player)
{
    if (dialogue_of(player)->scene.audience)
        return player;
    for (SeatSet left = dialogue_of(player)->watching ? player->session->seated : 0; left;) {
        Player *other = take_player(player->session, &left);
        if (dialogue_of(other)->scene.audience & seat_bit(player->seat))
            return other;
    }
    return NULL;
}

static Poll *poll_of(const Player *leader)
{
    Poll *poll = PART(leader, OF_PLAYER, PARTY_SCENES_FEATURE);
    if (poll->box != dialogue_of(leader)->box_number)
        *poll = (Poll){dialogue_of(leader)->box_number, .idle = poll->idle};
    return poll;
}

/* Those in the middle of something else, or in a menu, are left to it. */
static void gather(const Run *run, const Op *op)
{
    Player *leader = run->player;
    if (!run->dialogue->open || run->dialogue->hurried)
        return;
    poll_of(leader)->idle = 0;
    for (SeatSet left = run->map->seats & ~seat_bit(leader->seat); left;) {
        Player *partner = take_player(run->session, &left);
        bool gathered = run->dialogue->scene.audience & seat_bit(partner->seat);
        if (!gathered && (player_locks(partner) & ~LOCK_ACTION))
            continue;
        player_interrupt(partner, false);
        run->dialogue->scene.audience |= seat_bit(partner->seat);
        dialogue_of(partner)->watching = true;
        if (!op->form->variant)
            continue;
        partner->body.inside = leader->body.inside;
        partner->respawn = leader->respawn;
        body_place(&partner->body, leader->body.position, &run->map->space);
        player_undergo(partner, INCIDENT_RESPAWNED, 0);
    }
}

static void dismiss_all(Player *leader)
{
    Dialogue *dialogue = dialogue_of(leader);
    for (SeatSet left = dialogue->scene.audience; left;)
        dialogue_dismiss(dialogue, take_player(leader->session, &left));
}

static void dismiss(const Run *run, const Op *op)
{
    (void)op;
    if (run->dialogue->open)
        dismiss_all(run->player);
}

static void announce(const Player *leader, const char *cue, int32_t entity, int32_t vote)
{
    SeatSet everyone = dialogue_of(leader)->scene.audience | seat_bit(leader->seat);
    if (dialogue_of(leader)->wait == WAIT_CHOICE)
        outbox_announce(
            &leader->session->outbox, everyone,
            &(Event){EVENT_CUE,
                     .cue = {cue, entity, .value = vote == CANCEL_VOTE ? CHOICE_CANCELLED : vote}});
}

/* A tie goes to the leader's choice, or else to the first. */
static int32_t winner_of(const Poll *poll, const Player *leader)
{
    int counts[CANCEL_VOTE + 1] = {0};
    for (int seat = 0; seat < MAX_SEATS; seat++)
        if (poll->answered & seat_bit(seat))
            counts[poll->votes[seat]] += seat == leader->seat ? 3 : 2;
    int32_t winner = 0;
    for (int32_t vote = 1; vote <= CANCEL_VOTE; vote++)
        winner = counts[vote] > counts[winner] ? vote : winner;
    return winner;
}

static void close_poll_if_due(Player *leader)
{
    Poll *poll = poll_of(leader);
    SeatSet awaited =
        (dialogue_of(leader)->scene.audience | seat_bit(leader->seat)) & ~poll->answered;
    bool waits_for_idle = dialogue_of(leader)->wait == WAIT_CHOICE;
    if (!poll->answered || ((awaited & (waits_for_idle ? EVERY_SEAT : ~poll->idle)) &&
                            leader->session->outbox.frame < poll->closes_at))
        return;
    int32_t winner = winner_of(poll, leader);
    *poll = (Poll){poll->box, .idle = awaited};
    announce(leader, "vote_won", 0, winner);
    dialogue_answer(leader, winner == CANCEL_VOTE ? CHOICE_CANCELLED : winner);
}

static void take_answer(Player *player, const Request *request)
{
    Player *leader = leader_of(player);
    if (!leader)
        return;
    Poll *poll = poll_of(leader);
    if (!dialogue_is_answer(dialogue_of(leader), player, request))
        return;
    if (!poll->answered)
        poll->closes_at =
            player->session->outbox.frame +
            (dialogue_of(leader)->wait == WAIT_CHOICE ? VOTE_PATIENCE : CONFIRM_PATIENCE);
    poll->answered |= seat_bit(player->seat);
    poll->votes[player->seat] =
        request->type == REQUEST_CHOOSE ? request->answer.choice : CANCEL_VOTE;
    announce(leader, "vote", seat_entity(player->seat), poll->votes[player->seat]);
}

/* A prompt about the leader's own bag is theirs alone, and the scene goes on without the others. */
static void step(Player *player)
{
    const Dialogue *dialogue = dialogue_of(player);
    if (!dialogue->open)
        return;
    if (dialogue->wait == WAIT_CHOICE && !(dialogue->asking->form->does & DOES_JUMP))
        dismiss_all(player);
    if (dialogue->wait != WAIT_NONE)
        close_poll_if_due(player);
}

static void walk_out(Player *player)
{
    Player *leader = leader_of(player);
    if (!leader || leader == player)
        return;
    poll_of(leader)->answered &= ~seat_bit(player->seat);
    dialogue_dismiss(dialogue_of(leader), player);
}

static const CommandForm COMMANDS[] = {
    {"gather", "", .run = gather},
    {"gather", "here", gather, .writes = FACT_PRESENCE, .variant = true},
    {"dismiss", "", .run = dismiss},
    {0},
};

Feature PARTY_SCENES_FEATURE = {
    .parts[OF_PLAYER] = poll_layout,
    .commands = COMMANDS,
    .on = {.settle = walk_out, .step_player = step, .request = take_answer},
};
