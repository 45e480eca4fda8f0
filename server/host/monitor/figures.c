#include "server/host/monitor/figures.h"

#include "server/host/state.h"

const char *const AVAILABILITY_NAMES[] = {"ready",       "draining", "stopping",
                                          "cannot save", "stuck",    NULL};

void figures_count_tick(TickFigures *ticks, uint64_t began_ns, uint64_t ended_ns)
{
    uint64_t duration = ended_ns - began_ns;
    histogram_add(&ticks->durations, duration);

    uint64_t second = ended_ns / SECOND_NS;
    TickSecond *recent = &ticks->recent[second % PLOTTED_SECONDS];
    if (recent->second != second)
        *recent = (TickSecond){.second = second};
    recent->count++;
    recent->sum_ns += duration;
    if (duration > recent->longest_ns)
        recent->longest_ns = duration;
}

static void list_session(ListedSession *listed, const Instance *instance)
{
    snprintf(listed->name, sizeof(listed->name), "%s", instance->name);
    listed->progress = session_totals(instance->session);
    listed->player_count = 0;
    for (int seat = 0; seat < MAX_SEATS; seat++) {
        if (instance->seats[seat])
            snprintf(listed->players[listed->player_count++], sizeof(listed->players[0]), "%s",
                     instance->seats[seat]->name);
    }
}

void figures_survey(Figures *figures, const Host *host)
{
    figures->transport = transport_statistics(host->transport);
    figures->web = host->web ? web_link_statistics(host->web) : (WebStatistics){0};
    figures->store = store_statistics(host->services.store);
    figures->fleet = host->fleet ? fleet_figures(host->fleet) : (FleetFigures){0};
    figures->sessions = host->instances.count;
    figures->saved_sessions = (uint64_t)host->services.access->session_count;
    figures->max_sessions = (uint64_t)host->services.access->options.max_sessions;
    figures->memory_budget = host->budget.limit;
    figures->memory_reserved = budget_reserved(host);
    snprintf(figures->world, sizeof(figures->world), "%s", host->services.world->name);
    figures->listed_count = 0;
    for (size_t i = 0; i < host->instances.count && figures->listed_count < MAX_LISTED_SESSIONS;
         i++) {
        if (host->instances.items[i]->session)
            list_session(&figures->listed[figures->listed_count++], host->instances.items[i]);
    }
}

Availability figures_availability(const Host *host)
{
    if (host->services.storage_failing)
        return AVAILABILITY_CANNOT_SAVE;
    if (host->state != HOST_SERVING)
        return AVAILABILITY_STOPPING;
    return host->draining ? AVAILABILITY_DRAINING : AVAILABILITY_READY;
}
