#include "server/host/admin/errands.h"

#include "server/host/room.h"

void errands_add(Room *room, const Order *order, ErrandDone *done, void *context)
{
    if (room->stopping)
        done(context, "the session is closing");
    else
        ARRAY_PUSH(room->errands, (Errand){.order = order, .done = done, .context = context});
}

void errands_await_save(Room *room, ErrandDone *done, void *context)
{
    ARRAY_PUSH(room->errands,
               (Errand){.after = room->gate.writes_begun, .done = done, .context = context});
}

bool errands_queue(Room *room)
{
    if (!room->roster.saved) {
        errands_fail(room, "there is no session of that name");
        return false;
    }
    size_t before = room->inputs.count;
    ARRAY_EACH (const Errand, errand, room->errands)
        if (errand->order)
            ARRAY_PUSH(room->inputs, (Input){.type = INPUT_ADMIN, .order = errand->order});
    return room->inputs.count > before;
}

void errands_judge(Room *room, const Outcome *outcome)
{
    size_t next = 0;
    ARRAY_EACH (Errand, errand, room->errands) {
        if (!errand->order || next == outcome->verdicts.count)
            continue;
        const char *verdict = outcome->verdicts.items[next++];
        errand->order = NULL;
        errand->problem = verdict ? memory_copy_text(verdict) : NULL;
        errand->after = room->gate.writes_begun;
    }
}

static void finish(Room *room, size_t index, const char *problem)
{
    Errand errand = room->errands.items[index];
    ARRAY_REMOVE(room->errands, index);
    errand.done(errand.context, errand.problem ? errand.problem : problem);
    free(errand.problem);
}

void errands_release(Room *room)
{
    for (size_t i = 0; i < room->errands.count;) {
        const Errand *errand = &room->errands.items[i];
        if (!errand->order && errand->after <= room->gate.writes_ended)
            finish(room, i, NULL);
        else
            i++;
    }
}

void errands_fail(Room *room, const char *problem)
{
    while (room->errands.count > 0)
        finish(room, 0, problem);
}
