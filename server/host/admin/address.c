#include "server/host/admin/address.h"

#include <errno.h>
#include <fcntl.h>
#include <libgen.h>
#include <sodium.h>
#include <stdio.h>
#include <string.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <sys/un.h>
#include <unistd.h>

#include "base/memory.h"
#include "base/path.h"
#include "base/text.h"
#include "persistence/database.h"

const char *admin_socket_path(AdminPlace place, Arena *arena)
{
    if (place.chosen)
        return path_absolute(place.chosen, arena);
    return database_is_url(place.database)
               ? NULL
               : arena_format(arena, "%s.sock", path_resolve(place.database, arena));
}

/* What tells one database from another. Anyone can list sockets, so no password may go into it. */
static const char *url_identity(const char *url, Arena *arena)
{
    static const char *const KEYS[] = {
        "host=", "hostaddr=", "port=", "dbname=", "service=", "options="};
    const char *identity = database_shown_name(url, arena);
    for (const char *at = strchr(url, '?'); at; at = strchr(at + 1, '&'))
        for (size_t i = 0; i < COUNT_OF(KEYS); i++)
            if (strncmp(at + 1, KEYS[i], strlen(KEYS[i])) == 0)
                identity =
                    arena_format(arena, "%s&%.*s", identity, (int)strcspn(at + 1, "&"), at + 1);
    return identity;
}

/* An abstract address, which no file stands for. Either the save or a link to it may be gone. */
static struct sockaddr_un spare_address(const char *database, size_t which)
{
    Arena arena = {0};
    const char *name = database_is_url(database)
                           ? url_identity(database, &arena)
                           : (which == 0 ? path_resolve : path_absolute)(database, &arena);
    uint8_t digest[crypto_hash_sha256_BYTES];
    crypto_hash_sha256(digest, (const uint8_t *)name, strlen(name));
    arena_free(&arena);
    struct sockaddr_un address = {.sun_family = AF_UNIX, .sun_path = "\0springberry-"};
    char *end = address.sun_path + 1 + strlen(address.sun_path + 1);
    sodium_bin2hex(end, 2 * sizeof digest + 1, digest, sizeof digest);
    return address;
}

/* False if the path is too long for a socket address. */
static bool make_address(struct sockaddr_un *address, const char *path)
{
    *address = (struct sockaddr_un){.sun_family = AF_UNIX};
    size_t length = strlen(path);
    if (length >= sizeof address->sun_path)
        return false;
    memcpy(address->sun_path, path, length);
    return true;
}

static void close_quietly(int descriptor)
{
    int cause = errno;
    if (descriptor >= 0)
        close(descriptor);
    errno = cause;
}

/* A long path is bound under a short name, through a descriptor of its folder, and then renamed. */
static bool bind_to(int socket, const char *path)
{
    struct sockaddr_un address;
    if (make_address(&address, path))
        return bind(socket, (struct sockaddr *)&address, sizeof address) == 0;

    char *copy = memory_copy_text(path);
    int folder = open(dirname(copy), O_PATH | O_DIRECTORY | O_CLOEXEC);
    free(copy);
    struct stat status;
    if (folder < 0 || fstat(socket, &status) != 0) {
        close_quietly(folder);
        return false;
    }
    snprintf(address.sun_path, sizeof address.sun_path, "/proc/self/fd/%d/.springberry-%ju.sock",
             folder, (uintmax_t)status.st_ino);
    bool bound = bind(socket, (struct sockaddr *)&address, sizeof address) == 0 &&
                 rename(address.sun_path, path) == 0;
    close_quietly(folder);
    return bound;
}

static bool connect_to(int socket, const char *path)
{
    struct sockaddr_un address;
    int file = -1;
    if (!make_address(&address, path)) {
        file = open(path, O_PATH | O_CLOEXEC);
        if (file < 0)
            return false;
        snprintf(address.sun_path, sizeof address.sun_path, "/proc/self/fd/%d", file);
    }
    bool connected = connect(socket, (struct sockaddr *)&address, sizeof address) == 0;
    close_quietly(file);
    return connected;
}

static bool is_listened_on(const char *path)
{
    int probe = socket(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC | SOCK_NONBLOCK, 0);
    bool listened = probe >= 0 && (connect_to(probe, path) || errno == EAGAIN);
    close_quietly(probe);
    return listened;
}

