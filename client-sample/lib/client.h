/* The inside of a client. Each part defines the public functions that concern it. */
#pragma once

#include "client-sample/lib/autopilot.h"
#include "client-sample/lib/controls.h"
#include "client-sample/lib/link.h"
#include "client-sample/lib/mailbox.h"
#include "client-sample/lib/mirror.h"
#include "client-sample/lib/party.h"
#include "protocol/model/request.h"
#include "protocol/wire/snapshot.h"

struct SbClient {
    SbState state;
    const char *address;
    SbSession session;
    bool joined;
    Arena arena; /* holds the texts above */

    Link link;
    Error link_error; /* why the link could not be opened */
    Bytes outgoing;
    SnapshotHistory history;
    SbStats stats;

    bool updated;
    double now;
    double deadline;   /* of connecting or leaving */
    double next_frame; /* when the next command is due */
    int frames_unsent;

    Controls controls;
    Autopilot autopilot;
    Prediction prediction;
    SbSelf self;
    Scenery scenery;
    Mirror mirror;
    Party party;
    Textbox textbox;
    Mailbox mailbox;
};

void client_request(SbClient *client, const Request *request);
