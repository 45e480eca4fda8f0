#include "server/content/tables/columns.h"

#include <string.h>

#include "base/text.h"

enum { HASH_MODULUS = 33554393, HASH_DIGITS = 8 };

/* clang-format off */
static const char *const TEXTS[] = {
    "name", "create_name", "path_name", "CodeName", "cond_string_arg0", "string_arg0",
    "CharacterName", "character_name", "type", "next",
    "item0", "item1", "item2", "item3", "item4", "item5", "item6", "item7", "item8", "item9",
    "item10", "item11", "item12", "item13", "item14", "item15", "item16", "item17", "item18",
    "item19", NULL,
};

static const char *const FLOATS[] = {
    "pos_x", "pos_y", "pos_z", "dir_x", "dir_y", "dir_z", "scale_x", "scale_y", "scale_z",
    "pnt0_x", "pnt0_y", "pnt0_z", "pnt1_x", "pnt1_y", "pnt1_z", "pnt2_x", "pnt2_y", "pnt2_z", NULL,
};

static const char *const INTEGERS[] = {
    "room_no", "appear_flag", "disappear_flag", "event_set_no", "item_table", "appear_point",
    "msg_no", "cond_type", "attack_type", "move_type", "appear_type", "invisible", "stay",
    "cond_arg0", "arg0", "arg1", "arg2", "arg3", "arg4", "arg5", "do_type",
    "EventNo", "EventArea", "EventFlag", "EventLoad", "EventTime", "EventTime2", "EventTime3",
    "EventTime4", "EventLock", "PlayerStop", "event_parameter", "EventIf",
    "no", "num_pnt", "closed", "use", "next_room", "OpenDoorNo", NULL,
};
/* clang-format on */

static const char *const *const KNOWN[] = {
    [COLUMN_INTEGER] = INTEGERS, [COLUMN_FLOAT] = FLOATS, [COLUMN_TEXT] = TEXTS};

uint32_t column_hash(const char *name)
{
    uint32_t hash = 0;
    for (; *name; name++) /* the shift overflows, as it does in the game */
        hash = ((hash << 8) + (unsigned char)*name) % HASH_MODULUS;
    return hash;
}

Column column_hashed(uint32_t hash, Arena *arena)
{
    for (ColumnType type = COLUMN_INTEGER; type <= COLUMN_TEXT; type++)
        for (const char *const *name = KNOWN[type]; *name; name++)
            if (column_hash(*name) == hash)
                return (Column){*name, hash, type, true};
    return (Column){arena_format(arena, "[%08X]", hash), hash, COLUMN_ANY, true};
}

static bool parse_hash(const char *name, uint32_t *hash)
{
    if (*name++ != '[')
        return false;
    if (name[0] == '0' && (name[1] == 'x' || name[1] == 'X'))
        name += 2;
    size_t digits = strspn(name, "0123456789abcdefABCDEF");
    *hash = (uint32_t)strtoul(name, NULL, 16);
    return digits > 0 && digits <= HASH_DIGITS && text_equal(name + digits, "]");
}

static const char *known_spelling(const char *name)
{
    const char *found = NULL;
    for (ColumnType type = COLUMN_INTEGER; type <= COLUMN_TEXT; type++)
        for (const char *const *known = KNOWN[type]; *known; known++)
            if (found ? text_equal(*known, name) : text_equal_loosely(*known, name))
                found = *known;
    return found;
}

Column column_named(const char *name, Arena *arena)
{
    uint32_t hash = 0;
    if (parse_hash(name, &hash))
        return column_hashed(hash, arena);
    const char *known = known_spelling(name);
    return known ? column_hashed(column_hash(known), arena)
                 : (Column){name, column_hash(name), COLUMN_ANY, false};
}

static size_t rank(const Column *column)
{
    size_t count = 0;
    for (ColumnType type = COLUMN_TEXT; type != COLUMN_ANY; type--)
        for (const char *const *name = KNOWN[type]; *name; name++, count++)
            if (text_equal(*name, column->name))
                return count;
    return count;
}

int column_compare(const void *first, const void *second)
{
    const Column *a = *(const Column *const *)first;
    const Column *b = *(const Column *const *)second;
    return rank(a) == rank(b) ? strcmp(a->name, b->name) : rank(a) < rank(b) ? -1 : 1;
}

const char *column_nearest(const char *name)
{
    const char *nearest[COUNT_OF(KNOWN)] = {NULL};
    size_t count = 0;
    for (ColumnType type = COLUMN_INTEGER; type <= COLUMN_TEXT; type++)
        if ((nearest[count] = text_nearest(KNOWN[type], name)))
            count++;
    return text_nearest(nearest, name);
}
