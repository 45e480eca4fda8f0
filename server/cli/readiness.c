#include "server/cli/readiness.h"

#include <errno.h>
#include <stddef.h>
#include <stdlib.h>
#include <string.h>
#include <sys/socket.h>
#include <sys/un.h>
#include <unistd.h>

/* Returns 0, or the cause of the failure. */
static int send_datagram(const char *path, const char *text)
{
    struct sockaddr_un address = {.sun_family = AF_UNIX};
    size_t length = strlen(path);
    if (length >= sizeof address.sun_path)
        return ENAMETOOLONG;
    memcpy(address.sun_path, path, length);
    if (path[0] == '@') /* the abstract namespace */
        address.sun_path[0] = '\0';
    socklen_t size = (socklen_t)(offsetof(struct sockaddr_un, sun_path) + length);

    int sender = socket(AF_UNIX, SOCK_DGRAM | SOCK_CLOEXEC, 0);
    if (sender < 0)
        return errno;
    ssize_t sent = TEMP_FAILURE_RETRY(
        sendto(sender, text, strlen(text), 0, (struct sockaddr *)&address, size));
    int cause = sent < 0 ? errno : 0;
    close(sender);
    return cause;
}

void readiness_announce(const Log *log)
{
    const char *path = getenv("NOTIFY_SOCKET");
    int cause = path && *path ? send_datagram(path, "READY=1") : 0;
    if (cause)
        log_write(log, LOG_WARNING, "cannot tell the service manager at %s that we are ready: %s",
                  path, strerror(cause));
}
