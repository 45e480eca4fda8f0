#include "server/host/admin/request.h"
#include "tests/fuzz/fuzz.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    Arena arena = {0};
    AdminRequest request;
    Error error;
    if (admin_parse((const char *)data, size, &arena, &request, &error))
        fuzz_require(admin_verb_name(request.verb) != NULL);
    arena_free(&arena);
    return 0;
}
