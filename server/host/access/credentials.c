#include "server/host/access/credentials.h"

#include <sodium.h>

#include "base/text.h"
#include "server/host/access/quota.h"

struct Credentials {
    Access *access;
    Address address;
    Password for_server, for_session; /* the same, if the client gave only one */
    bool gave_both;
    bool server_opened;
    PasswordHash session_opened; /* the hash that fitted, which the operator may change since */
    Verifier new_verifier;

    HashJob *job;
    const Verifier *job_verifier; /* the one that the job is for */
};

static const Pace GUESSING = {GUESS_BURST, GUESS_INTERVAL_MS};

static const Ruling PASS = {0};
static const Ruling WAIT = {.waits = true,
                            .refusal = REASON_TOO_MANY_ATTEMPTS,
                            .text =
                                "too many passwords are waiting to be checked; try again later"};
static const Ruling TOO_MANY_GUESSES = {
    .refusal = REASON_TOO_MANY_ATTEMPTS,
    .text = "too many wrong passwords came from this address; try again in a minute"};
static const Ruling NO_MEMORY = {
    .refusal = REASON_SERVER_FULL,
    .text = "the server has too little memory to hash a password; try again later"};

static bool is_given(const char *password)
{
    return password && *password;
}

static void keep(Password *kept, const char *password, const char *fallback)
{
    const char *chosen = is_given(password) ? password : fallback;
    snprintf(kept->text, sizeof kept->text, "%s", chosen ? chosen : "");
}

Credentials *credentials_open(Access *access, const JoinRequest *request, Address address)
{
    Credentials *credentials = NEW(Credentials);
    credentials->access = access;
    credentials->address = address;
    keep(&credentials->for_server, request->password, request->session_password);
    keep(&credentials->for_session, request->session_password, request->password);
    credentials->gave_both = is_given(request->password) && is_given(request->session_password);
    return credentials;
}

static Tally *guesser_of(const Credentials *credentials)
{
    return tallies_find(&credentials->access->guessers, credentials->address,
                        credentials->access->now_ms);
}

static void drop_job(Credentials *credentials)
{
    if (!credentials->job)
        return;
    hasher_drop(credentials->access->hasher, credentials->job);
    credentials->job = NULL;
    guesser_of(credentials)->hashing = false;
}

void credentials_close(Credentials *credentials)
{
    if (!credentials)
        return;
    /* Otherwise hanging up would buy unlimited hashing. */
    if (credentials->job)
        tally_charge(guesser_of(credentials), GUESSING, credentials->access->now_ms);
    drop_job(credentials);
    sodium_memzero(credentials, sizeof *credentials);
    free(credentials);
}

/* Tries a password on a verifier or, for the new verifier, hashes it. False while that is under
 * way. An address has one job at a time, so that it cannot fill the queue. */
static bool hash_for(Credentials *credentials, const Verifier *verifier, const char *password,
                     HashResult *result)
{
    Hasher *hasher = credentials->access->hasher;
    if (credentials->job_verifier != verifier)
        drop_job(credentials);
    if (!credentials->job && !guesser_of(credentials)->hashing) {
        credentials->job = hasher_start(
            hasher, password, verifier == &credentials->new_verifier ? NULL : &verifier->hash);
        credentials->job_verifier = verifier;
        guesser_of(credentials)->hashing = credentials->job != NULL;
    }
    if (!credentials->job || !hasher_poll(hasher, credentials->job, result))
        return false;
    drop_job(credentials);
    return true;
}

