/* What the walks over a layout share. */
#pragma once

#include "base/layout.h"

#define EACH_MEMBER(member, of) \
    for (const LayoutMember *member = (of)->members; member->name; member++)

/* Every ARRAY has this layout, and every LIST starts like it. */
typedef ARRAY(char) AnyArray;

static inline MemberKind member_kind(const LayoutMember *member)
{
    return member->kind ? member->kind : member->deduced;
}

/* Its elements within `value`, without a capacity. */
static inline AnyArray member_elements(const LayoutMember *member, const void *value)
{
    char *place = (char *)value + member->offset;
    if (member->plurality == IN_PLACE)
        return (AnyArray){
            place, member->size == member->element_size ? 1 : member->size / member->element_size,
            0};
    AnyList list;
    __builtin_memcpy(&list, place, sizeof list);
    return (AnyArray){(char *)list.items, list.count, 0};
}

static inline void *pointer_at(const void *place)
{
    void *pointer;
    __builtin_memcpy((void *)&pointer, place, sizeof pointer);
    return pointer;
}
