/* Binary JMP, CSV and JSON tables. */
#include "server/content/tables/table.h"
#include "tests/fuzz/fuzz.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    Arena arena = {0};
    Diagnostics diagnostics = {0};
    TextBuffer json = {0};
    const Table *table =
        table_parse(fuzz_file(data, size, &arena), (Origin){&diagnostics, "table", ""}, &arena);
    fuzz_require(table || diagnostics.errors > 0);
    if (table) {
        table_check_columns(table);
        table_append_json(&json, table);
    }
    ARRAY_FREE(json);
    diagnostics_free(&diagnostics);
    arena_free(&arena);
    return 0;
}
