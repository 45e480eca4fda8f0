/* The names claimed in one session, each with the hash of what proves it, and the
 * session's own verifier. */
#pragma once

#include "persistence/store.h"
#include "protocol/secure/login.h"
#include "server/host/access/verifier.h"

enum { MAX_NAMES_PER_SESSION = 256 };

/* All zeroes is an empty one. */
typedef struct Roster {
    ARRAY(Login) logins;
    ARRAY(const char *) players; /* with a login or progress */
    ARRAY(FormerName) former_names;
    Arena names;
    bool saved;        /* the session exists, or its creation is being saved */
    int64_t last_used; /* as it was loaded; 0 if it is new, or a visit has been noted since */
    Verifier verifier;
} Roster;

typedef enum Identity {
    IDENTITY_PROVEN,      /* the name is claimed, with this token */
    IDENTITY_WRONG,       /* it is claimed with another */
    IDENTITY_NEW,         /* it may be claimed */
    IDENTITY_ROSTER_FULL, /* it is free, but the session has all the names it may */
} Identity;

/* The player whom `typed` means, now or before a rename, or `typed` itself if it is new. Twins are
 * told apart by the token, and failing that by the exact spelling. The result lasts as long as the
 * roster. */
const char *roster_spelling(const Roster *roster, const char *typed, Evidence *evidence);

Names roster_players(const Roster *roster);
FormerNames roster_former_names(const Roster *roster);

/* Who was called `typed`, in any spelling, before a rename; or NULL. */
const char *renamed_player(FormerNames former_names, const char *typed);

/* This and the rest take a name exactly. NULL if it is not claimed. */
const Login *roster_login(const Roster *roster, const char *name);

Identity roster_identify(const Roster *roster, const char *name, Evidence *evidence);

void roster_load(Roster *roster, const SavedSession *saved, Names players);

/* Frees a name, if it is claimed. */
void roster_remove(Roster *roster, const char *name);

/* As roster_login, for changing it. */
Login *roster_edit(Roster *roster, const char *name);

/* Adds a name. The result lasts until the roster changes. */
const Login *roster_claim(Roster *roster, Login login, const Evidence *evidence);

/* Notes that a proven name is back: it is kicked no longer, and if the first release saved its
 * token's hash, it keeps that of its key instead. Returns the login if that changed it. */
const Login *roster_renew(Roster *roster, const char *name, const Evidence *evidence);

/* NULL if the session has none. */
const Login *roster_creator(const Roster *roster);

/* Whether the creator's lock keeps the name out: it is new, or its player was kicked. */
bool roster_locks_out(const Roster *roster, const char *name);

void roster_free(Roster *roster);

/* A new secret token, to be released with token_free, which wipes it and accepts NULL. */
char *token_make(void);
void token_free(char *token);
