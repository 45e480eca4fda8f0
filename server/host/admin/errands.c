#include "server/host/admin/errands.h"

#include "server/host/instance.h"

void errands_add(Instance *instance, const Order *order, ErrandDone *done, void *context)
{
    if (instance->stopping)
        done(context, "the session is closing");
    else
        ARRAY_PUSH(instance->errands, (Errand){.order = order, .done = done, .context = context});
}

void errands_await_save(Instance *instance, ErrandDone *done, void *context)
{
    ARRAY_PUSH(instance->errands,
               (Errand){.after = instance->gate.writes_begun, .done = done, .context = context});
}

bool errands_queue(Instance *instance)
{
    if (!instance->roster.saved) {
        errands_fail(instance, "there is no session of that name");
        return false;
    }
    size_t before = instance->inputs.count;
    ARRAY_EACH (const Errand, errand, instance->errands)
        if (errand->order)
            ARRAY_PUSH(instance->inputs, (Input){.type = INPUT_ADMIN, .order = errand->order});
    return instance->inputs.count > before;
}

void errands_judge(Instance *instance, const Outcome *outcome)
{
    size_t next = 0;
    ARRAY_EACH (Errand, errand, instance->errands) {
        if (!errand->order || next == outcome->verdicts.count)
            continue;
        const char *verdict = outcome->verdicts.items[next++];
        errand->order = NULL;
        errand->problem = verdict ? memory_copy_text(verdict) : NULL;
        errand->after = instance->gate.writes_begun;
    }
}

static void finish(Instance *instance, size_t index, const char *problem)
{
    Errand errand = instance->errands.items[index];
    ARRAY_REMOVE(instance->errands, index);
    errand.done(errand.context, errand.problem ? errand.problem : problem);
    free(errand.problem);
}

void errands_release(Instance *instance)
{
    for (size_t i = 0; i < instance->errands.count;) {
        const Errand *errand = &instance->errands.items[i];
        if (!errand->order && errand->after <= instance->gate.writes_ended)
            finish(instance, i, NULL);
        else
            i++;
    }
}

void errands_fail(Instance *instance, const char *problem)
{
    while (instance->errands.count > 0)
        finish(instance, 0, problem);
}
