#include "server/cli/invitation.h"

#include <string.h>
#include <strings.h>

#include "protocol/secure/invite.h"
#include "server/host/fleet/advertised.h"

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

bool invitation_check_place(const char *kind, const char *address, const char *url, Error *error)
{
    Error cause;
    if (address && !address_check_family(address, &cause))
        return error_set(error, "%s-address: %s", kind, cause.message);
    if (address && !address_is_valid(address))
        return error_set(error,
                         "%s-address takes HOST or HOST:PORT with a port from 1 to 65535, not '%s'",
                         kind, address);
    return !url || url_is_valid(url) ||
           error_set(error,
                     "%s-url takes an address such as https://example.org/springberry, "
                     "with no ? or #, not %s",
                     kind, text_quote(url).text);
}

bool invitation_check(const Invitation *invitation, Error *error)
{
    if (!invitation_check_place("public", invitation->public_address, invitation->public_url,
                                error))
        return false;
    return name_is_valid(invitation->session) ||
           error_set(error,
                     "invite-session takes 1 to %d bytes of printable text, with no space at "
                     "either end",
                     MAX_NAME_BYTES);
}

void invitation_append(TextBuffer *out, const Invitation *invitation, const char *bound,
                       const PublicKey *key)
{
    TextBuffer address = {0};
    if (invitation->public_address)
        text_append(&address, invitation->public_address);
    else
        advertised_append_host(&address, bound);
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
    else
        advertised_append_host(out, bound);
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
