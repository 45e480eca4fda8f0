#include "server/host/access/entry.h"

#include <sodium.h>

#include "base/text.h"
#include "server/host/access/quota.h"

struct Entry {
    Access *access;
    Address address;
    Password for_server, for_session; /* the same, if the client gave only one */
    bool gave_both;
    bool server_opened;
    PasswordHash session_opened; /* the hash that fitted, which the operator may change since */
    Lock new_lock;

    HashJob *job;
    const Lock *job_lock; /* the one that the job is for */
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

Entry *entry_open(Access *access, const JoinRequest *request, Address address)
{
    Entry *entry = NEW(Entry);
    entry->access = access;
    entry->address = address;
    keep(&entry->for_server, request->password, request->session_password);
    keep(&entry->for_session, request->session_password, request->password);
    entry->gave_both = is_given(request->password) && is_given(request->session_password);
    return entry;
}

static Tally *guesser_of(const Entry *entry)
{
    return tallies_find(&entry->access->guessers, entry->address, entry->access->now_ms);
}

static void drop_job(Entry *entry)
{
    if (!entry->job)
        return;
    hasher_drop(entry->access->hasher, entry->job);
    entry->job = NULL;
    guesser_of(entry)->hashing = false;
}

void entry_close(Entry *entry)
{
    if (!entry)
        return;
    /* Otherwise hanging up would buy unlimited hashing. */
    if (entry->job)
        tally_charge(guesser_of(entry), GUESSING, entry->access->now_ms);
    drop_job(entry);
    sodium_memzero(entry, sizeof *entry);
    free(entry);
}

/* Tries a password on a lock or, for the new lock, hashes it. False while that is under way. An
 * address has one job at a time, so that it cannot fill the queue. */
static bool hash_for(Entry *entry, const Lock *lock, const char *password, HashResult *result)
{
    Hasher *hasher = entry->access->hasher;
    if (entry->job_lock != lock)
        drop_job(entry);
    if (!entry->job && !guesser_of(entry)->hashing) {
        entry->job = hasher_start(hasher, password, lock == &entry->new_lock ? NULL : &lock->hash);
        entry->job_lock = lock;
        guesser_of(entry)->hashing = entry->job != NULL;
    }
    if (!entry->job || !hasher_poll(hasher, entry->job, result))
        return false;
    drop_job(entry);
    return true;
}

static Ruling try_lock(Entry *entry, Lock *lock, const char *password, Ruling if_wrong)
{
    uint64_t now_ms = entry->access->now_ms;
    /* The right password is refused too, or the limit would hide nothing. */
    if (!tally_allows(guesser_of(entry), GUESSING, now_ms))
        return TOO_MANY_GUESSES;
    if (!lock->learnt) {
        HashResult result;
        if (!hash_for(entry, lock, password, &result) ||
            !text_equal(result.hash.text, lock->hash.text))
            return WAIT;
        if (result.outcome == HASH_NO_MEMORY)
            return NO_MEMORY;
        if (result.outcome == HASH_FITS)
            lock_learn(lock, password);
    }
    drop_job(entry);
    if (lock_recognises(lock, password))
        return PASS;
    tally_charge(guesser_of(entry), GUESSING, now_ms);
    return if_wrong;
}

static Ruling refuse(Reason reason, const char *text)
{
    return (Ruling){.refusal = reason, .text = text};
}

static Ruling open_server(Entry *entry, const char *if_missing)
{
    Lock *lock = &entry->access->lock;
    if (entry->server_opened || !lock_is_set(lock))
        return PASS;
    if (!*entry->for_server.text)
        return refuse(REASON_WRONG_PASSWORD, if_missing);
    Ruling ruling = try_lock(entry, lock, entry->for_server.text,
                             refuse(REASON_WRONG_PASSWORD, "that is not this server's password"));
    entry->server_opened = ruling_passes(ruling);
    return ruling;
}

Ruling entry_check_server(Entry *entry)
{
    if (entry->access->options.creators == CREATORS_PASSWORD)
        return PASS;
    return open_server(entry, "this server needs a password");
}

Ruling entry_check_session(Entry *entry, Lock *lock)
{
    if (!lock_is_set(lock) || text_equal(entry->session_opened.text, lock->hash.text)) {
        drop_job(entry);
        return PASS;
    }
    if (!*entry->for_session.text)
        return refuse(REASON_WRONG_SESSION_PASSWORD, "this session needs a password");
    Ruling ruling =
        try_lock(entry, lock, entry->for_session.text,
                 refuse(REASON_WRONG_SESSION_PASSWORD, "that is not this session's password"));
    if (ruling_passes(ruling))
        entry->session_opened = lock->hash;
    return ruling;
}

static Ruling make_new_lock(Entry *entry)
{
    /* A lone password that opened the server is the server's. Were the session to keep it too,
     * changing the server's would lock the party out. */
    const char *password = entry->for_session.text;
    bool wanted = *password && (entry->gave_both || !entry->server_opened);
    if (!wanted || lock_is_set(&entry->new_lock))
        return PASS;
    if (!tally_allows(guesser_of(entry), GUESSING, entry->access->now_ms))
        return TOO_MANY_GUESSES;
    HashResult result;
    if (!hash_for(entry, &entry->new_lock, password, &result))
        return WAIT;
    if (result.outcome == HASH_NO_MEMORY)
        return NO_MEMORY;
    lock_set(&entry->new_lock, result.hash.text);
    lock_learn(&entry->new_lock, password);
    return PASS;
}

Ruling entry_check_creation(Entry *entry)
{
    Access *access = entry->access;
    if (access->options.creators == CREATORS_NOBODY)
        return refuse(REASON_NO_SUCH_SESSION,
                      "there is no such session, and only the operator can create one");
    Ruling ruling = open_server(
        entry, "there is no such session, and creating one needs the server's password");
    if (!ruling_passes(ruling))
        return ruling;
    if (quota_is_full(access))
        return refuse(REASON_TOO_MANY_SESSIONS,
                      "there is no such session, and the server has room for no more");
    if (!quota_lets_create(access, entry->address))
        return refuse(REASON_TOO_MANY_SESSIONS, "there is no such session, and this address has "
                                                "created too many lately; try again later");
    return make_new_lock(entry);
}

const Lock *entry_new_lock(const Entry *entry)
{
    return &entry->new_lock;
}
