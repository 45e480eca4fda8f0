/* One request from its arrival to its answer, for the modules of this folder. */
#pragma once

#include "server/host/admin/admin.h"
#include "server/host/admin/listener.h"
#include "server/host/admin/reload.h"
#include "server/host/admin/request.h"
#include "server/host/admin/upkeep.h"
#include "server/host/admin/watch.h"
#include "server/host/metronome.h"

typedef struct Call {
    Admin *admin;
    Caller *caller;
    AdminRequest request;
    bool session_unknown, player_unknown; /* the save has nobody by the request's name */
    const char *elsewhere;                /* another server that was found to host the session */
    Ban ban;                              /* or the mute, that the request makes or lifts */
    Arena arena;
    TextBuffer answer;
} Call;

typedef ARRAY(Call *) Calls;

struct Admin {
    Host *host;
    AdminListener *listener; /* or NULL */
    uint64_t started_ms;
    size_t open_calls;

    Upkeep *upkeep;
    Reload reload;
    Watch *watch; /* or NULL */
    bool reload_wanted;
    Calls awaiting_next_reload, awaiting_this_reload;
    uint64_t drain_deadline_ms;
};

/* Starts on the call's command, which ends it now or later. */
void call_run(Call *call);

/* The two halves of that. A command that is `live_only` needs no disk if its instance is there. */
void call_respell(Call *call, bool live_only);
void call_dispatch(Call *call);

/* Sends `answer` and frees the call. */
void call_end(Call *call, AdminStatus status);

/* The same with a sentence, which is logged too. */
void call_conclude(Call *call, AdminStatus status, const char *format, ...)
    __attribute__((format(printf, 3, 4)));

/* Says that a command without a session reaches only this server of a fleet. Otherwise NULL. */
const char *call_scope(Call *call);

/* The commands that only look. */
void call_status(Call *call);
void call_sessions(Call *call);
void call_players(Call *call);
void call_bans(Call *call);
