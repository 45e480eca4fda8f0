/* The commands that change something, and the table of all. */
#include <time.h>

#include "server/host/access/operations.h"
#include "server/host/admin/call.h"

static const char *describe_slot(Arena *arena, const Order *order)
{
    return order->flag.name ? order->flag.name : arena_format(arena, "%d", order->flag.slot);
}

static const char *describe_order(Arena *arena, const Order *order)
{
    if (order->type == ORDER_SET_VARIABLE)
        return arena_format(arena, "variable %s is %d", describe_slot(arena, order),
                            order->flag.value);
    if (order->type == ORDER_SET_FLAG)
        return arena_format(arena, "flag %s is %s", describe_slot(arena, order),
                            order->flag.on ? "on" : "off");
    if (order->type == ORDER_GIVE_MONEY)
        return arena_format(arena, "the party's money changed by %d", order->money);
    if (order->type == ORDER_GIVE_ITEM)
        return arena_format(arena, "gave %s %d %s", text_quote(order->player).text,
                            order->item.count, order->item.id);
    return arena_format(arena, "moved %s to %s", text_quote(order->player).text,
                        order->teleport.map);
}

static const char *spell_range(Arena *arena, const char *typed)
{
    Network network;
    return network_parse_households(typed, &network)
               ? arena_text(arena, network_text(&network).text)
               : typed;
}

/* What a request that succeeded has done. */
static const char *describe(Call *call)
{
    Arena *arena = &call->arena;
    const AdminRequest *request = &call->request;
    Quoted whom = text_quote(request->address  ? spell_range(arena, request->address)
                             : request->player ? request->player
                                               : "");
    switch (request->verb) {
    case ADMIN_KICK:
        return arena_format(arena, "kicked %s", whom.text);
    case ADMIN_BAN:
    case ADMIN_MUTE:
        return arena_format(arena, "%s %s%s%s", ban_participle(&call->ban), whom.text,
                            ban_term(&call->ban).text,
                            call->player_unknown ? ", but nobody has played under that name" : "");
    case ADMIN_UNBAN:
        return arena_format(arena, "lifted the ban on %s", whom.text);
    case ADMIN_UNMUTE:
        return arena_format(arena, "lifted the mute on %s", whom.text);
    case ADMIN_RESET:
        return arena_format(arena, "whoever joins next as %s gets the name", whom.text);
    case ADMIN_PASSWORD:
        return *request->password ? "the password is set" : "the password is removed";
    case ADMIN_CREATE:
        return "created";
    case ADMIN_CLOSE:
        return "saved and closed";
    default:
        return describe_order(arena, &request->order);
    }
}

static void on_done(void *context, const char *problem)
{
    Call *call = context;
    AdminStatus status = problem ? ADMIN_FAILED : ADMIN_SUCCEEDED;
    const char *message = problem ? problem : describe(call);
    if (call->request.session)
        call_conclude(call, status, "session %s: %s", text_quote(call->request.session).text,
                      message);
    else
        call_conclude(call, status, "%s", message);
}

static void on_access_done(void *context, const AccessResult *result)
{
    on_done(context, result->problem);
}

static Ban ban_of(const AdminRequest *request)
{
    return (Ban){request->session,
                 request->player,
                 request->address,
                 request->text,
                 .until = request->duration ? time(NULL) + request->duration : 0,
                 .mute = request->verb == ADMIN_MUTE || request->verb == ADMIN_UNMUTE};
}

static bool lifts(const AdminRequest *request)
{
    return request->verb == ADMIN_UNBAN || request->verb == ADMIN_UNMUTE;
}

static void change_access(Call *call)
{
    Host *host = call->admin->host;
    const AdminRequest *request = &call->request;
    AccessDone done = {on_access_done, call};
    call->ban = ban_of(request);
    if (request->verb == ADMIN_KICK)
        access_kick(host, request->session, request->player, request->text, done);
    else if (request->verb == ADMIN_BAN || request->verb == ADMIN_MUTE)
        access_ban(host, &call->ban, done);
    else if (lifts(request))
        access_unban(host, &call->ban, done);
    else if (request->verb == ADMIN_RESET)
        access_reset_login(host, request->session, request->player, done);
    else if (request->verb == ADMIN_PASSWORD)
        access_set_session_password(host, request->session, request->password, done);
    else
        access_create_session(host, request->session, request->password, done);
}

/* The instance of the session that the call names. If there is none, the call has ended. */
static Instance *live_instance(Call *call)
{
    Instance *instance =
        name_table_get(&call->admin->host->instances_by_name, call->request.session);
    if (!instance)
        on_done(call, "nobody is playing it");
    return instance;
}

static void say(Call *call)
{
    const Host *host = call->admin->host;
    const AdminRequest *request = &call->request;
    if (request->session && !live_instance(call))
        return;
    int told = 0;
    for (size_t i = 0; i < host->instances.count; i++)
        if (!request->session || text_equal(request->session, host->instances.items[i]->name))
            told += instance_notify(host->instances.items[i], "operator", request->text);
    const char *scope = call_scope(call);
    call_conclude(call, ADMIN_SUCCEEDED, "told %d player%s%s: %s", told, told == 1 ? "" : "s",
                  scope ? arena_format(&call->arena, " (%s)", scope) : "", request->text);
}

static void give_order(Call *call)
{
    order_queue_add(host_instance(call->admin->host, call->request.session), &call->request.order,
                    on_done, call);
}

static void close_session(Call *call)
{
    Instance *instance = live_instance(call);
    if (!instance)
        return;
    instance_stop(instance, REASON_KICKED, "the operator has closed this session");
    order_queue_await_save(instance, on_done, call);
}

