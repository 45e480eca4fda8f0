/* The passwords that a client joins with. */
#include "base/password.h"

#include "client-sample/lib/client.h"

void sb_set_password(SbClient *client, const char *password, const char *session_password)
{
    client->password = arena_text(&client->arena, password);
    client->session_password = arena_text(&client->arena, session_password);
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
