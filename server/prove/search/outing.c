#include "server/prove/search/outing.h"

#include "base/hash.h"
#include "server/sim/survey.h"

static const Vec3 GRAIN = {2 * UNIT, UNIT, 2 * UNIT};
static const Vec3 NEIGHBOURHOOD = {5 * UNIT, 3 * UNIT, 5 * UNIT};

typedef struct Roamer {
    const Setting *setting;
    Outing *outing;
    Play play;
    Traits traits;
    bool stale;  /* the traits */
    bool talked; /* a script has run in this move */
    KeyTable cells;
} Roamer;

static void watch(void *context, const PlayedFrame *frame)
{
    Roamer *roamer = context;
    roamer->stale |= traits_may_differ(frame->outcome);
    roamer->talked |= frame->outcome->ops.count > 0;
    const Coverage *coverage = roamer->setting->options.coverage;
    if (coverage)
        coverage_watch(coverage, frame, &roamer->outing->sightings);
}

/* The player who moved last gives the place. Of the others, only their maps count. */
static Finding locate(const Setting *setting, const Session *session, int seat, Traits traits)
{
    Finding finding = {.traits = traits, .cell = traits.key, .frame = session_frame(session)};
    SeatSet seated = survey_seated(session);
    if (seated && !(seated & seat_bit(seat)))
        seat = __builtin_ctz(seated);
    for (SeatSet left = seated; left; left &= left - 1) {
        int other = __builtin_ctz(left);
        Whereabouts at = survey_player(session, other);
        uint64_t map = hash_number((uint64_t)(at.map - setting->world->maps.items) << 32,
                                   (uint32_t)at.body.inside);
        finding.cell = hash_number(finding.cell, map + survey_scenery(session, other));
        if (other == seat) {
            finding.map = (uint64_t)(at.map - setting->world->maps.items);
            finding.grounded = at.body.grounded;
            finding.choices = at.choices;
            finding.place = hash_grid(map, at.body.position, GRAIN);
            finding.cell = hash_number(finding.cell, finding.place);
        }
    }
    return finding;
}

Finding outing_start(const Setting *setting, Session *session, Arena *arena)
{
    Finding finding = locate(setting, session, 0, traits_of(&setting->relevance, session, arena));
    finding.session = session;
    return finding;
}

/* There is nothing to decide while falling or being led, so that is no place to come back to. */
static bool is_worth_returning_to(Whereabouts at)
{
    if (at.wait == WAIT_CHOICE)
        return true;
    return !body_locks(&at.body) && (at.body.grounded || at.body.rise > 0);
}

static Session *copy_if_room(Outing *outing, const Session *session)
{
    if (!outing->copies)
        return NULL;
    outing->copies--;
    return session_copy(session);
}

static void take_note(Roamer *roamer, Move move)
{
    const Setting *setting = roamer->setting;
    Outing *outing = roamer->outing;
    const Session *session = roamer->play.session;
    if (roamer->stale)
        roamer->traits = traits_of(&setting->relevance, session, &outing->arena);
    roamer->stale = false;
    outing->found = setting->options.goal && survey_holds(session, setting->options.goal);
    Whereabouts at = survey_player(session, move.seat);
    if (key_table_get(&setting->archive.stage_keys, roamer->traits.key) != NO_VALUE &&
        !is_worth_returning_to(at))
        return;
    Finding finding = locate(setting, session, move.seat, roamer->traits);
    if (roamer->talked && move.kind != MOVE_ANSWER)
        finding.talk = hash_grid(hash_number(finding.map << 32, (uint64_t)at.choices),
                                 at.body.position, NEIGHBOURHOOD);
    if (!archive_wants(&setting->archive, &finding) ||
        !key_table_put(&roamer->cells, finding.cell, 0))
        return;
    finding.moves = roamer->play.move + 1;
    finding.session = copy_if_room(outing, session);
    ARRAY_PUSH(outing->findings, finding);
}

static void perform(Roamer *roamer, Move move)
{
    SeatSet seated = survey_seated(roamer->play.session);
    roamer->talked = false;
    move_perform(&roamer->play, move);
    roamer->stale |= seated != survey_seated(roamer->play.session);
    take_note(roamer, move);
    roamer->play.move++;
}

void outing_play(const Setting *setting, Outing *outing)
{
    const Archive *archive = &setting->archive;
    const Hop *hop = &archive->hops.items[outing->hop];
    Session *session = archive_session(archive, setting->world, outing->hop, &outing->frames);
    if (!hop->session)
        outing->revived = copy_if_room(outing, session);
    Roamer roamer = {.setting = setting, .outing = outing, .stale = true};
    roamer.play = (Play){.world = setting->world, .session = session, .watcher = {watch, &roamer}};
    int64_t began = session_frame(session);

    Route *route = &outing->route;
    while (!outing->found && roamer.play.move < route->moves.count)
        perform(&roamer, route->moves.items[roamer.play.move]);
    route->moves.count = roamer.play.move;

    const Move *previous =
        hop->move_count ? &archive->moves.items[hop->first_move + hop->move_count - 1] : NULL;
    int64_t until = session_frame(session) + outing->roams;
    while (!outing->found && session_frame(session) < until) {
        if (route->moves.count)
            previous = &route->moves.items[route->moves.count - 1];
        Move move = move_choose(&roamer.play, setting->options.players, previous, &outing->random);
        ARRAY_PUSH(route->moves, move);
        perform(&roamer, move);
    }
    outing->frames += session_frame(session) - began;
    key_table_free(&roamer.cells);
    session_free(session);
}
