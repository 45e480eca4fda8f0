/* Players who all join at once, with no scene to build, which times the server.
 *
 *     join-crowd PORT SESSIONS SEATS
 */
#include <stdio.h>
#include <stdlib.h>

#include "client-sample/bot/pace.h"
#include "protocol/model/limits.h"
#include "tests/bench/joiner.h"

enum { MAX_PLAYERS = 1000, PATIENCE_SECONDS = 30 };

int main(int argc, char **argv)
{
    static Joiner joiners[MAX_PLAYERS];
    int64_t port = 0;
    int64_t sessions = 0;
    int64_t seats = 0;
    if (argc != 4 || !text_to_integer(argv[1], 1, UINT16_MAX, &port) ||
        !text_to_integer(argv[3], 1, MAX_SEATS, &seats) ||
        !text_to_integer(argv[2], 1, MAX_PLAYERS / seats, &sessions)) {
        fputs("Usage: join-crowd PORT SESSIONS SEATS\n", stderr);
        return EXIT_FAILURE;
    }
    long count = (long)(sessions * seats);
    double began = seconds_now();
    for (long i = 0; i < count; i++) /* parties arrive mixed, as strangers would */
        joiner_start(&joiners[i], port, i % (long)sessions, i / (long)sessions);
    long joined = 0;
    while (joined < count && seconds_now() < began + PATIENCE_SECONDS) {
        joined = 0;
        for (long i = 0; i < count; i++)
            joined += joiner_update(&joiners[i]);
    }
    printf("{\"joined\":%ld,\"join_seconds\":%.2f}\n", joined, seconds_now() - began);
    for (long i = 0; i < count; i++)
        link_close(&joiners[i].link);
    return joined == count ? EXIT_SUCCESS : EXIT_FAILURE;
}
