#include "client-sample/lib/link/spelling.h"

#include <unistd.h>

#include "client-sample/lib/client.h"
#include "protocol/names/names.h"

/* A token is good on every server, so none may ask for that of another name. */
static bool is_respelling(const char *offered, const char *typed)
{
    return name_is_valid(offered) && names_match(offered, typed);
}

bool spelling_adopt(SbClient *client, const Event *refused)
{
    const char *session = refused->parting.session;
    const char *player = refused->parting.player;
    const char *identity = client->identity;
    SbSession *own = &client->session;
    if (client->joined || !identity || refused->parting.reason != REASON_NAME_TAKEN ||
        !is_respelling(session, own->session) || !is_respelling(player, own->player))
        return false;
    client->identity = NULL;

    char token[SB_TOKEN_SIZE];
    char error[SB_ERROR_SIZE];
    if (access(identity, R_OK) != 0 ||
        !sb_identity_token(identity, own->session, own->player, token, error) ||
        !text_equal(token, own->token) ||
        !sb_identity_token(identity, session, player, token, error))
        return false;
    own->session = arena_text(&client->arena, session);
    own->player = arena_text(&client->arena, player);
    own->token = arena_text(&client->arena, token);
    return true;
}
