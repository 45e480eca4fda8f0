/* The operator's changes that are under way: hashed if they have a password, then saved, then made
 * to the instance in memory, if there is one, and reported. */
#pragma once

#include "server/host/access/access.h"
#include "server/host/access/operations.h"

/* `password` may be NULL. `dismissed` is passed on to the result. */
void pending_add(Host *host, const AccessChange *change, const char *password, int dismissed,
                 AccessDone done);

/* Reads all the bans again, since an import may have brought some, and reports those in force. */
void pending_list_bans(Host *host, AccessDone done);

void pending_look_up(Host *host, const char *session, AccessDone done);

/* The amendment is borrowed until `done`. */
void pending_amend(Host *host, const Amendment *amendment, AccessDone done);

/* Hands the store the changes that are ready, in the order in which they were asked for. */
void pending_advance(Host *host);

/* False if the reply is not to one of these. */
bool pending_take_reply(Host *host, const StoreReply *reply);

/* Whether one of them changes this session, in any spelling. */
bool pending_concerns(const Access *access, const char *session);

/* Puts in force the bans that were read with a session, which an import may have brought since the
 * server started. One that the operator is just lifting stays lifted. */
void pending_merge_bans(Access *access, BanList saved);

/* Reports each as failed. Call it once the store is closed. */
void pending_abandon(Host *host);
