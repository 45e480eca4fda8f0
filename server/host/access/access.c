#include "server/host/access/access.h"

#include <sodium.h>

const char *const CREATORS_NAMES[] = {"anyone", "password", "nobody", NULL};

static bool verifier_from_file(Verifier *verifier, const char *path, Error *error)
{
    Password password;
    if (!password_read_file(path, &password, 1, error))
        return error_set(error, "password-file: %s", error->message);
    bool made = password_hash_make(password.text, &verifier->hash);
    verifier_learn(verifier, password.text);
    sodium_memzero(&password, sizeof password);
    return made || error_set(error, "there is too little memory to hash the password");
}

static bool set_server_password(Verifier *verifier, const AccessOptions *options, Error *error)
{
    if (options->password_hash && options->password_file)
        return error_set(error, "give password-hash or password-file, not both");
    if (options->password_file)
        return verifier_from_file(verifier, options->password_file, error);
    /* The value is not repeated: it may be the password itself, given by mistake. */
    if (options->password_hash && !password_hash_is_valid(options->password_hash))
        return error_set(error, "password-hash must be an Argon2id hash of at most 256 MiB and 10 "
                                "passes, as `springberry hash-password` prints; in a shell, put "
                                "it in single quotes");
    if (!options->password_hash && options->creators == CREATORS_PASSWORD)
        return error_set(error, "create-sessions is 'password', so give password-hash or "
                                "password-file; or else choose anyone or nobody");
    verifier_set(verifier, options->password_hash);
    return true;
}

Access *access_open(const AccessOptions *options, Error *error)
{
    Access *access = NEW(Access);
    access->options = *options;
    if (set_server_password(&access->verifier, options, error))
        access->hasher = hasher_open(error);
    if (access->hasher)
        return access;
    free(access);
    return NULL;
}

void access_close(Access *access)
{
    if (!access)
        return;
    hasher_close(access->hasher);
    ARRAY_FREE(access->guessers);
    ARRAY_FREE(access->creations);
    ARRAY_FREE(access->operations);
    bans_free(&access->bans);
    verifier_set(&access->verifier, NULL);
    free(access);
}

void access_wake_host(const Access *access)
{
    if (access->wake)
        access->wake(access->wake_context);
}

Operation *access_enqueue(Access *access, AccessDone done)
{
    Operation *operation = NEW(Operation);
    operation->done = done;
    ARRAY_PUSH(access->operations, operation);
    access_wake_host(access);
    return operation;
}

bool access_is_changing(const Access *access, const char *session)
{
    for (size_t i = 0; i < access->operations.count; i++)
        if (names_match(access->operations.items[i]->change.subject.session, session))
            return true;
    return false;
}

static bool is_being_lifted(const Access *access, const Ban *ban)
{
    for (size_t i = 0; i < access->operations.count; i++) {
        const AccessChange *change = &access->operations.items[i]->change;
        if (change->type == ACCESS_UNBAN && ban_is_lifted_by(ban, &change->subject))
            return true;
    }
    return false;
}

void access_merge_bans(Access *access, BanList saved)
{
    ARRAY_EACH (const Ban, ban, saved)
        if (!bans_hold(&access->bans, ban) && !is_being_lifted(access, ban))
            bans_add(&access->bans, ban);
}
