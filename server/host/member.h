/* A login's way through a room: waiting, proving its name, taking a seat and leaving. */
#pragma once

#include "server/host/room.h"

/* How long a join waits for the store before it is refused. */
enum { MAX_JOIN_WAIT_TICKS = 20 * FRAMES_PER_SECOND };

/* Adopts the connection, which waits in the room until a step can seat or refuse it. */
void member_arrive(Room *room, Connection *connection, const JoinRequest *request);

/* Seats or refuses each waiting member whose case can be decided now. */
void members_seat_waiting(Room *room);

/* Puts `joined` in the gate for each member who joined in the step just made. */
void members_welcome(Room *room);

/* Queues a player's request for the next step, or dismisses one who has too many waiting. */
void member_request(Member *member, const Request *request);

/* Frees a member whose connection has ended. Their player leaves in the next step. */
void member_depart(Member *member, const char *why);

/* Closes the connection, then departs. */
void member_dismiss(Member *member, Reason reason, const char *text);
