#include "server/host/admin/upkeep.h"

#include <stdatomic.h>
#include <time.h>

#include "server/export/export.h"
#include "server/host/access/pending.h"
#include "server/host/state.h"

enum { SURVEY_INTERVAL_MS = 60 * 60 * 1000, SECONDS_PER_DAY = 24 * 60 * 60 };

typedef enum UpkeepPhase {
    UPKEEP_IDLE,
    UPKEEP_SURVEYING, /* for idle sessions */
    UPKEEP_CHECKING,  /* first, so that a mistyped command sends nobody away */
    UPKEEP_CLOSING,
    UPKEEP_EXPORTING,
    UPKEEP_STORING,
} UpkeepPhase;

typedef struct AmendJob {
    Amendment amendment;
    UpkeepDone *done;
    void *context;
} AmendJob;

struct Upkeep {
    Host *host;
    ExportPlace place;
    ARRAY(AmendJob) waiting;

    int expire_days;
    uv_timer_t timer;
    bool survey_due;
    int64_t idle_since;
    Names idle; /* those that are left of the last survey */
    Arena idle_arena;

    UpkeepPhase phase;
    AmendJob job;
    const char *export;
    Arena arena; /* holds that, and the job's names as they are saved */

    uv_thread_t reader;
    bool reading; /* while it is set, the reader owns the job and the survey */
    atomic_bool has_read;
    bool read_well;
    Error error;
};

static bool read_for_phase(Upkeep *upkeep, Database *save)
{
    Amendment *amendment = &upkeep->job.amendment;
    Error *error = &upkeep->error;
    if (upkeep->phase == UPKEEP_SURVEYING)
        return sessions_list_idle(save, upkeep->idle_since, &upkeep->idle_arena, &upkeep->idle,
                                  error);
    if (upkeep->phase == UPKEEP_CHECKING)
        return export_check_place(upkeep->place, amendment, error) &&
               amendment_open(amendment, error) &&
               amendment_respell(save, amendment, &upkeep->arena, error) &&
               amendment_check(save, amendment, error);
    return amendment_check(save, amendment, error) &&
           amendment_note_export(save, amendment, error) &&
           export_keep(save, upkeep->place, amendment, &upkeep->arena, &upkeep->export, error);
}

static void run_reader(void *context)
{
    Upkeep *upkeep = context;
    /* Of a URL's hosts, a mere reader might reach a standby that is behind. */
    const char *path = upkeep->place.save_path;
    DatabaseAccess access = database_is_url(path) ? DATABASE_SHARE : DATABASE_READ;
    Database *save = database_open(&(DatabaseOptions){path, .access = access}, &upkeep->error);
    upkeep->read_well =
        save && database_begin_read(save, &upkeep->error) && read_for_phase(upkeep, save);
    database_close(save);
    upkeep->has_read = true;
}

static void begin_reading(Upkeep *upkeep, UpkeepPhase phase)
{
    upkeep->phase = phase;
    upkeep->has_read = false;
    upkeep->reading = uv_thread_create(&upkeep->reader, run_reader, upkeep) == 0;
    if (!upkeep->reading)
        upkeep->read_well = error_set(&upkeep->error, "no thread is free to read the save");
}

static void end_reading(Upkeep *upkeep)
{
    if (upkeep->reading)
        uv_thread_join(&upkeep->reader);
    upkeep->reading = false;
}

/* A session's new name is held too, or a newcomer could be creating a session of that name. */
static void hold_sessions(Upkeep *upkeep)
{
    static const char *const FAREWELLS[] = {
        [AMEND_DELETE] = "the operator is deleting this session, or one of its players",
        [AMEND_RENAME] = "the operator is changing a name in this session; join again",
        [AMEND_ROLL_BACK] = "the operator is rolling this session back; join again",
    };
    const Amendment *amendment = &upkeep->job.amendment;
    const char *names[] = {amendment->session, amendment->player ? NULL : amendment->new_name};
    for (size_t i = 0; i < COUNT_OF(names) && names[i]; i++) {
        Instance *instance = host_instance(upkeep->host, names[i]);
        instance->held = true;
        instance_stop(instance, REASON_KICKED,
                      amendment->idle_since ? "this session has expired"
                                            : FAREWELLS[amendment->type]);
    }
    upkeep->phase = UPKEEP_CLOSING;
}

static bool held_sessions_are_saved(const Host *host)
{
    ARRAY_EACH (Instance *const, instance, host->instances)
        if ((*instance)->held && instance_awaits_store(*instance))
            return false;
    return true;
}

static void finish(Upkeep *upkeep, const char *problem)
{
    AmendJob *job = &upkeep->job;
    ARRAY_EACH (Instance *, instance, upkeep->host->instances)
        (*instance)->held = false;
    amendment_close(&job->amendment);
    job->done(job->context, !problem,
              problem ? problem
                      : amendment_describe(&job->amendment, upkeep->export, &upkeep->arena));
    upkeep->export = NULL;
    arena_free(&upkeep->arena);
    upkeep->phase = UPKEEP_IDLE;
}

static void on_bans_read(void *context, const AccessResult *result)
{
    (void)result;
    finish(context, NULL);
}

static void on_stored(void *context, const AccessResult *result)
{
    Upkeep *upkeep = context;
    const Amendment *amendment = &upkeep->job.amendment;
    Access *access = upkeep->host->services.access;
    if (result->problem) {
        finish(upkeep, result->problem);
        return;
    }
    if (amendment->type == AMEND_DELETE && !amendment->player && access->session_count > 0)
        access->session_count--;
    else if (amendment->type == AMEND_ROLL_BACK && !upkeep->export)
        access->session_count++;
    /* Bans go with their session and follow their names. */
    pending_list_bans(upkeep->host, (AccessDone){on_bans_read, upkeep});
}

