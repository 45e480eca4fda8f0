#include "server/sim/features/companions/animator.h"

#include <string.h>

#include "server/sim/core/query.h"
#include "server/sim/features/companions/clip_table.h"
#include "server/sim/features/companions/measure.h"

enum {
    HOLD_TICKS = FRAMES_PER_SECOND / 10,
    RENEWAL_TICKS = CLIP_CLOCK_MASK / 4, /* a state is told afresh long before its clock wraps */
};

Animator animator_start(const CompanionDef *def, Arena *arena)
{
    return (Animator){.def = def,
                      .table = clip_table_build(def, arena),
                      .priority = PRIORITY_STANDING,
                      .ticks_quiet = HOLD_TICKS,
                      .state = {.phase = -1}};
}

static void ask_for(Pick *pick, const char *key)
{
    if (pick->key != key && !text_equal(pick->key, key))
        *pick = (Pick){.key = key};
}

void animator_play_once(Animator *animator, const char *key)
{
    ask_for(&animator->picks[PRIORITY_ONESHOT], key);
}

/* `Key.N`, or else `Key`. */
static const KeyedClip *find_entry(const CompanionDef *def, const char *key, int32_t direction)
{
    const char suffix[] = {'.', (char)('0' + abs(direction)), '\0'};
    size_t length = strlen(key);
    ARRAY_EACH (const KeyedClip, entry, def->clips)
        if (strncmp(entry->key, key, length) == 0 && strcmp(entry->key + length, suffix) == 0)
            return entry;
    return companion_clip_keyed(def, key);
}

/* Each clip that its condition allows takes the place of the last by its share of the weight. */
static void draw(Pick *pick, const CompanionDef *def, Player *owner)
{
    uint64_t total = 0;
    for (size_t choice = 0; choice < clip_choices(pick->entry); choice++) {
        const ClipDef *clip = clip_choice(pick->entry, choice);
        if (clip->random_weight <= 0 || !query_holds(&clip->condition, owner->map, owner))
            continue;
        uint64_t weight = (uint64_t)clip->random_weight;
        total += weight;
        if (total == weight || random_next(&owner->session->random) % total < weight)
            pick->choice = choice;
    }
    pick->drawn = total > 0;
    pick->shown = false;
    const ClipDef *clip = pick->drawn ? clip_choice(pick->entry, pick->choice) : NULL;
    if (clip && clip->nop) {
        int32_t ticks = ticks_until(clip->frame_length * def->interval);
        pick->nop_ticks = ticks > 0 ? ticks : 1;
    }
}

/* The clip that the priority's key stands for now, or NULL if it has none. */
static const ClipDef *resolve(Pick *pick, const CompanionDef *def, int32_t direction, Player *owner)
{
    if (pick->direction != direction) {
        const KeyedClip *found = find_entry(def, pick->key, direction);
        pick->direction = direction;
        pick->entry = found ? found->clip : NULL;
        pick->index = found ? clip_table_index(def, found) : 0;
    }
    if (!pick->entry)
        return NULL;
    if (!pick->drawn)
        draw(pick, def, owner);
    if (pick->choice >= clip_choices(pick->entry))
        pick->choice = 0;
    return pick->drawn ? clip_choice(pick->entry, pick->choice) : NULL;
}

static void end_cycle(Animator *animator, Priority priority)
{
    animator->picks[priority].drawn = false;
    if (priority == PRIORITY_ONESHOT)
        animator->picks[priority] = (Pick){0};
}

static void advance(Animator *animator)
{
    for (Priority priority = 0; priority < PRIORITY_COUNT; priority++)
        if (animator->picks[priority].nop_ticks && --animator->picks[priority].nop_ticks == 0)
            end_cycle(animator, priority);
    if (animator->state.phase < 0)
        return;
    const Clip *clip = &animator->table.clips.items[animator->state.index];
    if (clip->length > 0 && ++animator->timer < clip_step_ticks(clip, animator->step))
        return;
    if (clip->length > 0)
        animator->timer = 0;
    if (++animator->step < clip_steps(clip))
        return;
    animator->step = 0;
    /* A oneshot that has just been replaced has yet to be shown. */
    if (animator->picks[animator->priority].shown)
        end_cycle(animator, animator->priority);
}

