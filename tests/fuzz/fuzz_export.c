#include "server/export/export.h"
#include "tests/fuzz/fuzz.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    Arena arena = {0};
    Diagnostics diagnostics = {0};
    TextBuffer again = {0};
    WholeSession session = {0};
    if (export_parse(fuzz_file(data, size, &arena), (Origin){&diagnostics, "export", ""}, &arena,
                     &session))
        export_write(&again, &session);
    ARRAY_FREE(again);
    diagnostics_free(&diagnostics);
    arena_free(&arena);
    return 0;
}
