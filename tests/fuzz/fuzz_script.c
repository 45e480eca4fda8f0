#include "server/content/script/script.h"
#include "server/sim/vocabulary.h"
#include "tests/fuzz/fuzz.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    Arena arena = {0};
    Script script;
    Vocabulary vocabulary = rules_vocabulary();
    script_parse(&vocabulary, fuzz_file(data, size, &arena).bytes, &arena, &script,
                 (ScriptFaults){0});
    ARRAY_EACH (const Op, op, script)
        fuzz_require(op->form->run && op->source);
    arena_free(&arena);
    return 0;
}
