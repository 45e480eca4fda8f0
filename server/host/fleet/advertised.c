#include "server/host/fleet/advertised.h"

#include <arpa/inet.h>
#include <ifaddrs.h>
#include <net/if.h>
#include <string.h>

static void append_own_host(TextBuffer *out)
{
    char host[INET_ADDRSTRLEN] = "127.0.0.1";
    struct ifaddrs *interfaces = NULL;
    if (getifaddrs(&interfaces) == 0) {
        for (const struct ifaddrs *each = interfaces; each; each = each->ifa_next) {
            if (!each->ifa_addr || each->ifa_addr->sa_family != AF_INET ||
                (each->ifa_flags & (IFF_UP | IFF_LOOPBACK)) != IFF_UP)
                continue;
            struct sockaddr_in address;
            memcpy(&address, each->ifa_addr, sizeof address);
            inet_ntop(AF_INET, &address.sin_addr, host, sizeof host);
            break;
        }
        freeifaddrs(interfaces);
    }
    text_append(out, host);
}

void advertised_append_host(TextBuffer *out, const char *bound)
{
    size_t length = (size_t)(strrchr(bound, ':') - bound);
    if (strncmp(bound, "0.0.0.0:", length + 1) == 0 || strncmp(bound, "[::]:", length + 1) == 0)
        append_own_host(out);
    else
        text_append_slice(out, bound, length);
}

/* The host that was given, or else the socket's, with the socket's port. */
static const char *locate(const char *given, const char *bound, Arena *arena)
{
    TextBuffer host = {0};
    if (given)
        text_append_slice(&host, given, strcspn(given, ":"));
    else
        advertised_append_host(&host, bound);
    const char *address = arena_format(arena, "%s%s", text_of(&host), strrchr(bound, ':'));
    ARRAY_FREE(host);
    return address;
}

ServerAddresses advertised_addresses(ServerAddresses given, const char *bound,
                                     const char *web_bound, bool https, Arena *arena)
{
    ServerAddresses own = given;
    if (!given.address || !strchr(given.address, ':'))
        own.address = locate(given.address, bound, arena);
    if (given.url) {
        size_t length = strlen(given.url);
        length -= given.url[length - 1] == '/';
        own.url = arena_format(arena, "%.*s", (int)length, given.url);
    } else if (web_bound) {
        own.url = arena_format(arena, "%s://%s", https ? "https" : "http",
                               locate(given.address, web_bound, arena));
    }
    return own;
}
