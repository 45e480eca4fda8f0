#include "server/prove/traps/trail.h"

#include "base/hash.h"
#include "server/sim/survey.h"

enum { LONGEST_WAIT_SECONDS = 30 };

Trail trail_along(const World *world, int players, const Route *route, size_t count,
                  int64_t *frames)
{
    Trail trail = {world, players, session_create(world, (SaveRecords){0}, 0, route->seed),
                   .route.seed = route->seed};
    trail.frames = frames;
    step_begin(&trail.reader, world, trail.session);
    for (size_t i = 0; i < count; i++)
        trail_move(&trail, route->moves.items[i]);
    return trail;
}

Trail trail_copy(const Trail *trail)
{
    Trail copy = *trail;
    copy.session = session_copy(trail->session);
    copy.route = route_prefix(&trail->route, trail->route.moves.count);
    ARRAY_FILL(copy.halts, trail->halts.count);
    for (size_t i = 0; i < trail->halts.count; i++)
        copy.halts.items[i] = trail->halts.items[i];
    return copy;
}

void trail_free(Trail *trail)
{
    if (trail->session)
        session_free(trail->session);
    route_free(&trail->route);
    ARRAY_FREE(trail->halts);
    trail->session = NULL;
}

static bool all_stand_free(const Trail *trail)
{
    int seated = 0;
    for (int seat = 0; seat < MAX_SEATS; seat++) {
        Whereabouts at = survey_player(trail->session, seat);
        if (at.map && (body_locks(&at.body) || !at.body.grounded))
            return false;
        seated += at.map != NULL;
    }
    return seated >= trail->players;
}

bool trail_move(Trail *trail, Move move)
{
    Play play = {.world = trail->world,
                 .session = trail->session,
                 .watcher = {step_watch, &trail->reader},
                 .move = trail->route.moves.count};
    int64_t began = session_frame(trail->session);
    move_perform(&play, move);
    *trail->frames += session_frame(trail->session) - began;
    ARRAY_PUSH(trail->route.moves, move);
    if (!all_stand_free(trail))
        return false;
    trail->step = step_end(&trail->reader, trail->session, move.seat);
    ARRAY_PUSH(trail->halts, (Halt){trail->route.moves.count, trail->step.kind, trail->step.key});
    step_begin(&trail->reader, trail->world, trail->session);
    return true;
}

int trail_times(const Trail *trail, uint64_t key)
{
    int times = 0;
    ARRAY_EACH (const Halt, halt, trail->halts)
        times += halt->key == key;
    return times;
}

bool trail_is_saved(const Trail *trail)
{
    return all_stand_free(trail) && survey_is_all_saved(trail->session);
}

void trail_let_settle(Trail *trail)
{
    if (trail_is_saved(trail))
        return;
    Trail later = trail_copy(trail);
    for (int waited = 0; waited < LONGEST_WAIT_SECONDS && !trail_is_saved(&later); waited++)
        trail_move(&later, (Move){.kind = MOVE_REST, .frames = FRAMES_PER_SECOND});
    if (!trail_is_saved(&later) ||
        holdings_of(later.session).hash != holdings_of(trail->session).hash) {
        trail_free(&later);
        return;
    }
    later.step = trail->step;
    trail_free(trail);
    *trail = later;
}

/* Negative for a record that is no holding. */
static int64_t wealth_in(const SaveRecord *record)
{
    int64_t items = 0;
    switch (record->type) {
    case RECORD_MONEY:
        return record->money;
    case RECORD_CONTAINER:
        ARRAY_EACH (const ItemStack, stack, record->container.stacks)
            items += stack->count;
        return items;
    case RECORD_FLAG:
    case RECORD_REGIONAL_FLAG:
    case RECORD_BERRY_FLAG:
    case RECORD_FLAGVAR:
    case RECORD_NAMED:
    case RECORD_LATCH:
        return 1;
    default:
        return -1;
    }
}

Holdings holdings_of(const Session *session)
{
    Arena arena = {0};
    Holdings holdings = {0};
    SaveRecords save = session_save(session, &arena);
    ARRAY_EACH (const SaveRecord, record, save) {
        int64_t wealth = wealth_in(record);
        if (wealth < 0)
            continue;
        holdings.wealth += wealth;
        holdings.hash += hash_shape(0, &SAVE_RECORD_SHAPE, record); /* in any order */
    }
    arena_free(&arena);
    return holdings;
}

SaveRecords trail_save(const Trail *trail, Arena *arena)
{
    SaveRecords save = session_save(trail->session, arena);
    SaveRecord *kept = ARENA_ARRAY(arena, SaveRecord, save.count + MAX_SEATS);
    size_t count = 0;
    ARRAY_EACH (const SaveRecord, record, save)
        if (record->type != RECORD_PLAYER)
            kept[count++] = *record;
    for (int seat = 0; seat < MAX_SEATS; seat++)
        if (survey_player(trail->session, seat).map)
            kept[count++] =
                (SaveRecord){RECORD_PLAYER, .player = session_player(trail->session, seat)};
    return (SaveRecords){kept, count};
}