/* What is to show. */
typedef struct Choice {
    Priority priority;
    int32_t index;
    bool still, from_start, pauses_movement;
} Choice;

static bool choose_keyed(Animator *animator, Priority priority, int32_t direction, Player *owner,
                         Choice *choice)
{
    Pick *pick = &animator->picks[priority];
    const ClipDef *clip = pick->key ? resolve(pick, animator->def, direction, owner) : NULL;
    if (!clip)
        return false;
    bool pauses = priority == PRIORITY_ONESHOT && clip->pause_movement;
    if (pick->nop_ticks || clip->nop) {
        /* Having turned from a clip to a Nop, there is no cycle left to wait for. */
        pick->nop_ticks += !pick->nop_ticks;
        *choice =
            (Choice){priority, animator->state.index, .still = true, .pauses_movement = pauses};
        return priority == PRIORITY_ONESHOT || priority == PRIORITY_ANCHOR;
    }
    *choice = (Choice){priority, pick->index + (int32_t)pick->choice,
                       .from_start = !pick->shown || animator->priority != priority,
                       .pauses_movement = pauses};
    pick->shown = true;
    return true;
}

static Choice choose(Animator *animator, const Activity *activity, Player *owner)
{
    Pick *picks = animator->picks;
    bool moving = activity->moving || animator->def->always_moving;
    bool stirring = moving || activity->owner_moving;
    bool holding = stirring || animator->ticks_quiet < HOLD_TICKS;
    animator->ticks_quiet = stirring ? 0 : animator->ticks_quiet + holding;
    ask_for(&picks[PRIORITY_OVERRIDE], activity->override_key);
    ask_for(&picks[PRIORITY_SWIM], activity->swimming ? "Swim" : NULL);
    ask_for(&picks[PRIORITY_ANCHOR], moving ? activity->anchor_key : NULL);
    ask_for(&picks[PRIORITY_IDLE], holding ? NULL : "Idle");

    Choice choice;
    for (Priority priority = 0; priority <= PRIORITY_ANCHOR; priority++)
        if (choose_keyed(animator, priority, activity->direction, owner, &choice))
            return choice;
    int32_t set = abs(activity->direction) - 1;
    if (moving)
        return (Choice){PRIORITY_DIRECTIONAL, set,
                        .from_start = animator->table.clips.items[animator->state.index].key};
    if (holding)
        return (Choice){PRIORITY_HOLD, animator->state.index, .still = true};
    if (choose_keyed(animator, PRIORITY_IDLE, activity->direction, owner, &choice))
        return choice;
    return (Choice){PRIORITY_STANDING, set, .still = true, .from_start = true};
}

/* A timer carried over from a slower clip ends the first frame after one tick. */
static int32_t phase_of(const Animator *animator, const Clip *clip, bool still)
{
    int64_t phase = clip_step_phase(clip, animator->step);
    int32_t last_tick = clip_step_ticks(clip, animator->step) - 1;
    int32_t carry = animator->timer < last_tick ? animator->timer : last_tick;
    return clamp_int(still ? -1 - phase : phase + carry, INT32_MIN, INT32_MAX);
}

void animator_step(Animator *animator, const Activity *activity, Player *owner)
{
    advance(animator);
    Choice choice = choose(animator, activity, owner);
    const Clip *clip = &animator->table.clips.items[choice.index];
    int32_t step = choice.from_start || animator->step >= clip_steps(clip) ? 0 : animator->step;
    int64_t now = owner->session->outbox.frame;
    ClipState *state = &animator->state;
    bool changed = choice.index != state->index || step != animator->step ||
                   choice.still != (state->phase < 0) || activity->direction != state->direction ||
                   clip_age(*state, now) > RENEWAL_TICKS;
    /* A key that was interrupted starts again, with a new draw. */
    for (Priority priority = choice.priority + 1; priority < PRIORITY_COUNT; priority++)
        ask_for(&animator->picks[priority], NULL);
    animator->priority = choice.priority;
    animator->step = step;
    animator->pauses_movement = choice.pauses_movement;
    if (changed)
        *state = (ClipState){choice.index, (int32_t)(now & CLIP_CLOCK_MASK),
                             phase_of(animator, clip, choice.still), activity->direction};
}
