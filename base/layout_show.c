/* Hashing, printing and checking by a layout. */
#include <inttypes.h>
#include <string.h>

#include "base/hash.h"
#include "base/layout_walk.h"

/* Prints to `out`, or hashes if that is NULL. */
typedef struct Showing {
    TextBuffer *out;
    uint64_t hash;
} Showing;

static bool show_members(Showing *showing, const Layout *layout, const void *value);

static bool show_integer(Showing *showing, int64_t number)
{
    if (showing->out)
        text_append_format(showing->out, "%" PRId64, number);
    showing->hash = hash_number(showing->hash, (uint64_t)number);
    return number != 0;
}

static bool show_text(Showing *showing, const char *text)
{
    if (text && showing->out)
        text_append_json(showing->out, text);
    showing->hash = hash_text(showing->hash, text);
    return text != NULL;
}

static bool show_shaped(Showing *showing, const Shape *shape, const void *value)
{
    if (showing->out)
        shape_append_json(showing->out, shape, value);
    showing->hash = hash_shape(showing->hash, shape, value);
    static const uint64_t ZEROES[64]; /* more than any value that a layout holds */
    return !shape_equal(shape, value, ZEROES);
}

static void show_mark(Showing *showing, const char *mark)
{
    if (showing->out)
        text_append(showing->out, mark);
    showing->hash = hash_number(showing->hash, (uint64_t)*mark);
}

static bool show_vec(Showing *showing, Vec3 vec)
{
    show_mark(showing, "[");
    show_integer(showing, vec.x);
    show_mark(showing, ", ");
    show_integer(showing, vec.y);
    show_mark(showing, ", ");
    show_integer(showing, vec.z);
    show_mark(showing, "]");
    return !vec_equal(vec, (Vec3){0});
}

/* These return false for a blank value, and the caller takes back what they have shown. */
static bool show_element(Showing *showing, const LayoutMember *member, const void *owner,
                         const void *element)
{
    int64_t wide = 0;
    switch (member_kind(member)) {
    case MEMBER_BOOL:
        show_mark(showing, "true");
        return *(const bool *)element;
    case MEMBER_INTEGER:
        memcpy(&wide, element, member->element_size == sizeof wide ? sizeof wide : 0);
        return show_integer(showing,
                            member->element_size == sizeof wide ? wide : *(const int32_t *)element);
    case MEMBER_VEC:
        return show_vec(showing, *(const Vec3 *)element);
    case MEMBER_TEXT:
    case MEMBER_OWNED_TEXT:
        return show_text(showing, pointer_at(element));
    case MEMBER_SHAPED:
        return show_shaped(showing, member->shape, element);
    case MEMBER_STRUCT:
        return show_members(showing, member->layout(owner), element);
    case MEMBER_OWNED:
        return pointer_at(element) &&
               show_members(showing, member->layout(owner), pointer_at(element));
    case MEMBER_LINK:
    case MEMBER_DEFINITION:
        if (pointer_at(element))
            show_members(showing, member->layout(owner), pointer_at(element));
        return pointer_at(element) != NULL;
    default:
        return false;
    }
}

/* How much had been shown at some point. */
typedef struct Bookmark {
    size_t length;
    uint64_t hash;
} Bookmark;

static Bookmark begin_entry(Showing *showing, bool follows_one, const char *name, size_t index)
{
    Bookmark before = {showing->out ? showing->out->count : 0, showing->hash};
    if (showing->out && name)
        text_append_format(showing->out, "%s\"%s\": ", follows_one ? ", " : "", name);
    else if (showing->out)
        text_append_format(showing->out, "%s\"%zu\": ", follows_one ? ", " : "", index);
    showing->hash = name ? hash_text(showing->hash, name) : hash_number(showing->hash, index);
    return before;
}

static bool end_entry(Showing *showing, Bookmark before, bool keep)
{
    if (!keep && showing->out)
        showing->out->count = before.length;
    showing->hash = keep ? showing->hash : before.hash;
    return keep;
}

static bool show_member(Showing *showing, const LayoutMember *member, const void *value)
{
    AnyArray elements = member_elements(member, value);
    if (member->plurality == IN_PLACE && elements.count == 1)
        return show_element(showing, member, value, elements.items);
    bool any = false;
    show_mark(showing, "{");
    for (size_t i = 0; i < elements.count; i++) {
        Bookmark before = begin_entry(showing, any, NULL, i);
        any |= end_entry(
            showing, before,
            show_element(showing, member, value, elements.items + i * member->element_size));
    }
    show_mark(showing, "}");
    return any;
}

static bool show_members(Showing *showing, const Layout *layout, const void *value)
{
    bool any = false;
    show_mark(showing, "{");
    EACH_MEMBER (member, layout) {
        if (member->unshown || member->scratch)
            continue;
        Bookmark before = begin_entry(showing, any, member->name, 0);
        any |= end_entry(showing, before, show_member(showing, member, value));
    }
    show_mark(showing, "}");
    return any;
}

uint64_t layout_hash(uint64_t hash, const Layout *layout, const void *value)
{
    Showing showing = {NULL, hash};
    show_members(&showing, layout, value);
    return showing.hash;
}

void layout_append_json(TextBuffer *out, const Layout *layout, const void *value)
{
    show_members(&(Showing){out, 0}, layout, value);
}

static const char *find_omission_within(const LayoutMember *member, const void *value)
{
    if (member_kind(member) == MEMBER_OPAQUE && !member->unshown && !member->scratch)
        return member->name;
    AnyArray elements = member_elements(member, value);
    const char *found = NULL;
    for (size_t i = 0; !found && i < elements.count && member->plurality != IN_LIST; i++) {
        const void *element = elements.items + i * member->element_size;
        const void *inner = member->kind == MEMBER_STRUCT  ? element
                            : member->kind == MEMBER_OWNED ? pointer_at(element)
                                                           : NULL;
        found = inner ? layout_find_omission(member->layout(value), inner) : NULL;
    }
    return found;
}

/* The offset of the first byte that is neither described nor padding, or else the size. */
static size_t find_undescribed(const Layout *layout)
{
    enum { LONG_MEMBER = 64, LEAST_SURE_GAP = 8 };
    char *used = NEW_ARRAY(char, layout->size);
    char *described = NEW_ARRAY(char, layout->size);
    if (layout->clear_padding)
        layout->clear_padding(memset(used, 1, layout->size));
    size_t trusted = layout->size; /* gcc 12 misplaces the padding that follows a long array */
    EACH_MEMBER (member, layout) {
        memset(described + member->offset, 1, member->size);
        trusted = member->size > LONG_MEMBER && member->offset < trusted ? member->offset : trusted;
    }
    size_t at = 0;
    for (size_t gap = 0; at < layout->size; at++) {
        gap = described[at] ? 0 : gap + 1;
        if (gap == LEAST_SURE_GAP || (gap && used[at] && at < trusted))
            break;
    }
    free(used);
    free(described);
    return at;
}

const char *layout_find_omission(const Layout *layout, const void *value)
{
    size_t at = find_undescribed(layout);
    const char *found = at < layout->size ? layout->members->name : NULL;
    EACH_MEMBER (member, layout)
        if (at < layout->size && member->offset < at)
            found = member->name;
    EACH_MEMBER (member, layout)
        found = found ? found : find_omission_within(member, value);
    return found;
}
