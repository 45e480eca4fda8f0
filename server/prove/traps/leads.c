/* Looks for steps on purpose. The search for the goal shuns whatever sets it back; this sets out
 * from all along the known route, keeps each new step, and takes a costly one again and again. */
#include "base/hash.h"
#include "server/prove/traps/hunt.h"
#include "server/sim/survey.h"

enum {
    FEWEST_LEADS = 16,
    MOST_LEADS = 1024,
    LEADS_A_WAYPOINT = 4,
    LEAD_MEMORY = 256 << 20,
    MAX_REPEATS = 100,
    WALK_MOVES = 24,
    QUIET_WALKS = 150, /* without a new step, and then it ends; more on a long route */
    QUIET_WALKS_A_WAYPOINT = 20,
};

/* The leads that are kept for one step. The first are the likeliest to end badly. */
enum { RANK_POOREST, RANK_MOST_TIMES, RANK_RICHEST, RANKS = 6 };

/* Each holds a session, and so does each waypoint. */
static size_t room_for_leads(const Hunt *hunt)
{
    size_t each = session_memory_estimate(hunt->world, (size_t)hunt->options->search.players);
    return (size_t)clamp_int((int64_t)(LEAD_MEMORY / each), FEWEST_LEADS, MOST_LEADS);
}

static bool outdoes(const Lead *lead, const Lead *holder)
{
    if (holder->rank == RANK_POOREST)
        return lead->holdings.wealth < holder->holdings.wealth;
    if (holder->rank == RANK_MOST_TIMES && lead->trail.step.kind >= STEP_SPEND)
        return lead->times > holder->times;
    return holder->rank == RANK_RICHEST && lead->holdings.wealth > holder->holdings.wealth;
}

/* Keeps a copy if its last step is worth trying. Returns whether that step is a new one. */
static bool consider(Hunt *hunt, const Trail *trail)
{
    if (trail->step.kind == STEP_NONE || survey_holds(trail->session, hunt->options->search.goal))
        return false;
    Lead lead = {*trail, holdings_of(trail->session), .times = trail_times(trail, trail->step.key)};
    Lead *outdone = NULL;
    ARRAY_EACH (Lead, other, hunt->leads) {
        if (other->trail.step.key != trail->step.key)
            continue;
        if (other->holdings.hash == lead.holdings.hash)
            return false;
        if (!outdone && outdoes(&lead, other))
            outdone = other;
        lead.rank++;
    }
    /* Half of the room is kept for steps that have yet to turn up. */
    bool has_room =
        lead.rank < RANKS && hunt->leads.count < room_for_leads(hunt) / (lead.rank ? 2 : 1);
    if (!has_room && !outdone)
        return false;
    bool is_new = lead.rank == 0;
    lead.trail = trail_copy(trail);
    if (outdone) {
        Lead former = *outdone;
        *outdone = lead;
        outdone->rank = former.rank;
        former.rank = lead.rank;
        lead = former;
    }
    if (has_room)
        ARRAY_PUSH(hunt->leads, lead);
    else
        trail_free(&lead.trail);
    return is_new;
}

/* Makes the moves of the last step again, for as long as they have the same effect. */
static void repeat_step(Hunt *hunt, const Trail *trail)
{
    size_t halts = trail->halts.count;
    size_t first = halts > 1 ? trail->halts.items[halts - 2].moves : 0;
    Trail again = trail_copy(trail);
    for (int times = 0; times < MAX_REPEATS; times++) {
        Trail next = trail_copy(&again);
        bool halted = false;
        for (size_t i = first; i < trail->route.moves.count; i++)
            halted = trail_move(&next, trail->route.moves.items[i]);
        if (!halted || next.step.key != trail->step.key) {
            trail_free(&next);
            break;
        }
        trail_free(&again);
        again = next;
    }
    consider(hunt, &again);
    trail_free(&again);
}

/* Returns whether it took a new step. */
static bool walk(Hunt *hunt, Trail *trail)
{
    bool found = false;
    for (int i = 0; i < WALK_MOVES && !survey_holds(trail->session, hunt->options->search.goal);
         i++) {
        Play play = {.world = hunt->world, .session = trail->session};
        const Move *previous = i ? &trail->route.moves.items[trail->route.moves.count - 1] : NULL;
        if (!trail_move(trail, move_choose(&play, trail->players, previous, &hunt->random)))
            continue;
        found |= consider(hunt, trail);
        if (trail->step.kind >= STEP_SPEND)
            repeat_step(hunt, trail);
    }
    return found;
}

static Trail somewhere_to_start(Hunt *hunt)
{
    if (random_below(&hunt->random, 2) && hunt->leads.count)
        return trail_copy(
            &hunt->leads.items[random_below(&hunt->random, (uint32_t)hunt->leads.count)].trail);
    return trail_copy(
        &hunt->waypoints.items[random_below(&hunt->random, (uint32_t)hunt->waypoints.count)]);
}

