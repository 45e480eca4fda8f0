#include "server/content/script/script.h"
#include "tests/fuzz/fuzz.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    Arena arena = {0};
    Script script;
    script_parse(fuzz_file(data, size, &arena).bytes, &arena, &script, (ScriptFaults){0});
    ARRAY_EACH (const Op, op, script)
        fuzz_require(op->code < OPCODE_COUNT && op->text);
    arena_free(&arena);
    return 0;
}
