#include "server/host/roster.h"

#include <assert.h>
#include <sodium.h>
#include <string.h>

enum { TOKEN_RANDOM_BYTES = 32 };

static_assert((int)TOKEN_HASH_BYTES == (int)LOGIN_HASH_BYTES, "a login saves its evidence's hash");

static bool proves(Evidence *evidence, const Login *login)
{
    return evidence_fits(evidence, login->token_hash);
}

Names roster_players(const Roster *roster)
{
    return (Names){roster->players.items, roster->players.count};
}

const Login *roster_login(const Roster *roster, const char *name)
{
    ARRAY_EACH (const Login, login, roster->logins)
        if (text_equal(login->player, name))
            return login;
    return NULL;
}

FormerNames roster_former_names(const Roster *roster)
{
    return (FormerNames){roster->former_names.items, roster->former_names.count};
}

const char *renamed_player(FormerNames former_names, const char *typed)
{
    ARRAY_EACH (const FormerName, former, former_names)
        if (names_match(former->name, typed))
            return former->player;
    return NULL;
}

const char *roster_spelling(const Roster *roster, const char *typed, Evidence *evidence)
{
    const char *chosen = name_choose(roster_players(roster), typed).name;
    const char *renamed = renamed_player(roster_former_names(roster), typed);
    if (!chosen)
        return renamed ? renamed : typed;
    if (renamed && roster_identify(roster, renamed, evidence) == IDENTITY_PROVEN)
        return renamed;
    const Login *login = roster_login(roster, chosen);
    if (!evidence->given || (login ? proves(evidence, login) : text_equal(chosen, typed)))
        return chosen;
    ARRAY_EACH (const Login, twin, roster->logins)
        if (twin != login && names_match(twin->player, typed) && proves(evidence, twin))
            return twin->player;
    return chosen;
}

Identity roster_identify(const Roster *roster, const char *name, Evidence *evidence)
{
    const Login *login = roster_login(roster, name);
    if (login)
        return proves(evidence, login) ? IDENTITY_PROVEN : IDENTITY_WRONG;
    return roster->logins.count < MAX_NAMES_PER_SESSION ? IDENTITY_NEW : IDENTITY_ROSTER_FULL;
}

static void roster_add(Roster *roster, const Login *login)
{
    Login copy = *login;
    copy.player = arena_text(&roster->names, login->player);
    copy.typed_session = arena_text(&roster->names, login->typed_session);
    copy.typed_player = arena_text(&roster->names, login->typed_player);
    ARRAY_PUSH(roster->logins, copy);
}

void roster_load(Roster *roster, const SavedSession *saved, Names players)
{
    roster->saved = saved->exists;
    roster->last_used = saved->last_used;
    verifier_set(&roster->verifier, saved->password_hash);
    ARRAY_EACH (const Login, login, saved->logins)
        roster_add(roster, login);
    ARRAY_EACH (const FormerName, former, saved->former_names)
        ARRAY_PUSH(roster->former_names, (FormerName){arena_text(&roster->names, former->name),
                                                      arena_text(&roster->names, former->player)});
    for (size_t i = 0; i < players.count; i++)
        ARRAY_PUSH(roster->players, arena_text(&roster->names, players.items[i]));
}

void roster_remove(Roster *roster, const char *name)
{
    for (size_t i = roster->logins.count; i-- > 0;)
        if (text_equal(roster->logins.items[i].player, name))
            ARRAY_REMOVE(roster->logins, i);
}

const Login *roster_claim(Roster *roster, Login login, const Evidence *evidence)
{
    if (!name_choose(roster_players(roster), login.player).name)
        ARRAY_PUSH(roster->players, arena_text(&roster->names, login.player));
    memcpy(login.token_hash, evidence->hash, TOKEN_HASH_BYTES);
    roster_add(roster, &login);
    return &roster->logins.items[roster->logins.count - 1];
}

Login *roster_edit(Roster *roster, const char *name)
{
    const Login *login = roster_login(roster, name);
    return login ? &roster->logins.items[login - roster->logins.items] : NULL;
}

const Login *roster_renew(Roster *roster, const char *name, const Evidence *evidence)
{
    Login *login = roster_edit(roster, name);
    if (!login->kicked && memcmp(login->token_hash, evidence->hash, TOKEN_HASH_BYTES) == 0)
        return NULL;
    login->kicked = false;
    memcpy(login->token_hash, evidence->hash, TOKEN_HASH_BYTES);
    return login;
}

const Login *roster_creator(const Roster *roster)
{
    ARRAY_EACH (const Login, login, roster->logins)
        if (login->creator)
            return login;
    return NULL;
}

bool roster_locks_out(const Roster *roster, const char *name)
{
    const Login *creator = roster_creator(roster);
    if (!creator || !creator->locked)
        return false;
    const Login *login = roster_login(roster, name);
    return login ? login->kicked : !name_choose(roster_players(roster), name).name;
}

void roster_free(Roster *roster)
{
    ARRAY_FREE(roster->logins);
    ARRAY_FREE(roster->players);
    ARRAY_FREE(roster->former_names);
    arena_free(&roster->names);
    verifier_set(&roster->verifier, NULL);
}

char *token_make(void)
{
    uint8_t secret[TOKEN_RANDOM_BYTES];
    randombytes_buf(secret, sizeof secret);
    size_t size = 2 * sizeof secret + 1;
    char *token = sodium_bin2hex(NEW_ARRAY(char, size), size, secret, sizeof secret);
    sodium_memzero(secret, sizeof secret);
    return token;
}

void token_free(char *token)
{
    if (token)
        sodium_memzero(token, strlen(token));
    free(token);
}
