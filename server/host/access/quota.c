#include "server/host/access/quota.h"

#include <inttypes.h>

enum { HOUR_MS = 60 * 60 * 1000, WARNING_PERCENT = 90 };

bool quota_is_full(const Access *access)
{
    return access->options.max_sessions > 0 &&
           access->session_count >= access->options.max_sessions;
}

/* The operator's own machine is trusted, as it is with connections. */
static bool is_limited(const Access *access, Address address)
{
    return access->options.create_rate > 0 && !address.local;
}

static Pace creation_pace(const Access *access)
{
    unsigned per_hour = (unsigned)access->options.create_rate;
    return (Pace){per_hour, HOUR_MS / per_hour};
}

bool quota_lets_create(Access *access, Address address)
{
    return !is_limited(access, address) ||
           tally_allows(tallies_find(&access->creations, address, access->now_ms),
                        creation_pace(access), access->now_ms);
}

void quota_charge(Access *access, Address address)
{
    if (is_limited(access, address))
        tally_charge(tallies_find(&access->creations, address, access->now_ms),
                     creation_pace(access), access->now_ms);
}

void quota_watch(Access *access, const Log *log)
{
    int limit = access->options.max_sessions;
    bool near = limit > 0 && access->session_count * 100 >= (int64_t)limit * WARNING_PERCENT;
    int level = near + quota_is_full(access);
    if (level > access->quota_level)
        log_write(log, LOG_WARNING,
                  "%" PRId64
                  " of the %d sessions that --max-sessions allows are saved%s; raise it, "
                  "set --expire-days, or use `admin delete`",
                  access->session_count, limit,
                  quota_is_full(access) ? ", so players can create no more" : "");
    access->quota_level = level;
}
