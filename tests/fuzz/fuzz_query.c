#include "server/content/script/query.h"
#include "server/sim/vocabulary.h"
#include "tests/fuzz/fuzz.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    Arena arena = {0};
    Query query;
    Error error;
    Vocabulary vocabulary = rules_vocabulary();
    query_parse(&vocabulary, fuzz_file(data, size, &arena).bytes, &arena, &query, &error);
    arena_free(&arena);
    return 0;
}
