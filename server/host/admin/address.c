#include "server/host/admin/address.h"

#include <errno.h>
#include <fcntl.h>
#include <libgen.h>
#include <limits.h>
#include <stdio.h>
#include <string.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <sys/un.h>
#include <unistd.h>

#include "base/text.h"

char *admin_socket_path(const char *database, Error *error)
{
    char resolved[PATH_MAX];
    if (!realpath(database, resolved)) {
        error_set(error, "no server holds %s: %s", database, strerror(errno));
        return NULL;
    }
    TextBuffer path = {0};
    text_append_format(&path, "%s.sock", resolved);
    char *copy = memory_copy_text(text_of(&path));
    ARRAY_FREE(path);
    return copy;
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

int admin_socket_bind(const char *path, Error *error)
{
    struct stat status;
    if (lstat(path, &status) == 0 && !S_ISSOCK(status.st_mode)) {
        error_set(error, "%s is in the way: it is not a socket", path);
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

#define AS_SERVERS_USER "; run this as the server's user"

static bool reach(int client, const char *path, const char *database, Error *error)
{
    if (client < 0 || !connect_to(client, path)) {
        if (errno == ENOENT || errno == ECONNREFUSED)
            return error_set(error, "no server holds %s", database);
        return error_set(error, "cannot reach %s: %s%s", path, strerror(errno),
                         errno == EACCES ? AS_SERVERS_USER : "");
    }
    if (geteuid() != 0 && !peer_is(client, geteuid()))
        return error_set(error, "%s is served by another user" AS_SERVERS_USER, path);
    /* In a shared folder anyone could have put a socket there, to be sent a password. */
    struct stat status;
    if (admin_peer_is_owner(client) ||
        (stat(database, &status) == 0 && peer_is(client, status.st_uid)))
        return true;
    return error_set(error, "%s is served by a user who does not own the database", path);
}

int admin_socket_connect(const char *database, Error *error)
{
    char *path = admin_socket_path(database, error);
    if (!path)
        return -1;
    int client = socket(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0);
    bool reached = reach(client, path, database, error);
    free(path);
    if (reached)
        return client;
    close_quietly(client);
    return -1;
}
