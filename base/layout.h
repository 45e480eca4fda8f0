/* Descriptions of live structs, which own memory and point at each other. Each lists its members
 * once, and copying, freeing, hashing and printing follow from that list. A shape describes a plain
 * value for the wire instead, and can be a member of a layout.
 *
 *     LAYOUT(item_layout, Item, MEMBER(timer), MEMBER(carrier, LINK(entity_name)))
 */
#pragma once

#include "base/pool.h"
#include "base/shape.h"
#include "base/vec.h"

/* `owner` is the struct that holds the member, for a layout that depends on it. */
typedef const struct Layout *LayoutOf(const void *owner);

typedef enum MemberKind {
    MEMBER_OPAQUE, /* copied as it is, and not shown */
    MEMBER_BOOL,
    MEMBER_INTEGER, /* of 32 or 64 bits; a double counts as its bits */
    MEMBER_VEC,
    MEMBER_TEXT,       /* const char *, into the world or a pool */
    MEMBER_OWNED_TEXT, /* char * */
    MEMBER_POOL,
    MEMBER_ARENA, /* only as scratch */
    MEMBER_STRUCT,
    MEMBER_SHAPED,
    MEMBER_OWNED,      /* points at a block of its own, or is NULL */
    MEMBER_LINK,       /* points into something else that is copied with it, or is NULL */
    MEMBER_DEFINITION, /* points at something that never changes, or is NULL */
} MemberKind;

typedef enum Plurality {
    IN_PLACE, /* one, or a C array */
    IN_ARRAY,
    IN_LIST, /* whose elements never change, unless they are also a member of something */
} Plurality;

typedef struct LayoutMember {
    const char *name; /* NULL ends a list of members */
    size_t offset, size, element_size;
    Plurality plurality;
    MemberKind deduced, kind; /* the second, if it is given, overrules the first */
    LayoutOf *layout;         /* for a link or definition: just the members that name it */
    const Shape *shape;
    bool unshown;  /* it follows from other members, so it is neither hashed nor printed */
    bool scratch;  /* the same, and a copy starts without it */
    bool unlinked; /* nothing points into what it owns, which spares the copy some work */
} LayoutMember;

typedef struct Layout {
    size_t size;
    const LayoutMember *members;
    void (*clear_padding)(void *value); /* for layout_find_omission; may be NULL */
} Layout;

/* clang-format off */
#define MEMBER_KIND(value) _Generic((value), bool: MEMBER_BOOL, int: MEMBER_INTEGER,                \
    unsigned: MEMBER_INTEGER, int64_t: MEMBER_INTEGER, uint64_t: MEMBER_INTEGER,                    \
    double: MEMBER_INTEGER, Vec3: MEMBER_VEC, const char *: MEMBER_TEXT, char *: MEMBER_OWNED_TEXT, \
    Pool: MEMBER_POOL, Arena: MEMBER_ARENA, default: MEMBER_OPAQUE)
#define MEMBER_ROW(member, element, how, ...)                                                      \
    {#member, offsetof(Self, member), sizeof(__typeof__(((Self *)0)->member)),                     \
     sizeof(__typeof__(((Self *)0)->element)), how, .deduced = MEMBER_KIND(((Self *)0)->element),  \
     __VA_ARGS__}

/* A row: one value, a C array, an ARRAY or a LIST. What is not a plain value says what it is. */
#define MEMBER(member, ...) MEMBER_ROW(member, member, IN_PLACE, __VA_ARGS__)
#define MEMBERS(member, ...) MEMBER_ROW(member, member[0], IN_PLACE, __VA_ARGS__)
#define ARRAY_MEMBER(member, ...) MEMBER_ROW(member, member.items[0], IN_ARRAY, __VA_ARGS__)
#define LIST_MEMBER(member, ...) MEMBER_ROW(member, member.items[0], IN_LIST, __VA_ARGS__)

#define STRUCT(of) .kind = MEMBER_STRUCT, .layout = (of)
#define SHAPED(of) .kind = MEMBER_SHAPED, .shape = (of)
#define OWNED(of) .kind = MEMBER_OWNED, .layout = (of)
#define LINK(named_by) .kind = MEMBER_LINK, .layout = (named_by)
#define DEFINITION(named_by) .kind = MEMBER_DEFINITION, .layout = (named_by)
#define UNSHOWN_LINK .kind = MEMBER_LINK, .unshown = true
#define UNSHOWN .unshown = true
#define SCRATCH .scratch = true

#if __has_builtin(__builtin_clear_padding)
#define PADDING_CLEARER(name, Type) \
    static void name##_padding(void *value) { __builtin_clear_padding((Type *)value); }
#define PADDING_OF(name) name##_padding
#else
#define PADDING_CLEARER(name, Type)
#define PADDING_OF(name) NULL
#endif

/* Defines the LayoutOf `name`. It may follow `static`. */
#define LAYOUT(name, Type, ...)                                             \
    LayoutOf name;                                                          \
    PADDING_CLEARER(name, Type)                                             \
    const Layout *name(const void *owner)                                   \
    {                                                                       \
        typedef Type Self;                                                  \
        static const LayoutMember ROWS[] = {__VA_ARGS__, {0}};                    \
        static const Layout WHOLE = {sizeof(Self), ROWS, PADDING_OF(name)}; \
        return (void)owner, &WHOLE;                                         \
    }                                                                       \
    struct Layout
/* clang-format on */

/* A new block, which shares with `value` only what never changes. Free it with layout_free. */
void *layout_copy(const Layout *layout, const void *value);

/* Frees what `value` owns, but not `value` itself. */
void layout_release(const Layout *layout, void *value);

/* Frees both. Accepts NULL. */
void layout_free(const Layout *layout, void *value);

/* These two go by names and values, and leave out whatever is zero or empty. So a new member that
 * a session does not use changes neither. Arrays are printed as objects, by index. */
uint64_t layout_hash(uint64_t hash, const Layout *layout, const void *value);
void layout_append_json(TextBuffer *out, const Layout *layout, const void *value);

/* For tests: the name of a member within `value` that is followed by one which its layout omits, or
 * that is shown but cannot be. NULL if there is none. A small omission can pass for padding, unless
 * this is built by gcc and no long member comes before it. */
const char *layout_find_omission(const Layout *layout, const void *value);
