#include "server/cli/invitation.h"

#include <arpa/inet.h>
#include <ifaddrs.h>
#include <net/if.h>
#include <string.h>
#include <strings.h>

#include "protocol/secure/invite.h"

static const char EVERY_INTERFACE[] = "0.0.0.0:";
static const char EVERY_IPV6_INTERFACE[] = "[::]:";
static const char HOST_CHARACTERS[] =
    "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789-._";

static bool address_is_valid(const char *address)
{
    const char *rest = address + strspn(address, HOST_CHARACTERS);
    int64_t port = 0;
    return rest > address && strlen(address) <= MAX_ADDRESS_BYTES &&
           (!*rest || (*rest == ':' && !rest[1 + strspn(rest + 1, "0123456789")] &&
                       text_to_integer(rest + 1, 1, UINT16_MAX, &port)));
}

static bool starts_with(const char *text, const char *start)
{
    return strncasecmp(text, start, strlen(start)) == 0;
}

static bool url_is_valid(const char *url)
{
    if (!starts_with(url, "http://") && !starts_with(url, "https://"))
        return false;
    const char *host = strchr(url, '/') + 2;
    return *host && *host != '/' && text_is_printable(url) && !strpbrk(url, " ?#");
}

bool invitation_check(const Invitation *invitation, Error *error)
{
    Error cause;
    if (invitation->public_address && !address_check_family(invitation->public_address, &cause))
        return error_set(error, "public-address: %s", cause.message);
    if (invitation->public_address && !address_is_valid(invitation->public_address))
        return error_set(error,
                         "public-address takes HOST or HOST:PORT with a port from 1 to 65535, not "
                         "'%s'",
                         invitation->public_address);
    if (invitation->public_url && !url_is_valid(invitation->public_url))
        return error_set(error,
                         "public-url takes an address such as https://example.org/springberry, "
                         "with no ? or #, not %s",
                         text_quote(invitation->public_url).text);
    return name_is_valid(invitation->session) ||
           error_set(error,
                     "invite-session takes 1 to %d bytes of printable text, with no space at "
                     "either end",
                     MAX_NAME_BYTES);
}

/* The first address that another machine might reach, or else the loopback one. */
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

void invitation_append(TextBuffer *out, const Invitation *invitation, const char *bound,
                       const PublicKey *key)
{
    TextBuffer address = {0};
    if (invitation->public_address)
        text_append(&address, invitation->public_address);
    else if (starts_with(bound, EVERY_INTERFACE))
        append_own_host(&address);
    else
        text_append(&address, bound);
    if (!strchr(text_of(&address), ':'))
        text_append(&address, strchr(bound, ':'));

    TextBuffer invite = {0};
    invite_write(&invite, text_of(&address), invitation->session, key);
    text_append_format(out, "invite: %s\n", text_of(&invite));
    ARRAY_FREE(invite);
    ARRAY_FREE(address);
}

/* The public address's own port is the UDP one, so only its host counts here. */
static void append_web_address(TextBuffer *out, const char *public_address, const char *bound)
{
    const char *port = strrchr(bound, ':');
    if (public_address)
        text_append_slice(out, public_address, strcspn(public_address, ":"));
    else if (starts_with(bound, EVERY_INTERFACE) || starts_with(bound, EVERY_IPV6_INTERFACE))
        append_own_host(out);
    else
        text_append_slice(out, bound, (size_t)(port - bound));
    text_append(out, port);
}

void invitation_append_link(TextBuffer *out, const Invitation *invitation, const char *scheme,
                            const char *bound, const PublicKey *key)
{
    const char *url = invitation->public_url;
    if (url) {
        size_t length = strlen(url);
        text_append_slice(out, url, url[length - 1] == '/' ? length - 1 : length);
    } else {
        text_append_format(out, "%s://", scheme);
        append_web_address(out, invitation->public_address, bound);
    }
    text_append(out, "/play");
    invite_write_ending(out, invitation->session, key);
}
