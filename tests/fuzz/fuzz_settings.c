/* A config file, read against an option of each sort. */
#include "server/cli/settings.h"
#include "tests/fuzz/fuzz.h"

enum { MOST_PLAYERS = 4000 };

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    static const char *const LEVELS[] = {"debug", "info", NULL};
    const char *world = "";
    const char *listen = "";
    int players = 1;
    int seats = 1;
    int level = 0;
    bool plain = false;
    const Option options[] = {
        {"max-seats", "N", "", .number = &seats, .min = 1, .max = MOST_PLAYERS},
        {"max-players", "N", "", .number = &players, .min = 1, .max = MOST_PLAYERS},
        {"world", "DIR", "", .text = &world, .path = true},
        {"listen", "HOST:PORT", "", .text = &listen},
        {"log-level", "LEVEL", "", .number = &level, .choices = LEVELS},
        {"allow-plain", NULL, "", .flag = &plain},
        {0},
    };
    bool given[COUNT_OF(options)] = {true}; /* as if by a flag, which the file must not override */

    Arena arena = {0};
    Error error = {0};
    FuzzPath path = fuzz_path(data, size);
    bool read = settings_read_file(path.text, options, given, &arena, &error);
    bool in_range = players >= 1 && players <= MOST_PLAYERS && (level == 0 || level == 1);
    fuzz_require(read ? in_range && world && listen : *error.message);
    fuzz_require(seats == 1);
    close(path.descriptor);
    arena_free(&arena);
    return 0;
}
