/* The passwords that a client joins with. */
#include "base/password.h"

#include "client-sample/lib/client.h"
#include "client-sample/lib/convert.h"

_Static_assert((int)SB_MAX_PASSWORD_BYTES == MAX_PASSWORD_BYTES, "the limit is the protocol's");

void sb_set_password(SbClient *client, const char *password, const char *session_password)
{
    if (*or_empty(password))
        client->password = arena_text(&client->arena, password);
    if (*or_empty(session_password))
        client->session_password = arena_text(&client->arena, session_password);
}

void sb_copy_password(SbClient *client, const SbClient *from)
{
    sb_set_password(client, from->password, from->session_password);
}

bool sb_load_password(SbClient *client, const char *path, char error[SB_ERROR_SIZE])
{
    if (!path) {
        sb_set_password(client, getenv("SPRINGBERRY_PASSWORD"),
                        getenv("SPRINGBERRY_SESSION_PASSWORD"));
        return true;
    }
    Password lines[2];
    Error problem;
    if (!password_read_file(path, lines, COUNT_OF(lines), &problem)) {
        snprintf(error, SB_ERROR_SIZE, "%s", problem.message);
        return false;
    }
    sb_set_password(client, lines[0].text, lines[1].text);
    return true;
}
