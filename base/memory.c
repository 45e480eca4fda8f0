#include "base/memory.h"

#include <stdint.h>
#include <stdio.h>
#include <string.h>

static void *or_abort(void *memory)
{
    if (!memory) {
        fputs("springberry: out of memory\n", stderr);
        abort();
    }
    return memory;
}

void *memory_alloc(size_t count, size_t size)
{
    return or_abort(calloc(count ? count : 1, size ? size : 1));
}

char *memory_copy_text(const char *text)
{
    return or_abort(strdup(text));
}

void *memory_grow(void *items, size_t *capacity, size_t wanted, size_t size)
{
    size_t doubled = *capacity ? *capacity * 2 : 4;
    *capacity = wanted > doubled ? wanted : doubled;
    return or_abort(*capacity <= SIZE_MAX / size ? realloc(items, *capacity * size) : NULL);
}

void memory_remove(void *items, size_t count, size_t index, size_t size)
{
    char *removed = (char *)items + index * size;
    memmove(removed, removed + size, (count - index - 1) * size);
}