int admin_socket_bind(const char *path, bool replace, Error *error)
{
    struct stat status;
    if (lstat(path, &status) == 0 && !S_ISSOCK(status.st_mode)) {
        error_set(error, "%s is in the way: it is not a socket", path);
        return -1;
    }
    if (!replace && is_listened_on(path)) {
        error_set(error, "%s is in use; give each server an --admin-socket of its own", path);
        return -1;
    }
    unlink(path);
    /* The file takes its mode from the socket, so it is never open to others. */
    int listener = socket(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0);
    if (listener >= 0 && fchmod(listener, S_IRUSR | S_IWUSR) == 0 && bind_to(listener, path))
        return listener;
    error_set(error, "cannot make %s: %s", path, strerror(errno));
    close_quietly(listener);
    return -1;
}

int admin_socket_bind_spare(const char *database, size_t which)
{
    struct sockaddr_un address = spare_address(database, which);
    int listener = socket(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0);
    if (listener >= 0 && bind(listener, (struct sockaddr *)&address, sizeof address) == 0)
        return listener;
    close_quietly(listener);
    return -1;
}

static bool connect_to_spare(int socket, const char *database)
{
    for (size_t which = 0; which < ADMIN_SPARE_SOCKETS; which++) {
        struct sockaddr_un address = spare_address(database, which);
        if (connect(socket, (struct sockaddr *)&address, sizeof address) == 0)
            return true;
    }
    return false;
}

static bool peer_is(int socket, uid_t user)
{
    struct ucred peer;
    socklen_t size = sizeof peer;
    return getsockopt(socket, SOL_SOCKET, SO_PEERCRED, &peer, &size) == 0 && peer.uid == user;
}

bool admin_peer_is_owner(int socket)
{
    return peer_is(socket, geteuid()) || peer_is(socket, 0);
}

/* The folder's owner stands in for that of a database that has gone, or that is no file. */
static bool peer_owns(int socket, AdminPlace place, Arena *arena)
{
    struct stat status;
    if (place.chosen)
        return stat(path_folder(place.chosen, arena), &status) == 0 &&
               peer_is(socket, status.st_uid);
    if (database_is_url(place.database))
        return false;
    const char *path = path_resolve(place.database, arena);
    return (stat(path, &status) == 0 || stat(path_folder(path, arena), &status) == 0) &&
           peer_is(socket, status.st_uid);
}

#define AS_SERVERS_USER "; run this as the server's user"

static bool connect_to_place(int client, AdminPlace place, Arena *arena, Error *error)
{
    const char *path = admin_socket_path(place, arena);
    const char *database = place.database;
    if (!path)
        return connect_to_spare(client, database) ||
               error_set(error,
                         "no server on this machine holds %s; if it was given --admin-socket, name "
                         "that with --socket",
                         database_shown_name(database, arena));
    if (client >= 0 && connect_to(client, path))
        return true;
    if (errno != ENOENT && errno != ECONNREFUSED)
        return error_set(error, "cannot reach %s: %s%s", path, strerror(errno),
                         errno == EACCES ? AS_SERVERS_USER : "");
    if (place.chosen)
        return error_set(error, "no server listens on %s", path);
    return connect_to_spare(client, database) ||
           error_set(error, "no server holds %s%s", database,
                     access(database, F_OK) == 0 ? "" : ": there is no such file");
}

static bool reach(int client, AdminPlace place, Arena *arena, Error *error)
{
    if (!connect_to_place(client, place, arena, error))
        return false;
    const char *path = admin_socket_path(place, arena);
    if (!path)
        path = database_shown_name(place.database, arena);
    if (geteuid() != 0 && !peer_is(client, geteuid()))
        return error_set(error, "%s is served by another user" AS_SERVERS_USER, path);
    /* In a shared folder anyone could have put a socket there, to be sent a password. */
    return admin_peer_is_owner(client) || peer_owns(client, place, arena) ||
           error_set(error, "%s is served by a user who does not own the %s" AS_SERVERS_USER, path,
                     place.chosen ? "folder" : "database");
}

int admin_socket_connect(AdminPlace place, Error *error)
{
    Arena arena = {0};
    int client = socket(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0);
    bool reached = reach(client, place, &arena, error);
    arena_free(&arena);
    if (reached)
        return client;
    close_quietly(client);
    return -1;
}
