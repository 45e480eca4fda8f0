/* An operator's orders on their way through an instance: waiting for a step, then for the disk. */
#pragma once

#include "server/host/gate.h"

/* `problem` is NULL if the order was obeyed and is durable. */
typedef void OrderDone(void *context, const char *problem);

typedef struct QueuedOrder {
    const Order *order; /* borrowed until `done`; NULL once the session has had it */
    char *problem;
    uint64_t after; /* how many of the instance's writes must have ended */
    OrderDone *done;
    void *context;
} QueuedOrder;

/* All zeroes is an empty list. They are done in order. */
typedef ARRAY(QueuedOrder) OrderQueue;

struct Instance;

/* The instance loads its session if it has to, but does not create one. */
void order_queue_add(struct Instance *instance, const Order *order, OrderDone *done, void *context);

/* Calls `done` once what the instance has written so far is durable. */
void order_queue_await_save(struct Instance *instance, OrderDone *done, void *context);

/* Makes the waiting orders inputs of the coming step. False if there are none. */
bool order_queue_submit(struct Instance *instance);

/* Takes the verdicts of that step, once its changes are with the store. */
void order_queue_judge(struct Instance *instance, const Outcome *outcome);

/* Answers those that wait for nothing. */
void order_queue_release(struct Instance *instance);

void order_queue_fail(struct Instance *instance, const char *problem);
