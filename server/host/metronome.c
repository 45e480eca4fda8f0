#include "server/host/metronome.h"

#include <uv.h>

#include "base/vec.h"

uint64_t monotonic_ms(void)
{
    return uv_hrtime() / MILLISECOND_NS;
}

Metronome metronome_start(uint64_t now)
{
    return (Metronome){.origin = now};
}

DueTicks metronome_take(Metronome *metronome, uint64_t now)
{
    uint64_t elapsed = (now - metronome->origin) * FRAMES_PER_SECOND / SECOND_NS;
    uint64_t due = elapsed - metronome->counted;

    /* Moving the origin by whole seconds is exact, and keeps the products from overflowing. */
    metronome->origin += elapsed / FRAMES_PER_SECOND * SECOND_NS;
    metronome->counted = elapsed % FRAMES_PER_SECOND;

    unsigned run = due < MAX_CATCH_UP ? (unsigned)due : MAX_CATCH_UP;
    return (DueTicks){.run = run, .skipped = due - run};
}

static uint64_t divide_up(uint64_t value, uint64_t divisor)
{
    return (value + divisor - 1) / divisor;
}

uint64_t metronome_wait_ms(const Metronome *metronome, uint64_t now)
{
    uint64_t next =
        metronome->origin + divide_up((metronome->counted + 1) * SECOND_NS, FRAMES_PER_SECOND);
    return next > now ? divide_up(next - now, MILLISECOND_NS) : 1;
}
