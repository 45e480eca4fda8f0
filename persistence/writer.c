#include "persistence/writer.h"

#include "base/text.h"
#include "persistence/sql.h"

enum { MAX_JOBS_PER_TRANSACTION = 1024 };

/* A session's first impossible write. Those after it build on it, so they are rejected too. */
typedef struct Rejection {
    char *session;
    int64_t number;
    Error problem;
} Rejection;

typedef enum Outcome { WRITTEN, ONE_REJECTED, FAILED } Outcome;

static bool in_file(const Writer *writer)
{
    return sql_dialect(writer->database) == DIALECT_SQLITE;
}

bool writer_check(Writer *writer, Error *error)
{
    return !in_file(writer) || rescue_unless_in_place(&writer->rescue, &writer->identity, error);
}

bool writer_probe(Writer *writer, Error *error)
{
    return in_file(writer) ? writer_check(writer, error)
                           : sql_query(writer->database, "SELECT 1", NULL, error);
}

bool writer_open(Writer *writer, const StoreOptions *options, Error *error)
{
    DatabaseOptions wanted = {.path = options->path, .access = DATABASE_OWN, .vfs = options->vfs};
    *writer = (Writer){.database = database_open(&wanted, error), .rescue.log = options->log};
    writer->log = options->log;
    writer->holdings.server = options->server;
    if (writer->database &&
        (!in_file(writer) || identity_take(&writer->identity, writer->database, error)) &&
        marks_open(&writer->marks, writer->database, error) &&
        sessions_count(writer->database, &writer->first_session_count, error) &&
        bans_read(writer->database, NULL, &writer->arena, &writer->first_bans, error)) {
        writer->last_number = writer->marks.confirmed.last_job;
        if (in_file(writer)) {
            rescue_warn_at_start(writer->database, options->log);
            checkpoints_start(&writer->checkpoints, writer->database, options->log);
        }
        return true;
    }
    identity_free(&writer->identity);
    arena_free(&writer->arena);
    database_close(writer->database);
    return false;
}

static void forget_rejection(Writer *writer, const char *session)
{
    Rejection *rejection = name_table_get(&writer->rejections, session);
    if (!rejection)
        return;
    name_table_remove(&writer->rejections, session);
    size_t index = 0;
    while (writer->all_rejections.items[index] != rejection)
        index++;
    ARRAY_REMOVE(writer->all_rejections, index);
    free(rejection->session);
    free(rejection);
}

void writer_close(Writer *writer)
{
    while (writer->all_rejections.count > 0)
        forget_rejection(writer, writer->all_rejections.items[0]->session);
    ARRAY_FREE(writer->all_rejections);
    name_table_free(&writer->rejections);
    arena_free(&writer->arena);
    absences_free(&writer->absences);
    holdings_free(&writer->holdings);
    rescue_free(&writer->rescue);
    identity_free(&writer->identity);
    database_close(writer->database);
}

static void reject(Writer *writer, const Job *job, const Error *problem)
{
    forget_rejection(writer, job->session);
    Rejection *rejection = NEW(Rejection);
    *rejection = (Rejection){memory_copy_text(job->session), job->number, *problem};
    name_table_put(&writer->rejections, rejection->session, rejection);
    ARRAY_PUSH(writer->all_rejections, rejection);
}

static const Rejection *rejection_of(const Writer *writer, const Job *job)
{
    const Rejection *rejection = name_table_get(&writer->rejections, job->session);
    return rejection && job->number >= rejection->number && job->type != JOB_RELEASE ? rejection
                                                                                     : NULL;
}

static bool load_session(Writer *writer, Job *job, Error *error)
{
    Database *database = writer->database;
    StoreReply *reply = &job->reply;
    if (!spellings_find_session(database, job->session, &job->arena, &reply->spelling, error))
        return false;
    const char *saved = reply->spelling.name;
    if (saved && !spellings_list_players(database, saved, &job->arena, &reply->players, error))
        return false;
    int64_t self = writer->holdings.server;
    if (job->names_only && self != NO_SERVER &&
        !ownership_find(database, job->session, self, &job->arena, &reply->elsewhere.address,
                        error))
        return false;
    if (job->names_only || (saved && !text_equal(saved, job->session)))
        return !saved ||
               sessions_read_former_names(database, saved, &job->arena, &reply->session, error);
    if (!sessions_read(database, job->session, &job->arena, &reply->session, error))
        return false;
    absences_note(&writer->absences, job->session, !job->reply.session.exists);
    forget_rejection(writer, job->session);
    return true;
}

