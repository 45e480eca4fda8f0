/* Heap allocation and growable arrays.
 *
 * Every size that comes from outside is limited before it gets here, so running out of memory is
 * not an input error: these functions abort rather than return NULL. */
#pragma once

#include <stddef.h>
#include <stdlib.h>

#define COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))

/* Zeroed room for `count` elements. Release it with free(). */
void *memory_alloc(size_t count, size_t size) __attribute__((returns_nonnull));
#define NEW(Type) ((Type *)memory_alloc(1, sizeof(Type)))
#define NEW_ARRAY(Type, count) ((Type *)memory_alloc((count), sizeof(Type)))

char *memory_copy_text(const char *text) __attribute__((returns_nonnull));

/* A growable array. All zeroes is an empty one. Growing moves the elements. */
#define ARRAY(Type)      \
    struct {             \
        Type *items;     \
        size_t count;    \
        size_t capacity; \
    }

#define ARRAY_RESERVE(array, wanted) \
    ((array).items =                 \
         memory_reserve((array).items, &(array).capacity, (wanted), sizeof(*(array).items)))

/* Appends a value, which may be a compound literal and must not read from the array. */
#define ARRAY_PUSH(array, ...) \
    (ARRAY_RESERVE(array, (array).count + 1), (array).items[(array).count++] = (__VA_ARGS__))

/* Makes an empty array that many zeroed elements. */
#define ARRAY_FILL(array, wanted)                 \
    ((array).count = (array).capacity = (wanted), \
     (array).items = memory_alloc((array).count, sizeof(*(array).items)))

/* Removes one element and keeps the order of the rest. */
#define ARRAY_REMOVE(array, index) \
    memory_remove((array).items, (array).count--, (index), sizeof(*(array).items))

#define ARRAY_FREE(array) \
    (free((void *)(array).items), (array).items = NULL, (array).count = (array).capacity = 0)

/* Loops with `element` pointing at each in turn. The body must not change the array's size. */
#define ARRAY_EACH(Type, element, array)                                                     \
    for (Type *element = (array).items; element && element != (array).items + (array).count; \
         element++)

/* The functions behind the macros. */
void *memory_grow(void *items, size_t *capacity, size_t wanted, size_t size)
    __attribute__((returns_nonnull));
void memory_remove(void *items, size_t count, size_t index, size_t size);

static inline void *memory_reserve(void *items, size_t *capacity, size_t wanted, size_t size)
{
    return items && wanted <= *capacity ? items : memory_grow(items, capacity, wanted, size);
}
