/* The inside of a client. The parts that it is made of know nothing of it: api/ joins them into the
 * public functions. */
#pragma once

#include "client-sample/lib/art/fetcher.h"
#include "client-sample/lib/art/gallery.h"
#include "client-sample/lib/art/mosaic.h"
#include "client-sample/lib/link/redial.h"
#include "client-sample/lib/link/trust.h"
#include "client-sample/lib/mailbox.h"
#include "client-sample/lib/motion/autopilot.h"
#include "client-sample/lib/motion/avatar.h"
#include "client-sample/lib/motion/clock.h"
#include "client-sample/lib/motion/controls.h"
#include "client-sample/lib/motion/rest.h"
#include "client-sample/lib/world/blueprints.h"
#include "client-sample/lib/world/items.h"
#include "client-sample/lib/world/mirror.h"
#include "client-sample/lib/world/party.h"
#include "client-sample/lib/world/quest_log.h"
#include "client-sample/lib/world/sprites.h"
#include "protocol/model/request.h"
#include "protocol/wire/snapshot.h"

/* The way to a seat, when the first server to answer has none to give. */
typedef struct Search {
    const char *code; /* of the latest setback; NULL if there has been none */
    Error setback;
    double deadline; /* unless the client reconnects, and has played */
    double asked_at; /* when `join` was last sent */
    int slow_joins;  /* given up since the player last played */
} Search;

struct SbClient {
    SbState state;
    const char *address;
    SbSession session;
    const char *password, *session_password; /* or NULL */
    const char *language;                    /* likewise */
    const char *asked_password;   /* the session's next, until the server answers; or NULL */
    const char *identity;         /* the file, or NULL */
    ARRAY(const char *) features; /* to ask for */
    bool joined;                  /* ever */
    Arena arena;                  /* holds the texts above */

    Itinerary itinerary;
    Search search;
    const char *bad_invite; /* what is wrong with it, or NULL */
    Trust trust;
    Link link;
    bool welcomed; /* `joined` has come over this link */
    bool seated;   /* and so have the map and a snapshot: commands and requests can be sent */
    bool reconnects;
    Redial redial;
    Bytes outgoing;
    SnapshotHistory history;
    SbStats stats;

    bool updated;
    double now;
    double deadline;   /* of connecting or leaving */
    double silent_at;  /* when the link counts as silent, unless it shows life */
    double next_frame; /* when the next command is due */
    int frames_unsent;
    Clock clock;

    Controls controls;
    bool menu_open;
    Autopilot autopilot;
    Prediction prediction;
    Rest rest;
    bool may_rest;
    Avatar avatar;
    BlueprintShelf blueprints;
    Scenery scenery;
    Sprites sprites;
    Mirror mirror;
    Party party;
    QuestLog quests;
    Gallery gallery;
    Mosaic mosaic;
    Fetcher fetcher;
    Textbox textbox;
    Opening opening;
    int32_t last_serial; /* of a request about items */
    Mailbox mailbox;
};

void client_request(SbClient *client, const Request *request);

/* Adds to its features the blueprints that are held, as far as it has room, and sends it. */
void client_join(SbClient *client, JoinRequest join);

/* Sends the commands that no snapshot has acknowledged. */
void client_send_input(SbClient *client);