static void load(Writer *writer, Job *job)
{
    if (!holdings_take(&writer->holdings, writer->database, job))
        return;
    Error error;
    if (database_begin_read(writer->database, &error) &&
        bans_read(writer->database, job->session, &job->arena, &job->reply.bans, &error) &&
        (!job->session || load_session(writer, job, &error))) {
        job->reply.type = STORE_LOADED;
    } else {
        job->reply.type = STORE_LOAD_FAILED;
        job->reply.session = (SavedSession){0};
        job->reply.problem = arena_text(&job->arena, error.message);
    }
    database_rollback(writer->database);
}

/* Only the save's own failures fail the job. Any other is its answer. */
static bool write_amendment(Database *database, Job *job, Error *error)
{
    if (!sql_script(database, "SAVEPOINT amendment", error))
        return false;
    database->failure = SQL_NO_FAILURE;
    job->reply.problem = NULL;
    if (amendment_write(database, job->amendment, job->time, error))
        return true;
    job->reply.problem = arena_text(&job->arena, error->message);
    return database->failure == SQL_NO_FAILURE &&
           sql_script(database, "ROLLBACK TO amendment", error);
}

static bool write_job(Database *database, Job *job, Error *error)
{
    if (job->type == JOB_AMEND)
        return write_amendment(database, job, error);
    if (job->type == JOB_RELEASE)
        return !job->epoch || ownership_release(database, job->epoch, error);
    if (job->type == JOB_LABEL)
        return slot_labels_write(database, job->labels, error);
    if (job->type == JOB_ACCESS)
        return access_change_write(database, &job->access, job->time, &job->reply.applied, error);
    if (job->session_id)
        return sessions_write_batch_by_id(database, job->session_id, job->batch, job->time, error);
    return job->type == JOB_CLAIM
               ? sessions_write_login(database, job->session, &job->login, job->time, error)
               : sessions_write_batch(database, job->session, job->batch, job->time, error);
}

/* A session that was new when it was loaded may have been imported since. What the server has
 * built on nothing must then not be mixed into it. Jobs up to `last_job` are in the file already.
 */
static bool reject_overtaken(Writer *writer, Job *first, const Job *end, int64_t last_job,
                             Error *error)
{
    for (Job *job = first; job != end; job = job->next) {
        if (!job->session || !absences_hold(&writer->absences, job->session) || job->refusal ||
            job->type == JOB_RELEASE || rejection_of(writer, job))
            continue;
        NameChoice found = {0};
        if (job->number <= last_job)
            absences_note(&writer->absences, job->session, false);
        else if (!spellings_find_session(writer->database, job->session, &job->arena, &found,
                                         error))
            return false;
        if (found.name) {
            error_set(error, "it was imported while being opened; joining again loads the import");
            reject(writer, job, error);
        }
    }
    return true;
}

/* One question for the whole group, where each job would cost a round trip to PostgreSQL. */
static bool find_session_ids(Database *database, Job *first, const Job *end, Error *error)
{
    Statement *select =
        sql_prepare(database,
                    "SELECT (SELECT id FROM saved_session WHERE name = wanted)"
                    " FROM json_array_elements_text(:names) WITH ORDINALITY AS job (wanted, place)"
                    " ORDER BY place",
                    error);
    if (!select)
        return false;
    TextBuffer names = {0};
    for (const Job *job = first; job != end; job = job->next) {
        text_append(&names, job == first ? "[" : ",");
        text_append_json(&names, job->type == JOB_COMMIT ? job->session : NO_SESSION);
    }
    text_append(&names, "]");
    sql_bind_text(select, ":names", text_of(&names));
    for (Job *job = first; job != end && sql_next(select); job = job->next)
        job->session_id = job->type == JOB_COMMIT ? sql_integer(select, 0) : 0;
    ARRAY_FREE(names);
    return sql_end(database, select, error);
}

