#include "server/host/key_file.h"

#include "protocol/secure/secret_file.h"

static const SecretKind SERVER_KEY = {
    .heading = "A Springberry server's secret key. Invites work only as long as it is kept.",
    .name = "a server key",
    .remedy = "put back your copy of it, or delete it and send everyone the new invite",
    .must_be_private = true,
};

const char *key_file_path(const HostOptions *options, Arena *arena)
{
    return options->key_file ? options->key_file : arena_format(arena, "%s.key", options->database);
}

bool key_file_install(const HostOptions *options, Transport *transport, Error *error)
{
    Arena arena = {0};
    const char *path = key_file_path(options, &arena);
    KeyPair key;
    bool loaded = secret_file_load(path, &SERVER_KEY, key.secret, error);
    if (loaded) {
        key_pair_complete(&key);
        transport_set_key(transport, &key);
    }
    secure_wipe(&key, sizeof key);
    arena_free(&arena);
    return loaded;
}
