#include "client-sample/lib/link/spelling.h"

#include <unistd.h>

#include "client-sample/lib/client.h"

bool spelling_adopt(SbClient *client, const Event *refused)
{
    const char *session = refused->parting.session;
    const char *player = refused->parting.player;
    const char *identity = client->identity;
    SbSession *own = &client->session;
    if (client->joined || !identity || refused->parting.reason != REASON_NAME_TAKEN ||
        !name_is_valid(session) || !name_is_valid(player))
        return false;
    client->identity = NULL;

    char token[SB_TOKEN_SIZE];
    char error[SB_ERROR_SIZE];
    if (access(identity, R_OK) != 0 ||
        !sb_identity_token(identity, own->session, own->player, token, error) ||
        !text_equal(token, own->token) ||
        !sb_identity_token(identity, session, player, token, error))
        return false;
    /* The session stays: after an import, the claimed name may be that of another. */
    own->player = arena_text(&client->arena, player);
    own->token = arena_text(&client->arena, token);
    return true;
}