/* Sessions in memory may build on the commits that are gone, so each must be loaded again. */
static void start_over(Writer *writer, Job *first, const Job *end)
{
    holdings_forfeit(&writer->holdings, first, end);
    if (writer->log)
        log_write(writer->log, LOG_ERROR,
                  "%s: it has lost commits that it had confirmed, as after a restore or the "
                  "promotion of a standby that was behind; sessions go back to what it has",
                  writer->database->path);
}

static bool begin(Writer *writer, Job *first, const Job *end, int64_t *last_job, Error *error)
{
    Database *database = writer->database;
    bool went_back = false;
    database->failure = SQL_NO_FAILURE;
    if (!database_begin_write(database, error) ||
        !marks_read(&writer->marks, database, last_job, &went_back, error))
        return false;
    if (went_back)
        start_over(writer, first, end);
    return holdings_fence(&writer->holdings, database, first, end, *last_job, error) &&
           reject_overtaken(writer, first, end, *last_job, error) &&
           (in_file(writer) || find_session_ids(database, first, end, error));
}

/* The failure of a statement may come to light only during a later job. To learn which job is to
 * blame, `one_by_one` waits for each. */
static Outcome try_transaction(Writer *writer, Job *first, const Job *end, bool one_by_one,
                               Error *error)
{
    Database *database = writer->database;
    int64_t last_job = 0;
    if (!begin(writer, first, end, &last_job, error))
        return FAILED;
    for (Job *job = first; job != end; job = job->next) {
        if (job->number <= last_job || job->refusal || rejection_of(writer, job))
            continue;
        if (!write_job(database, job, error) || (one_by_one && !sql_settle(database, error))) {
            if (!one_by_one || !database_failure_is_permanent(database))
                return FAILED;
            reject(writer, job, error);
            return ONE_REJECTED;
        }
        last_job = job->number;
    }
    if (!spellings_index(database, error))
        return FAILED;
    return marks_commit(&writer->marks, database, last_job, error) ? WRITTEN : FAILED;
}

static bool write_all_possible(Writer *writer, Job *first, const Job *end, Error *error)
{
    for (bool one_by_one = in_file(writer);; one_by_one = true) {
        Outcome outcome = try_transaction(writer, first, end, one_by_one, error);
        bool blames_a_job = !one_by_one && database_failure_is_permanent(writer->database);
        database_rollback(writer->database);
        if (outcome == WRITTEN || (outcome == FAILED && !blames_a_job))
            return outcome == WRITTEN;
    }
}

/* An amendment may bring a name into the file, which reject_overtaken must see before the next
 * write. So it ends its transaction. */
static bool ends_run(const Job *job)
{
    return job->type == JOB_AMEND;
}

static const char *session_written(const Job *job)
{
    const Amendment *amendment = job->amendment;
    if (!amendment || job->reply.problem)
        return job->session;
    return amendment->new_name && !amendment->player ? amendment->new_name : amendment->session;
}

static void answer_write(Writer *writer, Job *job)
{
    const Rejection *rejection = rejection_of(writer, job);
    job->reply.type = job->refusal ? STORE_LOST : rejection ? STORE_REJECTED : STORE_COMMITTED;
    if (job->refusal)
        job->reply.problem = job->refusal;
    else if (rejection)
        job->reply.problem = arena_text(&job->arena, rejection->problem.message);
    else if (job->session)
        absences_note(&writer->absences, session_written(job), false);
}

static size_t write_run(Writer *writer, Job *first, Error *error)
{
    size_t count = 0;
    Job *end = first;
    for (bool full = false; end && end->type != JOB_LOAD && !full; end = end->next) {
        if (end->number == 0) {
            end->number = ++writer->last_number;
            holdings_stamp(&writer->holdings, end);
        }
        full = ++count == MAX_JOBS_PER_TRANSACTION || ends_run(end);
    }

    /* Checking before keeps writes out of files that are no longer ours, and checking after keeps
     * anyone from being told of a commit that went there. */
    if (!writer_check(writer, error) || !write_all_possible(writer, first, end, error) ||
        !writer_check(writer, error))
        return 0;

    for (Job *job = first; job != end; job = job->next)
        answer_write(writer, job);
    forget_rejection(writer, NO_SESSION);
    return count;
}

size_t writer_work(Writer *writer, Job *first, Error *error)
{
    if (first->type != JOB_LOAD)
        return write_run(writer, first, error);
    load(writer, first);
    return 1;
}
