/* A login's way through an instance: waiting, proving its name, taking a seat and leaving. */
#pragma once

#include "server/host/instance.h"

/* How long a join waits for the store, or for its password to be checked, before it is refused. */
enum { MAX_JOIN_WAIT_TICKS = 20 * FRAMES_PER_SECOND };

/* Adopts the connection, which waits in the instance until a step can seat or refuse it. */
void member_arrive(Instance *instance, Connection *connection, const JoinRequest *request);

/* Has those who wait in one instance wait in another instead. */
void members_redirect(Instance *from, Instance *to);

/* Refuses the waiting members who can be refused now, up to the first who can be seated. That one
 * joins in the next step. */
void members_seat_next(Instance *instance);

/* Counts a tick for those whose `joined` is held up, and keeps them informed. */
void members_await_welcome(Instance *instance);

/* Puts `joined` in the gate for each member who joined in the step just made. */
void members_welcome(Instance *instance);

/* Queues a player's request for the next step, or dismisses one who has too many waiting. */
void member_request(Member *member, const Request *request);

/* Saves a login of the roster, and holds back events until that is done. */
void member_save_login(Instance *instance, const Login *login);

/* Sends an event that tells nothing of the save, and so need not wait in the gate. */
void member_send(const Member *member, Event event);
void member_notify(Member *member, const char *code, const char *text);

/* Sends the services' faults, if this player may see them. */
void member_show_faults(Member *member);

/* Frees a member whose connection has ended. Their player leaves in the next step. */
void member_depart(Member *member, const char *why);

/* Closes the connection, then departs. */
void member_dismiss(Member *member, Reason reason, const char *text);

/* Dismisses those whom `subject` names, and counts them. Only a ban reaches a player's twins. */
int members_expel(Instance *instance, const Ban *subject, Reason reason, const char *text);

typedef struct Farewell {
    char text[64 + MAX_BAN_REASON_BYTES];
} Farewell;

/* What someone who is kicked is told. `why` is the operator's, or NULL. */
Farewell member_farewell(Reason reason, const char *why);
