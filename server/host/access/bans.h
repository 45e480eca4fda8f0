/* The bans and mutes in force, all in memory so that neither a join nor a line of chat need ask the
 * disk. A mute is a Ban with `mute` set. */
#pragma once

#include "base/log.h"
#include "persistence/access.h"
#include "server/net/network.h"

enum { MAX_BANS = 10000 };

/* Someone whom a ban may cover. Until their names are known, those are NULL. */
typedef struct Visitor {
    const char *session, *player;
    Address address;
} Visitor;

/* A ban with its address read. */
typedef struct HeldBan {
    Ban ban;
    Network network;
    bool has_network;
} HeldBan;

/* All zeroes is an empty one. */
typedef ARRAY(HeldBan) Bans;

/* It borrows the ban's texts. */
HeldBan ban_prepare(const Ban *ban);

/* Players' names are folded. Sessions' are as saved, since twins among those are different
 * parties. */
bool ban_covers(const HeldBan *held, const Visitor *visitor);

/* Whether lifting `subject` lifts `ban`, which may spell the player's name otherwise. */
bool ban_is_lifted_by(const Ban *ban, const Ban *subject);

/* Copies it, in place of any earlier one of the same kind and subject. */
void bans_add(Bans *bans, const Ban *ban);

/* Copies bans whose subjects all differ. */
void bans_add_all(Bans *bans, BanList list);

void bans_remove(Bans *bans, const Ban *subject);
void bans_remove_expired(Bans *bans, int64_t now);

/* Whether there is one of this kind with exactly this subject. */
bool bans_hold(const Bans *bans, const Ban *subject);

/* Whether they are just these, in this order. */
bool bans_equal(const Bans *bans, BanList list);

/* Those that `earlier` lacks, or has with another end. Their texts are borrowed. */
BanList bans_since(const Bans *bans, const Bans *earlier, Arena *arena);

/* Of the bans, or else the mutes, that cover a visitor at `now`, the last to end; or NULL. */
const Ban *bans_find(const Bans *bans, const Visitor *visitor, bool mute, int64_t now);

/* "banned" or "muted" */
const char *ban_participle(const Ban *ban);

typedef struct BanTerm {
    char text[48];
} BanTerm;

/* " until 2031-05-04 18:00:00 UTC", or nothing if it has no end. */
BanTerm ban_term(const Ban *ban);

typedef struct BanFarewell {
    char text[32 + sizeof(BanTerm) + MAX_BAN_REASON_BYTES];
} BanFarewell;

/* What someone whom it keeps out is told. */
BanFarewell ban_farewell(const Ban *ban);

/* Logs that it was made, or lifted. */
void ban_log(const Log *log, const Ban *ban, bool lifted);

void bans_free(Bans *bans);
