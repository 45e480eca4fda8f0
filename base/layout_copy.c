/* Copying and freeing by a layout. */
#include <string.h>

#include "base/layout_walk.h"

typedef struct Block {
    uintptr_t start;
    size_t size;
    char *copy;
} Block;

typedef struct Link {
    void *place;     /* in the copy, and still pointing at the original */
    bool may_be_out; /* of every block */
} Link;

typedef struct Copying {
    ARRAY(Block) blocks;
    ARRAY(Link) links;
} Copying;

static void set_pointer(void *place, const void *pointer)
{
    memcpy(place, (const void *)&pointer, sizeof pointer);
}

/* With room for a text's terminator. */
static char *copy_block(Copying *copying, const void *original, size_t size, bool unlinked)
{
    char *copy = memory_grow(NULL, &(size_t){0}, size + 1, 1);
    memcpy(copy, original, size);
    copy[size] = '\0';
    if (!unlinked)
        ARRAY_PUSH(copying->blocks, (Block){(uintptr_t)original, size, copy});
    return copy;
}

static void take_members(Copying *copying, const Layout *layout, char *value);

/* `owner` is the copy, whose links still lead to the original. */
static void take_element(Copying *copying, const LayoutMember *member, void *owner, void *element)
{
    MemberKind kind = member_kind(member);
    if (kind == MEMBER_STRUCT) {
        take_members(copying, member->layout(owner), element);
    } else if (kind == MEMBER_POOL) {
        *(Pool *)element = pool_share(element);
    } else if (!pointer_at(element)) {
        return;
    } else if (kind == MEMBER_LINK) {
        ARRAY_PUSH(copying->links, (Link){element, false});
    } else if (kind == MEMBER_OWNED_TEXT) {
        set_pointer(element, memory_copy_text(pointer_at(element)));
    } else if (kind == MEMBER_OWNED) {
        const Layout *layout = member->layout(owner);
        char *copy = copy_block(copying, pointer_at(element), layout->size, member->unlinked);
        set_pointer(element, copy);
        take_members(copying, layout, copy);
    }
}

static bool is_plain(MemberKind kind)
{
    return kind <= MEMBER_TEXT || kind == MEMBER_SHAPED || kind == MEMBER_DEFINITION;
}

/* Makes a value that has just been copied byte for byte independent of the original. */
static void take_members(Copying *copying, const Layout *layout, char *value)
{
    EACH_MEMBER (member, layout) {
        bool plain = is_plain(member_kind(member));
        if (plain && member->plurality == IN_PLACE && !member->scratch)
            continue;
        char *place = value + member->offset;
        AnyArray elements = member_elements(member, value);
        if (member->scratch || (member->plurality == IN_ARRAY && !elements.count)) {
            memset(place, 0, member->size);
            continue;
        }
        if (member->plurality == IN_LIST) {
            ARRAY_PUSH(copying->links, (Link){place, true});
            continue;
        }
        if (member->plurality == IN_ARRAY) {
            elements.items = copy_block(copying, elements.items,
                                        elements.count * member->element_size, member->unlinked);
            elements.capacity = elements.count;
            memcpy(place, &elements, sizeof elements);
        }
        for (size_t i = 0; !plain && i < elements.count; i++)
            take_element(copying, member, value, elements.items + i * member->element_size);
    }
}

static int by_start(const void *a, const void *b)
{
    uintptr_t first = ((const Block *)a)->start, second = ((const Block *)b)->start;
    return (first > second) - (first < second);
}

static int by_holding(const void *address, const void *found)
{
    const Block *block = found;
    uintptr_t at = *(const uintptr_t *)address;
    return at < block->start ? -1 : at - block->start >= block->size;
}

void *layout_copy(const Layout *layout, const void *value)
{
    Copying copying = {0};
    ARRAY_RESERVE(copying.blocks, 128);
    ARRAY_RESERVE(copying.links, 512);
    char *copy = copy_block(&copying, value, layout->size, false);
    take_members(&copying, layout, copy);
    qsort(copying.blocks.items, copying.blocks.count, sizeof(Block), by_start);
    const Block *block = NULL;
    ARRAY_EACH (const Link, link, copying.links) {
        uintptr_t at = (uintptr_t)pointer_at(link->place);
        if (!block || by_holding(&at, block))
            block =
                bsearch(&at, copying.blocks.items, copying.blocks.count, sizeof(Block), by_holding);
        if (block)
            set_pointer(link->place, block->copy + (at - block->start));
        else if (!link->may_be_out)
            abort(); /* it dangles, or what it points into is not described */
    }
    ARRAY_FREE(copying.blocks);
    ARRAY_FREE(copying.links);
    return copy;
}

static void release_element(const LayoutMember *member, const void *owner, void *element)
{
    MemberKind kind = member_kind(member);
    if (kind == MEMBER_STRUCT)
        layout_release(member->layout(owner), element);
    else if (kind == MEMBER_OWNED && pointer_at(element))
        layout_free(member->layout(owner), pointer_at(element));
    else if (kind == MEMBER_OWNED_TEXT)
        free(pointer_at(element));
    else if (kind == MEMBER_POOL)
        pool_release(element);
    else if (kind == MEMBER_ARENA)
        arena_free(element);
}

void layout_release(const Layout *layout, void *value)
{
    EACH_MEMBER (member, layout) {
        bool owns = !is_plain(member_kind(member)) && member->kind != MEMBER_LINK;
        if (member->plurality == IN_LIST || (!owns && member->plurality == IN_PLACE))
            continue;
        AnyArray elements = member_elements(member, value);
        for (size_t i = 0; owns && i < elements.count; i++)
            release_element(member, value, elements.items + i * member->element_size);
        if (member->plurality == IN_ARRAY)
            free(elements.items);
    }
}

void layout_free(const Layout *layout, void *value)
{
    if (value)
        layout_release(layout, value);
    free(value);
}
