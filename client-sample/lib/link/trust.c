#include "client-sample/lib/link/trust.h"

#include <libgen.h>
#include <stdio.h>

#include "client-sample/lib/client.h"
#include "client-sample/lib/convert.h"
#include "client-sample/lib/link/known_hosts.h"
#include "protocol/secure/invite.h"

_Static_assert((int)SB_NAME_SIZE == MAX_NAME_BYTES + 1, "any session's name fits");

bool trust_check(Trust *trust, const char *address, const Link *link, Error *error)
{
    if (trust->pinned && !key_equal(&trust->key, &link->server_key))
        return error_set(error,
                         "the server at %s does not have the key %s, so it may be an impostor; "
                         "ask the host for a new invite",
                         address, trust->met ? "that it had before" : "in the invite");
    bool loopback = ENET_NET_TO_HOST_32(link->peer->address.host) >> 24 == IN_LOOPBACKNET;
    if (!trust->met && trust->known_hosts && !loopback &&
        !known_hosts_check(trust->known_hosts, address, &link->server_key, trust->pinned, error))
        return false;
    trust->key = link->server_key;
    trust->pinned = trust->met = true;
    return true;
}

void sb_use_known_hosts(SbClient *client, const char *identity_path)
{
    client->identity = arena_text(&client->arena, identity_path);
    const char *folder = dirname(arena_text(&client->arena, identity_path));
    client->trust.known_hosts = arena_format(&client->arena, "%s/known_hosts", folder);
}

bool sb_invite_session(const char *address, char session[SB_NAME_SIZE], char error[SB_ERROR_SIZE])
{
    Invite invite;
    Error cause;
    bool valid = invite_parse(or_empty(address), &invite, &cause);
    snprintf(session, SB_NAME_SIZE, "%s", valid ? invite.session : "");
    snprintf(error, SB_ERROR_SIZE, "%s", valid ? "" : cause.message);
    return valid;
}
