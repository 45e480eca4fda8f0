/* The bans in force, all in memory so that a join need not ask the disk. */
#pragma once

#include "base/log.h"
#include "persistence/access.h"

enum { MAX_BANS = 10000 };

/* All zeroes is an empty one. */
typedef ARRAY(Ban) Bans;

/* Copies it, in place of any earlier ban of the same subject. */
void bans_add(Bans *bans, const Ban *ban);

/* Copies bans whose subjects all differ. */
void bans_add_all(Bans *bans, BanList list);

/* Lifts it in every spelling of the player's name. */
void bans_remove(Bans *bans, const Ban *subject);

/* Whether there is one with exactly this subject. */
bool bans_hold(const Bans *bans, const Ban *subject);

/* Whether `ban` applies to a login, which is given with its session, player and address. Players'
 * names are folded. Sessions' are as saved, since twins among those are different parties. */
bool ban_covers(const Ban *ban, const Ban *login);

/* A ban that applies to a login, or NULL. */
const Ban *bans_find(const Bans *bans, const Ban *login);

/* Logs that its subject was "banned" or "unbanned". */
void ban_log(const Log *log, const Ban *ban, const char *verb);

void bans_free(Bans *bans);
