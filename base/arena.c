#include "base/arena.h"

#include <stdalign.h>
#include <stdint.h>
#include <stdio.h>
#include <string.h>

#include "base/memory.h"

enum {
    FIRST_BLOCK = 512,
    LARGEST_BLOCK = 64 * 1024, /* blocks double up to this; a larger one serves a single request */
    KEPT_BLOCK = 4 * 1024,     /* by a reset: one busy moment should not cost its memory for good */
};

typedef struct ArenaBlock {
    struct ArenaBlock *older;
    size_t used;
    size_t size;
    alignas(max_align_t) unsigned char bytes[];
} ArenaBlock;

static void add_block(Arena *arena, size_t needed)
{
    size_t size = arena->newest ? arena->newest->size * 2 : FIRST_BLOCK;
    if (size > LARGEST_BLOCK)
        size = LARGEST_BLOCK;
    if (size < needed)
        size = needed;
    ArenaBlock *block = memory_alloc(1, sizeof(ArenaBlock) + size);
    block->older = arena->newest;
    block->size = size;
    arena->newest = block;
}

void *arena_alloc(Arena *arena, size_t count, size_t size)
{
    if (size && count > SIZE_MAX / 2 / size)
        abort();
    const size_t slack = alignof(max_align_t) - 1;
    size_t needed = (count * size + slack) & ~slack;
    if (!arena->newest || arena->newest->size - arena->newest->used < needed)
        add_block(arena, needed);
    void *memory = arena->newest->bytes + arena->newest->used;
    arena->newest->used += needed;
    arena->used = true;
    return memset(memory, 0, needed);
}

void *arena_copy(Arena *arena, const void *items, size_t count, size_t size)
{
    void *copy = arena_alloc(arena, count, size);
    return count ? memcpy(copy, items, count * size) : copy;
}

char *arena_text(Arena *arena, const char *text)
{
    return text ? arena_slice(arena, text, strlen(text)) : NULL;
}

char *arena_slice(Arena *arena, const char *text, size_t length)
{
    char *copy = arena_alloc(arena, length + 1, 1);
    return length ? memcpy(copy, text, length) : copy;
}

char *arena_format(Arena *arena, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    char *text = arena_vformat(arena, format, arguments);
    va_end(arguments);
    return text;
}

char *arena_vformat(Arena *arena, const char *format, va_list arguments)
{
    va_list measuring;
    va_copy(measuring, arguments);
    int length = vsnprintf(NULL, 0, format, measuring);
    va_end(measuring);
    size_t size = length > 0 ? (size_t)length + 1 : 1;
    char *text = arena_alloc(arena, size, 1);
    vsnprintf(text, size, format, arguments);
    return text;
}

static void free_blocks(ArenaBlock *block)
{
    while (block) {
        ArenaBlock *older = block->older;
        free(block);
        block = older;
    }
}

void arena_reset(Arena *arena)
{
    if (!arena->used)
        return;
    arena->used = false;
    if (arena->newest->size > KEPT_BLOCK) {
        arena_free(arena);
        return;
    }
    free_blocks(arena->newest->older);
    arena->newest->older = NULL;
    arena->newest->used = 0;
}

void arena_free(Arena *arena)
{
    free_blocks(arena->newest);
    *arena = (Arena){0};
}
