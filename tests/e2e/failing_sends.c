/* Preloaded into a client, this fails some sends as a network that comes and goes does. */
#include <errno.h>
#include <stdio.h>
#include <sys/socket.h>
#include <sys/syscall.h>
#include <unistd.h>

enum { SENDS_PER_FAILURE = 5 };

/* NOLINTNEXTLINE(readability-inconsistent-declaration-parameter-name) */
ssize_t sendmsg(int socket, const struct msghdr *message, int flags)
{
    static int sends;
    if (sends++ % SENDS_PER_FAILURE != 0)
        return syscall(SYS_sendmsg, socket, message, flags);
    fputs("a send failed\n", stderr);
    errno = ENETUNREACH;
    return -1;
}
