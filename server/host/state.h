/* What a host holds, for the modules of this folder. Everyone else uses host.h. */
#pragma once

#include "protocol/wire/snapshot.h"
#include "server/host/budget.h"
#include "server/host/fleet/fleet.h"
#include "server/host/host.h"
#include "server/host/instance.h"

typedef enum HostState { HOST_SERVING, HOST_SAVING, HOST_PARTING, HOST_STOPPED } HostState;

struct Host {
    InstanceServices services;
    Transport *transport;
    Link *enet, *web; /* its links; there may be no `web` */
    Fleet *fleet;     /* or NULL */
    Budget budget;
    Downloads downloads;
    struct BackupHistory *backups; /* or NULL */
    Arena faults_arena;            /* holds those of the services */
    HostState state;
    uint64_t deadline_ms; /* of saving, or of parting */
    bool final_save_rejected;
    bool draining; /* joins are refused, and the host stops once it is empty */
    bool store_failing;
    Error store_problem, lease_problem; /* the two causes of the services' `storage_failing` */

    ARRAY(Instance *) instances;
    NameTable instances_by_name;
    size_t instances_in_phase[FRAMES_PER_SNAPSHOT];
    unsigned phase;      /* of the current tick */
    size_t next_to_seat; /* the instances before this one have had their turn to seat a newcomer */
};

/* The instance of that session, which is added if there is none. */
Instance *host_instance(Host *host, const char *session);

/* Telling someone of a whole map takes milliseconds if it is large, and sending it far longer. So
 * joins, and a reload, wait for the next tick once they have told this many bytes. */
size_t host_introduction_allowance(const Host *host);

/* Tells the save what the present world calls its numbered slots. */
void host_label_slots(Host *host);
