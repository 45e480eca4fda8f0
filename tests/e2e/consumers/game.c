/* Walks to the coin at (2, 0) and prints the party's money. */
#include <poll.h>
#include <springberry.h>
#include <stdio.h>
#include <time.h>

/* The library uses these names inside itself. A game has to be free to use them too. */
int arena_alloc, text_append, body_step, client_request;

int main(int argc, char **argv)
{
    if (argc != 2)
        return 2;
    char token[SB_TOKEN_SIZE], error[SB_ERROR_SIZE];
    if (!sb_identity_token("game.identity", "party", "Ada", token, error)) {
        fprintf(stderr, "%s\n", error);
        return 1;
    }
    SbClient *client = sb_connect(argv[1], "party", "Ada", token);
    while (sb_state(client) != SB_STATE_CLOSED && sb_money(client) == 0) {
        struct timespec now;
        clock_gettime(CLOCK_MONOTONIC, &now);
        sb_update(client, (double)now.tv_sec + (double)now.tv_nsec / 1e9);
        for (const SbEvent *event; (event = sb_next_event(client));)
            if (event->type == SB_EVENT_READY)
                sb_walk_to(client, 2, 0);
        poll(&(struct pollfd){.fd = sb_socket(client), .events = POLLIN}, 1, 4);
    }
    printf("%d\n", sb_money(client));
    sb_free(client);
    return 0;
}
