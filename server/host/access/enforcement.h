/* Brings bans to bear on those who are playing, including bans made on other servers of a fleet. */
#pragma once

#include "server/host/instance.h"

/* How often a server with sessions reads the bans that it shares with others. */
enum { REREAD_BANS_MS = 2000 };

/* Sends away the players whom a new ban covers, and counts them. A mute sends nobody away. */
int enforce_ban(Instance *const *instances, size_t count, const Ban *ban);

/* Puts in force the saved bans, with the changes that are still on their way to the disk. */
void enforce_saved_bans(Access *access, Instance *const *instances, size_t count, BanList saved);
