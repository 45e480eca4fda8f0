#include "server/host/roster.h"

#include <sodium.h>
#include <string.h>

enum { TOKEN_RANDOM_BYTES = 32 };

/* Tokens are random, not chosen by people, so a fast hash (BLAKE2b) is enough. */
static void hash_token(const char *token, uint8_t hash[TOKEN_HASH_BYTES])
{
    crypto_generichash(hash, TOKEN_HASH_BYTES, (const uint8_t *)token, strlen(token), NULL, 0);
}

static bool proves(const char *token, const Login *login)
{
    uint8_t hash[TOKEN_HASH_BYTES];
    hash_token(token, hash);
    return sodium_memcmp(hash, login->token_hash, sizeof hash) == 0;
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

const char *roster_spelling(const Roster *roster, const char *typed, const char *token)
{
    const char *chosen = name_choose(roster_players(roster), typed).name;
    const char *renamed = renamed_player(roster_former_names(roster), typed);
    if (!chosen)
        return renamed ? renamed : typed;
    if (renamed && token && roster_identify(roster, renamed, token) == IDENTITY_PROVEN)
        return renamed;
    const Login *login = roster_login(roster, chosen);
    if (!token || (login ? proves(token, login) : text_equal(chosen, typed)))
        return chosen;
    ARRAY_EACH (const Login, twin, roster->logins)
        if (proves(token, twin) && names_match(twin->player, typed))
            return twin->player;
    return chosen;
}

Identity roster_identify(const Roster *roster, const char *name, const char *token)
{
    const Login *login = roster_login(roster, name);
    if (login)
        return token && proves(token, login) ? IDENTITY_PROVEN : IDENTITY_WRONG;
    if (token && (strlen(token) < MIN_TOKEN_BYTES || strlen(token) > MAX_TOKEN_BYTES))
        return IDENTITY_WEAK_TOKEN;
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

const Login *roster_claim(Roster *roster, Login login, const char *token)
{
    if (!name_choose(roster_players(roster), login.player).name)
        ARRAY_PUSH(roster->players, arena_text(&roster->names, login.player));
    hash_token(token, login.token_hash);
    roster_add(roster, &login);
    return &roster->logins.items[roster->logins.count - 1];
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
