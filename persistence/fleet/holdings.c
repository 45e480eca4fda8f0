#include "persistence/fleet/holdings.h"

#include "base/text.h"
#include "persistence/fleet/servers.h"
#include "persistence/writer.h"

/* Spellings of one name share an epoch while they are held together. */
typedef struct Holding {
    char *session, *folded;
    int64_t epoch;
} Holding;

static void holding_free(Holding *holding)
{
    free(holding->session);
    free(holding->folded);
    free(holding);
}

void holdings_free(Holdings *holdings)
{
    for (size_t i = 0; i < holdings->all.count; i++)
        holding_free(holdings->all.items[i]);
    ARRAY_FREE(holdings->all);
    name_table_free(&holdings->by_session);
}

/* The latest under which any spelling of the name is held, or 0. */
static int64_t latest_epoch(const Holdings *holdings, const char *session)
{
    char *folded = name_fold(session);
    int64_t epoch = 0;
    ARRAY_EACH (Holding *const, each, holdings->all)
        if ((*each)->epoch > epoch && text_equal((*each)->folded, folded))
            epoch = (*each)->epoch;
    free(folded);
    return epoch;
}

static void hold(Holdings *holdings, const char *session, int64_t epoch)
{
    Holding *holding = name_table_get(&holdings->by_session, session);
    if (!holding) {
        holding = NEW(Holding);
        holding->session = memory_copy_text(session);
        holding->folded = name_fold(session);
        name_table_put(&holdings->by_session, holding->session, holding);
        ARRAY_PUSH(holdings->all, holding);
    }
    holding->epoch = epoch;
}

static void let_go(Holdings *holdings, Holding *holding)
{
    size_t index = 0;
    while (holdings->all.items[index] != holding)
        index++;
    ARRAY_REMOVE(holdings->all, index);
    name_table_remove(&holdings->by_session, holding->session);
    holding_free(holding);
}

/* The session is read only after this commit, which also waits until the standby has all that the
 * last owner wrote. A commit that seems to fail may still have taken the session. */
bool holdings_take(Holdings *holdings, Database *database, Job *load)
{
    if (holdings->server == NO_SERVER || !load->session || load->names_only)
        return true;
    Error error;
    Taking taking = {0};
    bool well =
        servers_begin(database, holdings->server, &error) &&
        ownership_take(database, load->session, holdings->server,
                       latest_epoch(holdings, load->session), &load->arena, &taking, &error);
    if (well && taking.epoch) {
        hold(holdings, load->session, taking.epoch);
        load->reply.taken = true;
        well = database_commit(database, &error);
    }
    database_rollback(database);
    if (well && taking.epoch)
        return true;
    bool hopeless = !well && database_failure_is_permanent(database);
    load->reply.type = hopeless ? STORE_LOAD_FAILED : STORE_ELSEWHERE;
    load->reply.elsewhere = taking.owner;
    load->reply.problem = well ? taking.why : arena_text(&load->arena, error.message);
    return false;
}

void holdings_stamp(Holdings *holdings, Job *write)
{
    Holding *holding = name_table_get(&holdings->by_session, write->session);
    if (!holding)
        return;
    write->epoch = holding->epoch;
    if (write->type != JOB_RELEASE)
        return;
    let_go(holdings, holding);
    if (latest_epoch(holdings, write->session) == write->epoch)
        write->epoch = 0; /* another spelling still needs it */
}

void holdings_forfeit(Holdings *holdings, Job *first, const Job *end)
{
    for (Job *job = first; job != end; job = job->next)
        if (job->type != JOB_RELEASE)
            job->epoch = 0;
    while (holdings->all.count > 0)
        let_go(holdings, holdings->all.items[0]);
}

static int compare_epochs(const void *a, const void *b)
{
    int64_t first = *(const int64_t *)a;
    int64_t second = *(const int64_t *)b;
    return (first > second) - (first < second);
}

static bool includes(const Epochs *sorted, int64_t epoch)
{
    return sorted->count > 0 &&
           bsearch(&epoch, sorted->items, sorted->count, sizeof epoch, compare_epochs);
}

static bool borrow(const Holdings *holdings, Database *database, Job *job, const char *session,
                   Error *error)
{
    bool refused = false;
    if (!session || !*session || job->refusal ||
        ownership_borrow(database, session, holdings->server, &refused, error))
        return true;
    if (refused)
        job->refusal = arena_text(&job->arena, error->message);
    return refused;
}

/* The operator may change a session that no server hosts. */
static bool fence_unheld(const Holdings *holdings, Database *database, Job *job, Error *error)
{
    const Amendment *amendment = job->amendment;
    job->refusal = NULL;
    if (!amendment)
        return borrow(holdings, database, job, job->session, error);
    return borrow(holdings, database, job, amendment->session, error) &&
           (amendment->player || borrow(holdings, database, job, amendment->new_name, error));
}

bool holdings_fence(const Holdings *holdings, Database *database, Job *first, const Job *end,
                    int64_t last_job, Error *error)
{
    if (holdings->server == NO_SERVER)
        return true;
    Epochs current = {0};
    for (const Job *job = first; job != end; job = job->next)
        if (job->epoch && job->type != JOB_RELEASE)
            ARRAY_PUSH(current, job->epoch);
    bool well = servers_sign(database, holdings->server, error) &&
                ownership_check(database, &current, error);
    for (Job *job = first; well && job != end; job = job->next) {
        bool builds_on_load = job->epoch || job->type == JOB_COMMIT || job->type == JOB_CLAIM;
        if (job->type == JOB_RELEASE)
            continue;
        if (builds_on_load && !includes(&current, job->epoch))
            job->refusal = "this server no longer hosts the session";
        else if (!builds_on_load && job->number > last_job)
            well = fence_unheld(holdings, database, job, error);
    }
    ARRAY_FREE(current);
    return well;
}