static void on_expired(void *context, bool succeeded, const char *message)
{
    Upkeep *upkeep = context;
    log_about(upkeep->host->services.log, succeeded ? LOG_INFO : LOG_WARNING,
              (LogSubject){.session = upkeep->job.amendment.session}, "idle for %d days, %s: %s",
              upkeep->expire_days, succeeded ? "and expired" : "but did not expire", message);
}

static void begin_survey(Upkeep *upkeep)
{
    upkeep->survey_due = false;
    upkeep->idle_since = time(NULL) - (int64_t)upkeep->expire_days * SECONDS_PER_DAY;
    arena_free(&upkeep->idle_arena);
    begin_reading(upkeep, UPKEEP_SURVEYING);
}

/* The operator does not wait behind a long list of idle sessions. */
static void begin_next(Upkeep *upkeep)
{
    if (upkeep->waiting.count > 0) {
        upkeep->job = upkeep->waiting.items[0];
        ARRAY_REMOVE(upkeep->waiting, 0);
        begin_reading(upkeep, UPKEEP_CHECKING);
    } else if (upkeep->idle.count > 0) {
        Amendment expiry = {AMEND_DELETE, upkeep->idle.items[--upkeep->idle.count],
                            .idle_since = upkeep->idle_since};
        upkeep->job = (AmendJob){expiry, on_expired, upkeep};
        /* Someone may be playing it without having saved anything yet. */
        if (!name_table_get(&upkeep->host->instances_by_name, expiry.session))
            hold_sessions(upkeep);
    } else if (upkeep->survey_due) {
        begin_survey(upkeep);
    }
}

static void end_survey(Upkeep *upkeep)
{
    if (!upkeep->read_well) {
        upkeep->idle.count = 0;
        log_write(upkeep->host->services.log, LOG_WARNING, "cannot look for idle sessions: %s",
                  upkeep->error.message);
    }
    upkeep->phase = UPKEEP_IDLE;
}

static void advance(Upkeep *upkeep)
{
    if (upkeep->phase == UPKEEP_IDLE) {
        begin_next(upkeep);
    } else if (upkeep->phase == UPKEEP_SURVEYING) {
        end_survey(upkeep);
    } else if (upkeep->phase == UPKEEP_CLOSING) {
        if (held_sessions_are_saved(upkeep->host))
            begin_reading(upkeep, UPKEEP_EXPORTING);
    } else if (!upkeep->read_well) {
        finish(upkeep, upkeep->error.message);
    } else if (upkeep->phase == UPKEEP_CHECKING) {
        hold_sessions(upkeep);
    } else {
        upkeep->phase = UPKEEP_STORING;
        pending_amend(upkeep->host, &upkeep->job.amendment, (AccessDone){on_stored, upkeep});
    }
}

void upkeep_tick(Upkeep *upkeep)
{
    if (upkeep->phase == UPKEEP_STORING || (upkeep->reading && !upkeep->has_read))
        return;
    end_reading(upkeep);
    if (upkeep->host->state == HOST_SERVING)
        advance(upkeep);
    else
        upkeep_withdraw(upkeep);
}

bool upkeep_is_busy(const Upkeep *upkeep)
{
    return upkeep->phase != UPKEEP_IDLE || upkeep->waiting.count > 0 || upkeep->idle.count > 0 ||
           upkeep->survey_due;
}

void upkeep_amend(Upkeep *upkeep, const Amendment *amendment, UpkeepDone *done, void *context)
{
    ARRAY_PUSH(upkeep->waiting, (AmendJob){*amendment, done, context});
}

static void on_survey_due(uv_timer_t *timer)
{
    Upkeep *upkeep = timer->data;
    upkeep->survey_due = true;
    access_wake_host(upkeep->host->services.access);
}

Upkeep *upkeep_open(uv_loop_t *loop, Host *host, const HostOptions *options)
{
    Upkeep *upkeep = NEW(Upkeep);
    upkeep->host = host;
    upkeep->place = (ExportPlace){options->database, options->export_folder};
    upkeep->expire_days = options->expire_days;
    uv_timer_init(loop, &upkeep->timer);
    upkeep->timer.data = upkeep;
    if (upkeep->expire_days > 0)
        uv_timer_start(&upkeep->timer, on_survey_due, 0, SURVEY_INTERVAL_MS);
    return upkeep;
}

void upkeep_withdraw(Upkeep *upkeep)
{
    end_reading(upkeep);
    if (upkeep->phase == UPKEEP_SURVEYING)
        upkeep->phase = UPKEEP_IDLE;
    if (upkeep->phase != UPKEEP_IDLE && upkeep->phase != UPKEEP_STORING)
        finish(upkeep, SHUTDOWN_TEXT);
    ARRAY_EACH (const AmendJob, job, upkeep->waiting)
        job->done(job->context, false, SHUTDOWN_TEXT);
    ARRAY_FREE(upkeep->waiting);
}

static void free_upkeep(uv_handle_t *timer)
{
    Upkeep *upkeep = timer->data;
    arena_free(&upkeep->idle_arena);
    free(upkeep);
}

void upkeep_close(Upkeep *upkeep)
{
    uv_close((uv_handle_t *)&upkeep->timer, free_upkeep);
}
