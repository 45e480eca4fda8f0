/* The operator's changes that are under way: hashed if they have a password, then saved, then made
 * to the instance in memory, if there is one, and reported. */
#pragma once

#include "server/host/access/access.h"
#include "server/host/host.h"

/* `password` may be NULL. `dismissed` is passed on to the result. */
void pending_add(Host *host, const AccessChange *change, const char *password, int dismissed,
                 AccessDone done);

/* Reads all the bans again, which an import or another server may have changed, and reports
 * those in force. */
void pending_list_bans(Host *host, AccessDone done);

/* Finds which saved session a typed name means. */
void pending_look_up(Host *host, const char *session, AccessDone done);

/* The amendment is borrowed until `done`. */
void pending_amend(Host *host, const Amendment *amendment, AccessDone done);

/* Hands the store the changes that are ready, in the order in which they were asked for. */
void pending_advance(Host *host);

/* False if the reply is not to one of these. */
bool pending_take_reply(Host *host, const StoreReply *reply);

/* Reports each as failed. Call it once the store is closed. */
void pending_abandon(Host *host);
