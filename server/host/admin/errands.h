/* An operator's orders on their way through an instance: waiting for a step, then for the disk. */
#pragma once

#include "server/host/gate.h"

/* `problem` is NULL if the order was obeyed and is durable. */
typedef void ErrandDone(void *context, const char *problem);

typedef struct Errand {
    const Order *order; /* borrowed until `done`; NULL once the session has had it */
    char *problem;
    uint64_t after; /* how many of the instance's writes must have ended */
    ErrandDone *done;
    void *context;
} Errand;

/* All zeroes is an empty list. They are done in order. */
typedef ARRAY(Errand) Errands;

struct Instance;

/* The instance loads its session if it has to, but does not create one. */
void errands_add(struct Instance *instance, const Order *order, ErrandDone *done, void *context);

/* Calls `done` once what the instance has written so far is durable. */
void errands_await_save(struct Instance *instance, ErrandDone *done, void *context);

/* Makes the waiting orders inputs of the coming step. False if there are none. */
bool errands_queue(struct Instance *instance);

/* Takes the verdicts of that step, once its changes are with the store. */
void errands_judge(struct Instance *instance, const Outcome *outcome);

/* Answers those that wait for nothing. */
void errands_release(struct Instance *instance);

void errands_fail(struct Instance *instance, const char *problem);
