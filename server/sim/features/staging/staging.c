/* What a script shows and plays besides its text. All of it is cues, which change no state. */
#include "server/sim/core/map.h"
#include "server/sim/core/player.h"
#include "server/sim/script/background.h"
#include "server/sim/script/commands.h"
#include "server/sim/script/dialogue.h"

enum { USUAL_LOOK_FRAMES = 2 * FRAMES_PER_SECOND, USUAL_EFFECT_FRAMES = FRAMES_PER_SECOND / 2 };

/* What a script takes from a player. It is given back here, so that no script can forget to. */
typedef enum Loan { LOAN_CAMERA, LOAN_LIGHT, LOAN_COUNT } Loan;
static const char *const GIVING_BACK[LOAN_COUNT] = {"camera_back", "fade_in"};

typedef struct Stage {
    SeatSet lenders[LOAN_COUNT];
} Stage;

typedef struct Viewer {
    int64_t lent_until[LOAN_COUNT]; /* or until their scene is over, if that is later */
    int32_t lent_to[LOAN_COUNT];    /* the number of that scene */
} Viewer;

typedef struct Ambience {
    char *music; /* that the map itself has started, or NULL */
} Ambience;

extern Feature STAGING_FEATURE;

static Stage *stage_of(const Session *session)
{
    return PART(session, OF_SESSION, STAGING_FEATURE);
}

static Viewer *viewer_of(const Player *player)
{
    return PART(player, OF_PLAYER, STAGING_FEATURE);
}

static Ambience *ambience_of(const Map *map)
{
    return PART(map, OF_MAP, STAGING_FEATURE);
}

static int32_t frames_at(const Run *run, const Op *op, size_t index, int32_t usual)
{
    return index < op->argument_count ? number_at(run, op, index) * FRAMES_PER_SECOND / 1000
                                      : usual;
}

static void present(const Run *run, Event cue)
{
    cue.type = EVENT_CUE;
    outbox_announce(&run->session->outbox, dialogue_audience(run), &cue);
}

static void borrow(const Run *run, Loan loan, int32_t frames)
{
    stage_of(run->session)->lenders[loan] |= dialogue_audience(run);
    for (SeatSet left = dialogue_audience(run); left;) {
        Viewer *viewer = viewer_of(take_player(run->session, &left));
        viewer->lent_until[loan] = run->session->outbox.frame + frames;
        viewer->lent_to[loan] = run->dialogue->number;
    }
}

static void give_back(const Run *run, const Op *op)
{
    Loan loan = (Loan)op->form->variant;
    stage_of(run->session)->lenders[loan] &= ~dialogue_audience(run);
    present(run, (Event){.cue = {GIVING_BACK[loan],
                                 .value = frames_at(run, op, 0, USUAL_EFFECT_FRAMES)}});
}

static void look_at_point(const Run *run, const Op *op)
{
    borrow(run, LOAN_CAMERA, frames_at(run, op, 3, USUAL_LOOK_FRAMES));
    present(run, (Event){.cue = {"camera", .position = position_at(run, op, 0)}});
}

static void look_at_entity(const Run *run, const Op *op)
{
    int32_t id = entity_id_at(run, op, 0);
    const Entity *entity = map_entity(run->map, id);
    if (!id)
        return;
    borrow(run, LOAN_CAMERA, frames_at(run, op, 1, USUAL_LOOK_FRAMES));
    present(run, (Event){.cue = {"camera", entity && entity->unseen ? 0 : id,
                                 .position = entity ? entity->position : (Vec3){0}}});
}

static void fade_out(const Run *run, const Op *op)
{
    int32_t frames = frames_at(run, op, 0, USUAL_EFFECT_FRAMES);
    borrow(run, LOAN_LIGHT, frames);
    present(run, (Event){.cue = {"fade_out", .value = frames}});
}

static void shake(const Run *run, const Op *op)
{
    present(run, (Event){.cue = {"shake", .value = frames_at(run, op, 0, USUAL_EFFECT_FRAMES)}});
}

static void play_sound(const Run *run, const Op *op)
{
    present(run, (Event){.cue = {"sound", .text = op->arguments[0].text}});
}

static void play_music(const Run *run, const Op *op)
{
    const char *name = op->argument_count ? op->arguments[0].text : NULL;
    present(run, (Event){.cue = {"music", .text = name}});
    if (run->player)
        return;
    Ambience *ambience = ambience_of(run->map);
    free(ambience->music);
    ambience->music = name ? memory_copy_text(name) : NULL;
}

static void give_back_what_is_due(Session *session)
{
    Stage *stage = stage_of(session);
    for (Loan loan = 0; loan < LOAN_COUNT; loan++) {
        for (SeatSet left = stage->lenders[loan]; left;) {
            const Player *player = take_player(session, &left);
            if (session->outbox.frame < viewer_of(player)->lent_until[loan] ||
                (player_locks(player) & (LOCK_MESSAGE | LOCK_IN_EVENT)) ||
                background_is_waiting(player->map, viewer_of(player)->lent_to[loan]))
                continue;
            stage->lenders[loan] &= ~seat_bit(player->seat);
            player_show(player, GIVING_BACK[loan], USUAL_EFFECT_FRAMES, NULL);
        }
    }
}

static void tell_of_music(const Player *player)
{
    if (ambience_of(player->map)->music)
        player_show(player, "music", 0, ambience_of(player->map)->music);
}

/* A client starts each map with its own camera, in the light. */
static void forget(Player *player)
{
    for (Loan loan = 0; loan < LOAN_COUNT; loan++)
        stage_of(player->session)->lenders[loan] &= ~seat_bit(player->seat);
}

static const CommandForm COMMANDS[] = {
    {"camera", "back", give_back, .variant = LOAN_CAMERA, .playerless = true},
    {"camera", "<x>,<y>,<z>,<seconds>?", look_at_point, .playerless = true},
    {"camera", "<who>,<seconds>?", look_at_entity, .playerless = true},
    {"fade", "out,<seconds>?", fade_out, .playerless = true},
    {"fade", "in,<seconds>?", give_back, .variant = LOAN_LIGHT, .playerless = true},
    {"shake", "<seconds>?", shake, .playerless = true},
    {"sound", "<word>", play_sound, .playerless = true},
    {"music", "none", play_music, .playerless = true},
    {"music", "<word>", play_music, .playerless = true},
    {0},
};

static LAYOUT(stage_layout, Stage, MEMBERS(lenders));
static LAYOUT(viewer_layout, Viewer, MEMBERS(lent_until), MEMBERS(lent_to));
static LAYOUT(ambience_layout, Ambience, MEMBER(music));

Feature STAGING_FEATURE = {
    .parts = {[OF_SESSION] = stage_layout, [OF_MAP] = ambience_layout, [OF_PLAYER] = viewer_layout},
    .commands = COMMANDS,
    .on = {.step_ending = give_back_what_is_due, .entered = tell_of_music, .leaving = forget},
};
