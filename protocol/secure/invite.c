#include "protocol/secure/invite.h"

#include <sodium.h>
#include <string.h>
#include <strings.h>

static const char SCHEME[] = "springberry://";
static const char SPACES[] = " \t\r\n";
static const char UNRESERVED[] =
    "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789-._~";

bool address_check_family(const char *address, Error *error)
{
    enum { FEWEST_COLONS = 6 }; /* without a "::", and ending in a dotted quad */
    const char *groups = address + (*address == '[');
    size_t length = strspn(groups, "0123456789abcdefABCDEF:");
    size_t colons = 0;
    for (size_t i = 0; i < length; i++)
        if (groups[i] == ':' && (groups[i + 1] == ':' || ++colons == FEWEST_COLONS))
            return error_set(error, "IPv6 is not supported; use a host name or an IPv4 address");
    return true;
}

static bool decode_session(const char *text, const char *end, char *session)
{
    for (size_t length = 0; text < end; length++) {
        uint8_t byte = (uint8_t)*text++;
        if (byte == '%') {
            if (end - text < 2 || sodium_hex2bin(&byte, 1, text, 2, NULL, NULL, NULL) != 0)
                return false;
            text += 2;
        }
        if (byte == 0 || length == MAX_NAME_BYTES)
            return false;
        session[length] = (char)byte;
    }
    return !*session || name_is_valid(session);
}

static bool copy_address(const char *text, const char *end, Invite *invite, Error *error)
{
    if (end - text > MAX_ADDRESS_BYTES)
        return error_set(error, "an address is at most %d bytes", MAX_ADDRESS_BYTES);
    memcpy(invite->address, text, (size_t)(end - text));
    return true;
}

static const char *find(const char *text, const char *end, char wanted)
{
    const char *found = memchr(text, wanted, (size_t)(end - text));
    return found ? found : end;
}

bool invite_parse(const char *text, Invite *invite, Error *error)
{
    *invite = (Invite){0};
    text += strspn(text, SPACES); /* as pasted from a chat */
    const char *end = text + strlen(text);
    while (end > text && strchr(SPACES, end[-1]))
        end--;
    if (strncasecmp(text, SCHEME, strlen(SCHEME)) != 0)
        return copy_address(text, end, invite, error);

    text += strlen(SCHEME);
    const char *hash = find(text, end, '#');
    const char *slash = find(text, hash, '/');
    if (slash < hash && !decode_session(slash + 1, hash, invite->session))
        return error_set(error,
                         "the invite's session is not a percent-encoded name of 1 to %d bytes",
                         MAX_NAME_BYTES);
    invite->has_key = hash < end;
    if (invite->has_key && !key_parse(hash + 1, (size_t)(end - hash - 1), &invite->key))
        return error_set(error,
                         "the invite's key, after the #, is not %d characters of base64url; copy "
                         "the whole invite again",
                         KEY_CHARACTERS);
    return copy_address(text, slash, invite, error);
}

void invite_write_ending(TextBuffer *out, const char *session, const PublicKey *key)
{
    text_append(out, "/");
    for (; *session; session++) {
        if (strchr(UNRESERVED, *session))
            text_append_slice(out, session, 1);
        else
            text_append_format(out, "%%%02X", (unsigned)(uint8_t)*session);
    }
    KeyText written = key_text(key);
    text_append_format(out, "#%s", written.text);
}

void invite_write(TextBuffer *out, const char *address, const char *session, const PublicKey *key)
{
    text_append_format(out, "%s%s", SCHEME, address);
    invite_write_ending(out, session, key);
}
