#include "server/host/admin/admin.h"

#include "server/host/admin/answer.h"
#include "server/host/admin/call.h"

/* Calls outlast their connections while the disk is stuck, so they have a limit of their own. */
enum { MAX_OPEN_CALLS = 256 };

void call_end(Call *call, AdminStatus status)
{
    caller_answer(call->caller, status, text_of(&call->answer));
    call->admin->open_calls--;
    ARRAY_FREE(call->answer);
    arena_free(&call->arena);
    free(call);
}

static void end_with(Call *call, bool succeeded, const char *message, const Diagnostics *faults)
{
    answer_outcome(&call->answer, call->request.json, succeeded, message, faults);
    call_end(call, succeeded ? ADMIN_SUCCEEDED : ADMIN_FAILED);
}

void call_conclude(Call *call, AdminStatus status, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    const char *message = arena_vformat(&call->arena, format, arguments);
    va_end(arguments);
    const AdminRequest *request = &call->request;
    LogSubject subject = {request->session, request->player, request->address};
    log_with(call->admin->host->services.log, LOG_INFO, subject, "admin %s%s: %s",
             admin_verb_name(request->verb), status == ADMIN_FAILED ? " failed" : "", message);
    end_with(call, status == ADMIN_SUCCEEDED, message, NULL);
}

const char *call_scope(Call *call)
{
    const Fleet *fleet = call->admin->host->fleet;
    if (!fleet || call->request.session)
        return NULL;
    const char *scope = "on this server of the fleet only";
    ServerList others = fleet_heirs(fleet);
    for (size_t i = 0; i < others.count; i++)
        scope =
            arena_format(&call->arena, "%s%s %s", scope,
                         i ? "," : "; also run `springberry admin` at", others.items[i].address);
    return scope;
}

static void on_request(void *context, Caller *caller, const char *request, size_t size)
{
    Admin *admin = context;
    Call *call = NEW(Call);
    call->admin = admin;
    call->caller = caller;
    admin->open_calls++;
    Error error;
    if (!admin_parse(request, size, &call->arena, &call->request, &error))
        end_with(call, false, error.message, NULL);
    else if (admin->open_calls > MAX_OPEN_CALLS)
        end_with(call, false, "too many commands are waiting for the disk", NULL);
    else
        call_run(call);
    access_wake_host(admin->host->services.access);
}

static void start_watching(Admin *admin, const HostOptions *options)
{
    const Access *access = admin->host->services.access;
    admin->watch = watch_start(options->world_folder, options->fingerprint, access->wake,
                               access->wake_context);
    if (admin->watch)
        log_write(options->log, LOG_INFO, "watching %s", options->world_folder);
    else
        log_write(options->log, LOG_ERROR, "--watch will not work: no thread is free");
}

Admin *admin_open(uv_loop_t *loop, Host *host, const HostOptions *options)
{
    Admin *admin = NEW(Admin);
    admin->host = host;
    admin->started_ms = monotonic_ms();
    admin->reload.folder = options->world_folder;
    if (options->watch)
        start_watching(admin, options);
    admin->upkeep = upkeep_open(loop, host, options);
    Error error;
    AdminPlace place = {options->database, options->admin_socket};
    admin->listener = admin_listener_open(loop, place, on_request, admin, &error);
    if (!admin->listener)
        log_write(options->log, LOG_WARNING, "'springberry admin' will not work: %s",
                  error.message);
    return admin;
}

void admin_reload(Admin *admin)
{
    admin->reload_wanted = admin->reload.folder != NULL;
    access_wake_host(admin->host->services.access);
}

/* A renewal's script learns only from the status that the old certificate is running out. */
static void answer_reload(Call *call, const Reload *reload)
{
    bool stale = reload->kept_old_certificate;
    const char *message = reload->succeeded
                              ? arena_format(&call->arena, "reloaded '%s'; sessions moved: %zu",
                                             reload->current->name, reload->sessions_moved)
                              : "the world has errors, so the old one stays in force";
    if (stale)
        message = arena_format(&call->arena, "the certificate was not renewed; %s", message);
    end_with(call, reload->succeeded && !stale, message, &reload->faults);
}

/* Whoever asks during a reload waits for another, as their edit may have come too late for it. */
static void continue_reloading(Admin *admin)
{
    if (watch_take_change(admin->watch))
        admin->reload_wanted = true;
    if (admin->reload_wanted && admin->reload.phase == RELOAD_IDLE) {
        admin->reload_wanted = false;
        admin->awaiting_this_reload = admin->awaiting_next_reload;
        admin->awaiting_next_reload = (Calls){0};
        reload_begin(&admin->reload, admin->host);
    }
    if (!reload_continue(&admin->reload, admin->host))
        return;
    ARRAY_EACH (Call *, call, admin->awaiting_this_reload)
        answer_reload(*call, &admin->reload);
    ARRAY_FREE(admin->awaiting_this_reload);
}

void admin_tick(Admin *admin, uint64_t now_ms)
{
    Host *host = admin->host;
    upkeep_tick(admin->upkeep);
    if (host->state != HOST_SERVING)
        return;
    continue_reloading(admin);
    if (host->fleet && fleet_can_hand_over(host->fleet)) {
        log_write(host->services.log, LOG_INFO, "shutting down: the fleet takes over");
        host_stop(host, now_ms);
    } else if (host->draining &&
               (host->instances.count == 0 || now_ms >= admin->drain_deadline_ms)) {
        log_write(host->services.log, LOG_INFO, "shutting down: %s",
                  host->instances.count == 0 ? "everyone has left" : "the drain's time is up");
        host_stop(host, now_ms);
    }
}

bool admin_is_busy(const Admin *admin)
{
    return admin->open_calls > 0 || admin->host->draining || admin->reload_wanted ||
           admin->reload.phase != RELOAD_IDLE || upkeep_is_busy(admin->upkeep);
}

static void abandon(Calls *calls)
{
    ARRAY_EACH (Call *, call, *calls)
        end_with(*call, false, SHUTDOWN_TEXT, NULL);
    ARRAY_FREE(*calls);
}

void admin_withdraw(Admin *admin)
{
    watch_stop(admin->watch);
    admin->watch = NULL;
    admin_listener_withdraw(admin->listener);
    upkeep_withdraw(admin->upkeep);
    abandon(&admin->awaiting_this_reload);
    abandon(&admin->awaiting_next_reload);
}

void admin_close(Admin *admin)
{
    admin_listener_close(admin->listener);
    upkeep_close(admin->upkeep);
    reload_free(&admin->reload);
    free(admin);
}
