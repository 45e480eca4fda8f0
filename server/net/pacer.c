#include "server/net/pacer.h"

#include "protocol/wire/lean.h"

static Command pop(Pacer *pacer)
{
    struct NumberedCommand next = pacer->queue[pacer->oldest];
    /* An empty queue starts again at its front, which is likelier to be in the cache. */
    pacer->oldest = --pacer->count ? (pacer->oldest + 1) % PACER_QUEUE : 0;
    pacer->finished = next.number;
    pacer->resting = pacer->may_rest && next.command.buttons & BUTTON_REST;
    if (pacer->resting)
        next.command.buttons &= (uint8_t)~BUTTON_REST;
    pacer->owed |= (uint8_t)(next.command.buttons & ~pacer->held);
    pacer->held = next.command.buttons;
    return next.command;
}

/* A lost step is made up by holding the stick a little longer, but a lost press is just gone.
 * A button that the rules still see as down must come up for one command before it can act. */
static Command with_owed_presses(Pacer *pacer, Command command)
{
    uint8_t still_down = pacer->owed & pacer->ran;
    command.buttons = (uint8_t)((command.buttons | pacer->owed) & ~still_down);
    pacer->owed = still_down;
    pacer->ran = command.buttons;
    return command;
}

static size_t idle(Pacer *pacer, Command *command)
{
    *command = (Command){0};
    pacer->ran = 0;
    return 1;
}

static void keep_newest(Pacer *pacer, size_t count)
{
    while (pacer->count > count)
        pop(pacer);
}

void pacer_offer(Pacer *pacer, const InputPacket *input)
{
    for (size_t i = 0; i < input->count; i++) {
        int64_t number = input->first + (int64_t)i;
        if (number <= pacer->newest || number > INT32_MAX)
            continue;
        keep_newest(pacer, PACER_QUEUE - 1);
        pacer->newest = (int32_t)number;
        pacer->queue[(pacer->oldest + pacer->count++) % PACER_QUEUE] =
            (struct NumberedCommand){pacer->newest, input->commands[i]};
    }
}

static void cut_stale_backlog(Pacer *pacer)
{
    if (pacer->idling && pacer->count > 0) {
        /* Idle commands have already spent the time that these were meant for. */
        pacer->idling = false;
        pacer->credit = 0;
        keep_newest(pacer, PACER_KEPT);
    }
    pacer->lagging_ticks = pacer->count > PACER_KEPT + PACER_SLACK ? pacer->lagging_ticks + 1 : 0;
    if (pacer->lagging_ticks > PACER_PATIENCE_TICKS)
        keep_newest(pacer, PACER_KEPT);
}

/* Several commands come at once if the first inputs were lost. Unlike those that follow a silence,
 * they hold what the player has only just done, so they are caught up with. */
static void wake(Pacer *pacer)
{
    int late = (int)pacer->count - PACER_SLACK;
    pacer->credit = pacer->rested_ticks == PACER_FULL_REST && late > 0 ? late : 0;
    pacer->idling = late > PACER_MAX_CREDIT;
    pacer->rested_ticks = 0;
}

size_t pacer_take(Pacer *pacer, Command commands[MAX_COMMANDS_PER_TICK])
{
    if (pacer_is_at_rest(pacer)) {
        pacer->rested_ticks += pacer->rested_ticks < PACER_FULL_REST;
        return idle(pacer, commands);
    }
    if (pacer->rested_ticks > 0)
        wake(pacer);
    /* The wait for the first command is the way there and back, not lateness. Credit kept from it
     * could never be spent, and would make the next short gap look like silence. */
    if (pacer->finished == 0 && pacer->count > 0 && pacer->credit > (int)pacer->count)
        pacer->credit = (int)pacer->count;
    cut_stale_backlog(pacer);
    if (pacer->credit < PACER_MAX_CREDIT)
        pacer->credit++;

    if (pacer->count == 0) {
        pacer->idling = pacer->credit == PACER_MAX_CREDIT;
        return pacer->idling ? idle(pacer, commands) : 0;
    }

    size_t taken = 0;
    do {
        commands[taken++] = with_owed_presses(pacer, pop(pacer));
        pacer->credit--;
    } while (taken < MAX_COMMANDS_PER_TICK && pacer->credit > 0 && pacer->count > PACER_SLACK);
    return taken;
}
