#include "protocol/enet/clock.h"

#include <enet/enet.h>
#include <pthread.h>
#include <stdint.h>
#include <time.h>

enum { MAX_DRIFT_MS = 1000 };

static pthread_once_t first_call = PTHREAD_ONCE_INIT;
static uint32_t lead_ms; /* of ENet's clock over the monotonic one */

static uint32_t monotonic_ms(void)
{
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (uint32_t)now.tv_sec * 1000 + (uint32_t)(now.tv_nsec / 1000000);
}

static void note_lead(void)
{
    lead_ms = enet_time_get() - monotonic_ms();
}

void clock_hold_steady(void)
{
    pthread_once(&first_call, note_lead);
    int32_t drift = (int32_t)(enet_time_get() - monotonic_ms() - lead_ms);
    if (drift > MAX_DRIFT_MS || drift < -MAX_DRIFT_MS)
        enet_time_set(monotonic_ms() + lead_ms);
}
