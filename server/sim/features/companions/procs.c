#include "server/sim/features/companions/procs.h"

#include "server/sim/core/query.h"
#include "server/sim/features/companions/measure.h"

enum { TICKS_PER_FOOTSTEP = FRAMES_PER_SECOND / 3 };

static int64_t next_time(const CompanionAbility *ability, const Player *owner)
{
    int64_t now = owner->session->outbox.frame;
    return ability->proc_timer > 0 ? now + ticks_until(ability->proc_timer) : now;
}

static bool fire(Procs *procs, Animator *animator, Player *owner, size_t index)
{
    const CompanionAbility *ability = &animator->def->abilities.items[index];
    if (owner->session->outbox.frame < procs->ready_at[index])
        return false;
    bool allowed = query_holds(&ability->condition, owner->map, owner);
    if (allowed || ability->proc == PROC_TIMER)
        procs->ready_at[index] = next_time(ability, owner);
    if (allowed && ability->oneshot)
        animator_play_once(animator, ability->oneshot);
    if (allowed && ability->sound)
        map_announce(owner->map,
                     &(Event){EVENT_CUE, .cue = {"companion_sound", seat_entity(owner->seat),
                                                 .text = ability->sound}});
    return allowed;
}

/* Each ability follows at most one other, and never itself, so each is queued at most once. */
static void fire_with_followers(Procs *procs, Animator *animator, Player *owner, size_t first)
{
    const CompanionDef *def = animator->def;
    size_t queue[MAX_COMPANION_ABILITIES];
    size_t count = 0;
    queue[count++] = first;
    for (size_t next = 0; next < count; next++) {
        if (!fire(procs, animator, owner, queue[next]))
            continue;
        for (size_t i = 0; i < def->abilities.count; i++)
            if (def->abilities.items[i].proc == PROC_SYNC &&
                def->abilities.items[i].sync_index == (int32_t)queue[next])
                queue[count++] = i;
    }
}

void procs_notice(Procs *procs, Animator *animator, Player *owner, Proc proc, int32_t damage)
{
    bool about_damage =
        proc == PROC_RECEIVE_DAMAGE || proc == PROC_DAMAGE_MONSTER || proc == PROC_SLAY_MONSTER;
    for (size_t i = 0; i < animator->def->abilities.count; i++) {
        const CompanionAbility *ability = &animator->def->abilities.items[i];
        if (ability->proc == proc && (!about_damage || damage >= ability->damage_threshold) &&
            (proc != PROC_TIMER || ability->proc_timer > 0))
            fire_with_followers(procs, animator, owner, i);
    }
}

void procs_start(Procs *procs, Animator *animator, Player *owner)
{
    for (size_t i = 0; i < animator->def->abilities.count; i++)
        if (animator->def->abilities.items[i].proc == PROC_TIMER)
            procs->ready_at[i] = next_time(&animator->def->abilities.items[i], owner);
    procs_notice(procs, animator, owner, PROC_ALWAYS, 0);
}

void procs_step(Procs *procs, Animator *animator, Player *owner, bool owner_moved)
{
    procs_notice(procs, animator, owner, PROC_TIMER, 0);
    if (owner_moved && owner->body.grounded && ++procs->ticks_walked == TICKS_PER_FOOTSTEP) {
        procs->ticks_walked = 0;
        procs_notice(procs, animator, owner, PROC_FOOTSTEP, 0);
    }
}
