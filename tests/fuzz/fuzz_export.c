#include "server/export/export.h"
#include "tests/fuzz/fuzz.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    Arena arena = {0};
    Diagnostics diagnostics = {0};
    Imported imported;
    FILE *input = fmemopen(fuzz_file(data, size, &arena).bytes, size, "r");
    FILE *output = fopen("/dev/null", "we");
    if (!input || !output)
        abort();
    if (export_read(input, (Origin){&diagnostics, "export", ""}, &imported))
        export_write(output, "export", &imported.session, &(Error){0});
    fclose(input);
    fclose(output);
    imported_free(&imported);
    diagnostics_free(&diagnostics);
    arena_free(&arena);
    return 0;
}