static void on_amended(void *context, bool succeeded, const char *message)
{
    Call *call = context;
    call_conclude(call, succeeded ? ADMIN_SUCCEEDED : ADMIN_FAILED, "session %s: %s",
                  text_quote(call->request.session).text, message);
}

static void amend(Call *call)
{
    const AdminRequest *request = &call->request;
    AmendmentType type = request->verb == ADMIN_DELETE   ? AMEND_DELETE
                         : request->verb == ADMIN_RENAME ? AMEND_RENAME
                                                         : AMEND_ROLL_BACK;
    Amendment amendment = {type, request->session, request->player, request->new_name,
                           .backup = request->backup};
    upkeep_amend(call->admin->upkeep, &amendment, on_amended, call);
}

static void reload(Call *call)
{
    if (!call->admin->reload.folder) {
        on_done(call, "this server's world was not read from a folder");
        return;
    }
    ARRAY_PUSH(call->admin->awaiting_next_reload, call);
    admin_reload(call->admin);
}

static void drain(Call *call)
{
    Admin *admin = call->admin;
    int32_t seconds = call->request.timeout;
    admin->host->draining = true;
    admin->drain_deadline_ms = seconds < 0 ? UINT64_MAX : monotonic_ms() + (uint64_t)seconds * 1000;
    call_conclude(call, ADMIN_SUCCEEDED, "draining: the server stops once %sit is empty%s",
                  admin->host->fleet ? "it has handed its sessions to another of the fleet, or "
                                     : "",
                  seconds < 0 ? "" : arena_format(&call->arena, ", or in %d s", seconds));
}

static const struct {
    void (*run)(Call *call);
    bool while_stopping;
    bool live_only;     /* it concerns only those who are playing */
    bool needs_session; /* it would not notice that there is none */
    bool writes;        /* it would wait for as long as saving fails */
    bool takes_long;    /* like one that writes, it is waited for however long that is */
    bool respells;      /* it finds the saved names by itself */
} COMMANDS[ADMIN_VERB_COUNT] = {
    [ADMIN_STATUS] = {call_status, .while_stopping = true},
    [ADMIN_SESSIONS] = {call_sessions, .while_stopping = true},
    [ADMIN_PLAYERS] = {call_players, true, .live_only = true, .needs_session = true},
    [ADMIN_SAY] = {say, .live_only = true},
    [ADMIN_KICK] = {change_access, .live_only = true, .needs_session = true},
    [ADMIN_BAN] = {change_access, .needs_session = true, .writes = true},
    [ADMIN_UNBAN] = {change_access, .writes = true},
    [ADMIN_BANS] = {.run = call_bans},
    [ADMIN_MUTE] = {change_access, .needs_session = true, .writes = true},
    [ADMIN_UNMUTE] = {change_access, .writes = true},
    [ADMIN_MUTES] = {.run = call_bans},
    [ADMIN_RESET] = {change_access, .writes = true},
    [ADMIN_PASSWORD] = {change_access, .writes = true},
    [ADMIN_CREATE] = {change_access, .writes = true},
    [ADMIN_SET_FLAG] = {give_order, .writes = true},
    [ADMIN_SET_VARIABLE] = {give_order, .writes = true},
    [ADMIN_GIVE] = {give_order, .writes = true},
    [ADMIN_TELEPORT] = {give_order, .writes = true},
    [ADMIN_CLOSE] = {close_session, .live_only = true, .takes_long = true},
    [ADMIN_DELETE] = {amend, .respells = true, .writes = true},
    [ADMIN_RENAME] = {amend, .respells = true, .writes = true},
    [ADMIN_ROLLBACK] = {amend, .respells = true, .writes = true},
    [ADMIN_RELOAD] = {reload, .takes_long = true},
    [ADMIN_DRAIN] = {.run = drain},
};

/* Why the call cannot run now, or NULL. */
static const char *obstacle(Call *call)
{
    const Host *host = call->admin->host;
    if (host->state != HOST_SERVING && !COMMANDS[call->request.verb].while_stopping)
        return SHUTDOWN_TEXT;
    if (host->services.storage_failing && COMMANDS[call->request.verb].writes)
        return arena_format(&call->arena, "nothing was changed, since saving fails: %s",
                            host->services.storage_problem.message);
    return NULL;
}

void call_dispatch(Call *call)
{
    AdminVerb verb = call->request.verb;
    const char *problem = obstacle(call);
    if (problem)
        on_done(call, problem);
    else if (call->elsewhere && COMMANDS[verb].live_only)
        on_done(call, arena_format(&call->arena,
                                   "the server at %s is hosting it; run `springberry admin` there",
                                   call->elsewhere));
    else if (call->session_unknown && COMMANDS[verb].needs_session)
        on_done(call, "there is no session of that name");
    else
        COMMANDS[verb].run(call);
}

/* A ban can always be lifted as `bans` lists it, whatever has become of its names. */
static bool lifts_listed_ban(const Call *call)
{
    Ban ban = ban_of(&call->request);
    return lifts(&call->request) && bans_hold(&call->admin->host->services.access->bans, &ban);
}

void call_run(Call *call)
{
    bool waits = COMMANDS[call->request.verb].writes || COMMANDS[call->request.verb].takes_long;
    if (waits && !caller_keep_waiting(call->caller)) {
        on_done(call, arena_format(&call->arena,
                                   "nothing was changed, since %d commands are waiting already",
                                   MAX_ADMIN_WAITING));
        return;
    }
    bool respells = COMMANDS[call->request.verb].respells;
    if (call->request.session && !respells && !obstacle(call) && !lifts_listed_ban(call))
        call_respell(call, COMMANDS[call->request.verb].live_only);
    else
        call_dispatch(call);
}