static void follow_known_route(Hunt *hunt)
{
    const Route *route = hunt->options->route;
    uint32_t room = (uint32_t)(room_for_leads(hunt) / LEADS_A_WAYPOINT);
    Trail trail = trail_along(hunt->world, hunt->options->search.players, route, 0, &hunt->frames);
    ARRAY_EACH (const Move, move, route->moves) {
        if (survey_holds(trail.session, hunt->options->search.goal))
            break;
        bool is_first = !hunt->waypoints.count;
        bool halted = trail_move(&trail, *move);
        bool all_joined = survey_player(trail.session, trail.players - 1).map != NULL;
        bool counts = is_first ? all_joined : halted && (trail.step.kind || trail.step.gained);
        if (!counts || survey_holds(trail.session, hunt->options->search.goal))
            continue;
        /* On a very long route, any may have to make way. */
        if (hunt->waypoints.count == room) {
            size_t index = 1 + random_below(&hunt->random, room - 1);
            trail_free(&hunt->waypoints.items[index]);
            ARRAY_REMOVE(hunt->waypoints, index);
        }
        ARRAY_PUSH(hunt->waypoints, trail_copy(&trail));
    }
    trail_free(&trail);
}

/* The last item that the player has of their own, or NULL. */
static const ItemDef *carried_by(const Trail *trail, int seat)
{
    Arena arena = {0};
    const ItemDef *item = NULL;
    SaveRecords save = session_save(trail->session, &arena);
    ARRAY_EACH (const SaveRecord, record, save)
        if (record->type == RECORD_CONTAINER && record->container.stacks.count &&
            text_equal(record->container.player, move_player_name(seat)))
            item =
                world_item(trail->world,
                           record->container.stacks.items[record->container.stacks.count - 1].item);
    arena_free(&arena);
    return item;
}

/* A partner plays one seat's part as far as `waypoint` and leaves, and a newcomer takes it on.
 * The partner has a seat beyond the party's, so no search brings them back. */
static void desert(Hunt *hunt, const Trail *waypoint, uint8_t seat)
{
    uint8_t partner = (uint8_t)waypoint->players;
    Trail trail = trail_along(hunt->world, waypoint->players, &waypoint->route, 0, &hunt->frames);
    ARRAY_EACH (const Move, made, waypoint->route.moves) {
        Move move = *made;
        move.seat = move.seat == seat ? partner : move.seat;
        trail_move(&trail, move);
    }
    const ItemDef *carried = carried_by(&trail, partner);
    Whereabouts at = survey_player(trail.session, partner);
    trail_move(&trail, (Move){.seat = partner, .kind = MOVE_LEAVE});
    bool halted = trail_move(&trail, (Move){.seat = seat, .kind = MOVE_JOIN});
    if (!halted)
        halted = trail_move(&trail, (Move){.kind = MOVE_REST, .frames = FRAMES_PER_SECOND});
    if (halted && at.map) {
        uint64_t key = hash_text(hash_number(0, STEP_DESERT), carried ? carried->info.id : "");
        trail.step =
            (Step){STEP_DESERT, key, partner, carried, .map = at.map, .position = at.body.position};
        trail.halts.items[trail.halts.count - 1] =
            (Halt){trail.route.moves.count, STEP_DESERT, key};
        consider(hunt, &trail);
    }
    trail_free(&trail);
}

static bool may_go_on(const Hunt *hunt, int64_t end)
{
    return hunt->frames < end && !hunt_is_stopped(hunt);
}

static void seek_desertions(Hunt *hunt, int64_t end)
{
    int players = hunt->options->search.players;
    for (size_t i = 1; i < hunt->waypoints.count && may_go_on(hunt, end); i++)
        for (int seat = 0; seat < players; seat++)
            desert(hunt, &hunt->waypoints.items[i], (uint8_t)seat);
    /* One move of the known route may both fetch a thing and hand it in. */
    for (size_t i = 0; i < hunt->leads.count && may_go_on(hunt, end); i++) {
        const Lead *lead = &hunt->leads.items[i];
        if (lead->rank == 0 && lead->trail.step.gained) {
            Trail trail = trail_copy(&lead->trail); /* the leads may move */
            desert(hunt, &trail, (uint8_t)trail.step.seat);
            trail_free(&trail);
        }
    }
}

void hunt_gather_leads(Hunt *hunt, int64_t frames)
{
    follow_known_route(hunt);
    size_t patience = QUIET_WALKS + QUIET_WALKS_A_WAYPOINT * hunt->waypoints.count;
    for (size_t quiet = 0; hunt->waypoints.count && quiet < patience && may_go_on(hunt, frames);) {
        Trail trail = somewhere_to_start(hunt);
        quiet = walk(hunt, &trail) ? 0 : quiet + 1;
        trail_free(&trail);
        hunt_report(hunt, 0);
    }
    if (hunt->options->partners && hunt->options->search.players < MAX_SEATS)
        seek_desertions(hunt, hunt->frames + frames);
}
