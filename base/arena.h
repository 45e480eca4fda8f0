/* Memory for things that die together. All zeroes is an empty arena. */
#pragma once

#include <stdarg.h>
#include <stdbool.h>
#include <stddef.h>

typedef struct Arena {
    struct ArenaBlock *newest;
    bool used; /* since the last reset, which otherwise need not touch the block */
} Arena;

/* Zeroed room for `count` elements, aligned for any type. It never moves. */
void *arena_alloc(Arena *arena, size_t count, size_t size) __attribute__((returns_nonnull));
#define ARENA_NEW(arena, Type) ((Type *)arena_alloc((arena), 1, sizeof(Type)))
#define ARENA_ARRAY(arena, Type, count) ((Type *)arena_alloc((arena), (count), sizeof(Type)))

void *arena_copy(Arena *arena, const void *items, size_t count, size_t size);

/* A copy of `text`, or NULL for NULL. */
char *arena_text(Arena *arena, const char *text);

/* A terminated copy of `length` bytes. */
char *arena_slice(Arena *arena, const char *text, size_t length);

char *arena_format(Arena *arena, const char *format, ...) __attribute__((format(printf, 2, 3)));
char *arena_vformat(Arena *arena, const char *format, va_list arguments)
    __attribute__((format(printf, 2, 0)));

/* Forgets the contents but keeps one block, so that steady reuse allocates nothing. */
void arena_reset(Arena *arena);

void arena_free(Arena *arena);
