/* Finds the step that led into a trap, and a short way to it. */
#include <string.h>

#include "server/prove/shorten.h"
#include "server/prove/traps/hunt.h"
#include "server/sim/survey.h"

enum { SHORTENING_FRAMES = 400 * 1000, SAME_PLACE = 3 * UNIT };

static Trail trail_until(Hunt *hunt, const Trail *trail, size_t halt)
{
    Trail part = trail_along(hunt->world, trail->players, &trail->route,
                             trail->halts.items[halt].moves, &hunt->frames);
    trail_let_settle(&part);
    return part;
}

/* The last halt of the step that the trail ends with, before any waiting. */
static size_t last_step_halt(const Trail *trail)
{
    size_t halt = trail->halts.count - 1;
    while (halt > 0 && trail->halts.items[halt].key != trail->step.key)
        halt--;
    return halt;
}

/* How many of its halts lie on the known route, and so are safe. */
static size_t known_halts(const Hunt *hunt, const Trail *trail)
{
    const Route *known = hunt->options->route;
    size_t moves = 0;
    while (moves < known->moves.count && moves < trail->route.moves.count &&
           memcmp(&known->moves.items[moves], &trail->route.moves.items[moves], sizeof(Move)) == 0)
        moves++;
    size_t halts = 0;
    while (halts < trail->halts.count && trail->halts.items[halts].moves <= moves)
        halts++;
    return halts;
}

/* Cuts the trail at the first step after which reasoning rules the goal out. Halving would miss
 * it, since nothing can be proved of a later halt at which a dropped item lies about. */
static void cut_at_first_proof(Hunt *hunt, Trail *trail)
{
    size_t last = trail->halts.items[last_step_halt(trail)].moves;
    Trail part = trail_along(hunt->world, trail->players, &trail->route, 0, &hunt->frames);
    size_t known = known_halts(hunt, trail);
    for (size_t i = 0; i + 1 < last && !hunt_is_stopped(hunt); i++) {
        if (!trail_move(&part, trail->route.moves.items[i]) || part.step.kind == STEP_NONE ||
            part.halts.count <= known)
            continue;
        Trail settled = trail_copy(&part);
        trail_let_settle(&settled);
        if (fate_is_doomed(hunt, &settled, NULL, NULL)) {
            trail_free(trail);
            *trail = settled;
            break;
        }
        trail_free(&settled);
    }
    trail_free(&part);
}

/* Halves the stretch between a safe halt and one that is not. The halt just before the last step is
 * tried first, since that step is mostly the one. */
bool blame_step(Hunt *hunt, Trail *trail, Fate fate)
{
    if (fate == FATE_DOOMED)
        cut_at_first_proof(hunt, trail);
    size_t low = known_halts(hunt, trail); /* all before it are taken to be safe */
    size_t high = last_step_halt(trail);
    for (bool is_first = true; low < high; is_first = false) {
        size_t middle = is_first ? high - 1 : low + (high - low) / 2;
        Trail part = trail_until(hunt, trail, middle);
        /* A proof holds whatever came before, so it is not worth a long search. */
        Fate earlier = fate_of(hunt, &part, fate == FATE_DOOMED ? GLANCE_FRAMES : INT64_MAX);
        if (earlier >= FATE_SUSPECT) {
            trail_free(trail);
            *trail = part;
            high = middle;
            fate = earlier;
            continue;
        }
        trail_free(&part);
        if (earlier == FATE_UNKNOWN && fate != FATE_DOOMED)
            return false;
        low = middle + 1;
    }
    return true;
}

typedef struct Ending {
    const Session *session;
    uint64_t holdings;
} Ending;

static bool ends_alike(const void *context, const Session *session)
{
    const Ending *ending = context;
    for (int seat = 0; seat < MAX_SEATS; seat++) {
        Whereabouts here = survey_player(session, seat);
        Whereabouts there = survey_player(ending->session, seat);
        if (here.map != there.map || body_locks(&here.body) ||
            here.body.grounded != there.body.grounded ||
            abs(here.body.position.y - there.body.position.y) > STEP_HEIGHT ||
            !vec_closer_than(here.body.position, there.body.position, SAME_PLACE))
            return false;
    }
    return holdings_of(session).hash == ending->holdings;
}

Trail blame_shorten(Hunt *hunt, const Trail *trail)
{
    const SearchOptions *search = &hunt->options->search;
    Route route = route_prefix(&trail->route, trail->halts.items[last_step_halt(trail)].moves);
    Session *session = route_play(hunt->world, &route, (Watcher){0});
    Ending ending = {session, holdings_of(session).hash};
    Shortening shortening = {ends_alike,        &ending,         (size_t)trail->players,
                             SHORTENING_FRAMES, search->threads, search->stop};
    hunt->frames += route_shorten(hunt->world, &route, &shortening);
    Trail shorter =
        trail_along(hunt->world, trail->players, &route, route.moves.count, &hunt->frames);
    session_free(session);
    route_free(&route);
    if (!shorter.halts.count || !steps_are_alike(&shorter.step, &trail->step)) {
        trail_free(&shorter);
        return trail_copy(trail);
    }
    trail_let_settle(&shorter);
    cut_at_first_proof(hunt, &shorter); /* a short cut may go wrong sooner */
    return shorter;
}
