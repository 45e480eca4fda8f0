/* One session as the server hosts it, with its players, its rules and its commit gate.
 *
 * An instance loads its session when someone waits to join. It must stay until
 * instance_is_finished, since the store's replies name it; whoever joins before then simply finds
 * it still there. */
#pragma once

#include "base/name_table.h"
#include "server/host/access/credentials.h"
#include "server/host/blueprints.h"
#include "server/host/downloads.h"
#include "server/host/gate.h"
#include "server/host/order_queue.h"
#include "server/host/recording/recorder.h"
#include "server/host/roster.h"
#include "server/net/transport.h"

/* A player with more requests than this waiting for a step is flooding. It is above the
 * transport's burst, so only a pause lets them pile up so far. */
enum { MAX_QUEUED_REQUESTS = 1024 };

#define SHUTDOWN_TEXT "the server is shutting down"

/* What all the instances of a server share. */
typedef struct InstanceServices {
    const World *world;
    Blueprints *blueprints; /* of that world */
    Store *store;
    bool lease_lapsed; /* another server may have any session, so nothing is announced */
    Access *access;
    Downloads *downloads;
    const PublicKey *key;
    Recorder *recorder; /* or NULL */
    const Log *log;
    bool storage_failing;
    Error storage_problem;     /* why, while that is set */
    const char *author_secret; /* or NULL if nobody may have the author's tools */
    FaultList faults;          /* why the latest reload was refused */
    bool faults_public;        /* every player may see them, and not only the author */
} InstanceServices;

typedef struct Instance Instance;

typedef enum MemberState {
    MEMBER_WAITING,  /* has no seat yet */
    MEMBER_SEATED,   /* joins in the coming step */
    MEMBER_WELCOMED, /* is in the world, but `joined` is still in the gate */
    MEMBER_PLAYING,
} MemberState;

/* One login. It lasts exactly as long as its connection. */
typedef struct Member {
    Instance *instance;
    Connection *connection;
    MemberState state;
    int seat;
    int queued_requests;
    unsigned features; /* JoinFeatures */

    /* From here on, a usual tick reads nothing. */
    char *name; /* as typed until they are seated, and then as saved */
    char *typed_session;
    char *address;
    char *languages;   /* as the join lists them, or NULL */
    char *token;       /* kept only until it has been checked or, if it claims the name, told */
    Evidence evidence; /* kept as long */
    Credentials *credentials; /* until they are seated */
    bool token_untold;        /* the server made it, and the client has yet to hear it */
    bool warned;              /* that saving fails, before `joined` */
    bool is_author;
    int waited_ticks;
    const Event *partners_told; /* the last `partners`, or NULL */
    Arena partners_arena;
    Download download;
    HeldBlueprints blueprints;
} Member;

/* In a fleet, what an instance knows of who owns its session. */
typedef struct Tenure {
    bool taken;     /* it has to be released */
    bool outdated;  /* the load that is under way may be from before the server lost its sessions */
    int wait_ticks; /* until it asks again for a session that is changing hands */
} Tenure;

struct Instance {
    const InstanceServices *services;
    Session *session;     /* NULL until it is loaded, and once it is closed */
    Recording *recording; /* of that session, or NULL */
    int64_t shown_frame;  /* of the last snapshots; clients tell snapshots apart by frame */
    unsigned phase;       /* which tick in FRAMES_PER_SNAPSHOT sends its snapshots */
    bool unstepped;       /* its first step is to come, which warns of what the save holds */
    bool loading;
    int steps_owed; /* see instance_put_off_step */
    bool resting;   /* it was, in the last tick */
    bool paused;    /* the gate filled up and has not drained yet */
    bool stopping;  /* the players are sent away as soon as everything is saved */
    bool held;      /* it stays, stopped, to keep everyone out while its save is amended */
    Tenure tenure;
    Gate gate;
    size_t spared; /* the bytes that blueprints have counted for beyond those that were sent */

    ARRAY(Input) inputs; /* for the next step */
    Arena input_data;
    bool leave_queued;
    OrderQueue orders;

    ARRAY(Member *) waiting;
    Member *seats[MAX_SEATS];

    /* From here on, a usual tick reads nothing. */
    char *name;
    char *folded_name;
    const World *world;      /* the session's; during a reload, not yet that of the services */
    size_t loaded_records;   /* the size of the save that it started from */
    NameTable save_warnings; /* those that are logged, so that a reload does not repeat them */
    Arena save_warnings_arena;
    Roster roster;
    Reason stop_reason;
    const char *stop_text;
};

Instance *instance_create(const InstanceServices *services, const char *name, unsigned phase);

/* The instance must have no members. */
void instance_free(Instance *instance);

/* The members with a seat, whether or not they have been told `joined`. */
int instance_count_seated(const Instance *instance);

/* Grows, in a step, by the bytes that it tells. A blueprint counts even if it need not be sent,
 * since describing its map takes as long. */
size_t instance_told(const Instance *instance);

bool instance_awaits_store(const Instance *instance);

/* Whether nobody is in it and the store owes it no reply. */
bool instance_is_finished(const Instance *instance);

/* The member in a seat if they have been told `joined`, or else NULL. */
Member *instance_player(const Instance *instance, int seat);
int instance_count_players(const Instance *instance);

/* While all of its players rest, nobody waits for a step. So it may put off those between its
 * snapshots, and then run them together, while the session is in the cache. Returns whether it did.
 */
bool instance_put_off_step(Instance *instance, bool snapshots_due);

/* Advances the session by a frame, and by any that were put off, and hands its changes to the
 * store. */
void instance_step(Instance *instance);

/* Takes the reply to one of this instance's jobs. */
void instance_take_reply(Instance *instance, const StoreReply *reply);

/* Only notes that the oldest job is over, for a reply that someone else acts on. */
void instance_count_reply(Instance *instance);

/* Sends the events whose writes are durable. */
void instance_deliver(Instance *instance);

/* The same, and then closes, pauses or resumes the session if that is due. */
void instance_release(Instance *instance);

void instance_send_snapshots(Instance *instance);

/* Tells the players whether saving works at the moment. */
void instance_report_storage(Instance *instance);

/* Shows every player a notice, and returns how many they are. */
int instance_notify(Instance *instance, const char *code, const char *text);

/* Makes the loaded session again in the services' world, with everyone in the seat they have. */
void instance_change_world(Instance *instance);

/* Has every player leave the world, so that they are saved. They are dismissed once they are,
 * with `text`, which must last. */
void instance_stop(Instance *instance, Reason reason, const char *text);

/* Drops the loaded session, if there is one, without saving anything more. */
void instance_unload(Instance *instance);

/* Sends everyone away at once, without saving them or telling what is held. */
void instance_close(Instance *instance, Reason reason, const char *text);