static Ruling try_password(Credentials *credentials, Verifier *verifier, const char *password,
                           Ruling if_wrong)
{
    uint64_t now_ms = credentials->access->now_ms;
    /* The right password is refused too, or the limit would hide nothing. */
    if (!tally_allows(guesser_of(credentials), GUESSING, now_ms))
        return TOO_MANY_GUESSES;
    if (!verifier->learnt) {
        HashResult result;
        if (!hash_for(credentials, verifier, password, &result) ||
            !text_equal(result.hash.text, verifier->hash.text))
            return WAIT;
        if (result.outcome == HASH_NO_MEMORY)
            return NO_MEMORY;
        if (result.outcome == HASH_FITS)
            verifier_learn(verifier, password);
    }
    drop_job(credentials);
    if (verifier_recognises(verifier, password))
        return PASS;
    tally_charge(guesser_of(credentials), GUESSING, now_ms);
    return if_wrong;
}

static Ruling refuse(Reason reason, const char *text)
{
    return (Ruling){.refusal = reason, .text = text};
}

static Ruling open_server(Credentials *credentials, const char *if_missing)
{
    Verifier *verifier = &credentials->access->verifier;
    if (credentials->server_opened || !verifier_is_set(verifier))
        return PASS;
    if (!*credentials->for_server.text)
        return refuse(REASON_WRONG_PASSWORD, if_missing);
    Ruling ruling =
        try_password(credentials, verifier, credentials->for_server.text,
                     refuse(REASON_WRONG_PASSWORD, "that is not this server's password"));
    credentials->server_opened = ruling_passes(ruling);
    return ruling;
}

Ruling credentials_check_server(Credentials *credentials)
{
    if (credentials->access->options.creators == CREATORS_PASSWORD)
        return PASS;
    return open_server(credentials, "this server needs a password");
}

Ruling credentials_check_session(Credentials *credentials, Verifier *verifier)
{
    if (!verifier_is_set(verifier) ||
        text_equal(credentials->session_opened.text, verifier->hash.text)) {
        drop_job(credentials);
        return PASS;
    }
    if (!*credentials->for_session.text)
        return refuse(REASON_WRONG_SESSION_PASSWORD, "this session needs a password");
    Ruling ruling =
        try_password(credentials, verifier, credentials->for_session.text,
                     refuse(REASON_WRONG_SESSION_PASSWORD, "that is not this session's password"));
    if (ruling_passes(ruling))
        credentials->session_opened = verifier->hash;
    return ruling;
}

static Ruling make_new_verifier(Credentials *credentials)
{
    /* A lone password that opened the server is the server's. Were the session to keep it too,
     * changing the server's would lock the party out. */
    const char *password = credentials->for_session.text;
    bool wanted = *password && (credentials->gave_both || !credentials->server_opened);
    if (!wanted || verifier_is_set(&credentials->new_verifier))
        return PASS;
    if (!tally_allows(guesser_of(credentials), GUESSING, credentials->access->now_ms))
        return TOO_MANY_GUESSES;
    HashResult result;
    if (!hash_for(credentials, &credentials->new_verifier, password, &result))
        return WAIT;
    if (result.outcome == HASH_NO_MEMORY)
        return NO_MEMORY;
    verifier_set(&credentials->new_verifier, result.hash.text);
    verifier_learn(&credentials->new_verifier, password);
    return PASS;
}

Ruling credentials_check_creation(Credentials *credentials)
{
    Access *access = credentials->access;
    if (access->options.creators == CREATORS_NOBODY)
        return refuse(REASON_NO_SUCH_SESSION,
                      "there is no such session, and only the operator can create one");
    Ruling ruling = open_server(
        credentials, "there is no such session, and creating one needs the server's password");
    if (!ruling_passes(ruling))
        return ruling;
    if (quota_is_full(access))
        return refuse(REASON_TOO_MANY_SESSIONS,
                      "there is no such session, and the server has room for no more");
    if (!quota_lets_create(access, credentials->address))
        return refuse(REASON_TOO_MANY_SESSIONS, "there is no such session, and this address has "
                                                "created too many lately; try again later");
    return make_new_verifier(credentials);
}

const Verifier *credentials_new_verifier(const Credentials *credentials)
{
    return &credentials->new_verifier;
}
