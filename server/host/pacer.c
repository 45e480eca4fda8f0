#include "server/host/pacer.h"

#include "base/vec.h"

enum { SECOND = 1000000000, MILLISECOND = 1000000 };

Pacer pacer_start(uint64_t now)
{
    return (Pacer){.origin = now};
}

DueTicks pacer_take(Pacer *pacer, uint64_t now)
{
    uint64_t elapsed = (now - pacer->origin) * FRAMES_PER_SECOND / SECOND;
    uint64_t due = elapsed - pacer->counted;

    /* Moving the origin by whole seconds is exact, and keeps the products from overflowing. */
    pacer->origin += elapsed / FRAMES_PER_SECOND * SECOND;
    pacer->counted = elapsed % FRAMES_PER_SECOND;

    unsigned run = due < MAX_CATCH_UP ? (unsigned)due : MAX_CATCH_UP;
    return (DueTicks){.run = run, .skipped = due - run};
}

static uint64_t divide_up(uint64_t value, uint64_t divisor)
{
    return (value + divisor - 1) / divisor;
}

uint64_t pacer_wait_ms(const Pacer *pacer, uint64_t now)
{
    uint64_t next = pacer->origin + divide_up((pacer->counted + 1) * SECOND, FRAMES_PER_SECOND);
    return next > now ? divide_up(next - now, MILLISECOND) : 1;
}
