/* Gives a command its session and player as they are saved, however the operator typed them. */
#include "server/host/access/pending.h"
#include "server/host/admin/call.h"

static void respell(Call *call, NameChoice session, Names players, FormerNames former_names)
{
    AdminRequest *request = &call->request;
    NameChoice player = request->player ? name_choose(players, request->player) : (NameChoice){0};
    if (request->player && !player.name)
        player.name = renamed_player(former_names, request->player);
    if (session.ambiguous || player.ambiguous) {
        call_conclude(call, ADMIN_FAILED, "several %ss match %s; spell it as it is saved",
                      session.ambiguous ? "session" : "player",
                      text_quote(session.ambiguous ? request->session : request->player).text);
        return;
    }
    call->session_unknown = !session.name;
    call->player_unknown = request->player && !player.name;
    if (session.name)
        request->session = arena_text(&call->arena, session.name);
    if (player.name)
        request->player = arena_text(&call->arena, player.name);
    if (request->order.player)
        request->order.player = request->player;
    call_dispatch(call);
}

static void on_found(void *context, const AccessResult *result)
{
    Call *call = context;
    call->elsewhere = arena_text(&call->arena, result->elsewhere);
    if (result->problem)
        call_conclude(call, ADMIN_FAILED, "%s", result->problem);
    else
        respell(call, result->session, result->players, result->former_names);
}

void call_respell(Call *call, bool live_only)
{
    Host *host = call->admin->host;
    const Instance *instance = name_table_get(&host->instances_by_name, call->request.session);
    /* In a fleet, one that has not loaded may turn out to be another server's. */
    bool is_here = instance && (instance->session || !host->fleet);
    if (is_here && (live_only || (instance->session && instance->roster.saved)))
        respell(call, (NameChoice){.name = instance->name}, roster_players(&instance->roster),
                roster_former_names(&instance->roster));
    else
        pending_look_up(host, call->request.session, (AccessDone){on_found, call});
}
