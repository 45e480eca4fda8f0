#include "server/host/order_queue.h"

#include "server/host/instance.h"

void order_queue_add(Instance *instance, const Order *order, OrderDone *done, void *context)
{
    if (instance->stopping)
        done(context, "the session is closing");
    else
        ARRAY_PUSH(instance->orders,
                   (QueuedOrder){.order = order, .done = done, .context = context});
}

void order_queue_await_save(Instance *instance, OrderDone *done, void *context)
{
    ARRAY_PUSH(
        instance->orders,
        (QueuedOrder){.after = instance->gate.writes_begun, .done = done, .context = context});
}

bool order_queue_submit(Instance *instance)
{
    if (!instance->roster.saved) {
        order_queue_fail(instance, "there is no session of that name");
        return false;
    }
    size_t before = instance->inputs.count;
    ARRAY_EACH (const QueuedOrder, queued, instance->orders)
        if (queued->order)
            ARRAY_PUSH(instance->inputs, (Input){.type = INPUT_ADMIN, .order = queued->order});
    return instance->inputs.count > before;
}

void order_queue_judge(Instance *instance, const Outcome *outcome)
{
    size_t next = 0;
    ARRAY_EACH (QueuedOrder, queued, instance->orders) {
        if (!queued->order || next == outcome->verdicts.count)
            continue;
        const char *verdict = outcome->verdicts.items[next++];
        queued->order = NULL;
        queued->problem = verdict ? memory_copy_text(verdict) : NULL;
        queued->after = instance->gate.writes_begun;
    }
}

static void finish(Instance *instance, size_t index, const char *problem)
{
    QueuedOrder queued = instance->orders.items[index];
    ARRAY_REMOVE(instance->orders, index);
    queued.done(queued.context, queued.problem ? queued.problem : problem);
    free(queued.problem);
}

void order_queue_release(Instance *instance)
{
    for (size_t i = 0; i < instance->orders.count;) {
        const QueuedOrder *queued = &instance->orders.items[i];
        if (!queued->order && queued->after <= instance->gate.writes_ended)
            finish(instance, i, NULL);
        else
            i++;
    }
}

void order_queue_fail(Instance *instance, const char *problem)
{
    while (instance->orders.count > 0)
        finish(instance, 0, problem);
}
