/* Invites and known hosts. */
#include <libgen.h>
#include <stdio.h>

#include "client-sample/lib/client.h"
#include "client-sample/lib/convert.h"
#include "protocol/secure/invite.h"

_Static_assert((int)SB_NAME_SIZE == MAX_NAME_BYTES + 1, "any session's name fits");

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
