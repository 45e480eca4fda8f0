#include "persistence/bugfables/container.h"
#include "persistence/bugfables/convert.h"
#include "tests/fuzz/fuzz.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    Arena arena = {0};
    BugFablesFile file;
    BugFablesSave save;
    Error error;
    bool unpacked = bugfables_unpack(fuzz_file(data, size, &arena), &arena, &file, &error);
    for (int slot = 0; unpacked && slot < file.slot_count; slot++)
        if (bugfables_parse(file.slots[slot], &arena, &save, &error))
            bugfables_convert(&save, bugfables_player_name(&save, &arena), &arena);
    arena_free(&arena);
    return 0;
}
