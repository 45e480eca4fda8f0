#include "server/content/slot_names.h"

#include <string.h>
#include <strings.h>

#include "base/text.h"
#include "server/content/json/value.h"

enum { MAX_NAME_SUGGESTIONS = 100 };

const char *const SLOT_NOUNS[] = {"",         "flag", "regional flag", "crystal berry",
                                  "variable", "event"};
const char *const SLOT_KEYS[] = {"", "flags", "regionalflags", "berries", "variables", "events"};

bool slot_name_is_valid(const char *word)
{
    static const char *const TAKEN[] = {"true",  "false", "yes", "no",      "on",      "off", "var",
                                        "money", "add",   "sub", "atleast", "moreand", NULL};
    size_t prefix = strncasecmp(word, "var", 3) == 0 ? 3 : strncasecmp(word, "v", 1) == 0;
    double number = 0;
    return id_is_valid(word) && !strchr("-+.", *word) && !strpbrk(word, ",|@/\"\\{}$!") &&
           word[strspn(word, "0123456789._- ")] && !text_to_real(word + prefix, &number) &&
           text_find_loosely(TAKEN, word) < 0;
}

static bool take(const int32_t *found, int32_t *slot)
{
    if (found)
        *slot = *found;
    return found != NULL;
}

bool slot_find(const SlotNames *names, SlotKind kind, const char *name, int32_t *slot)
{
    return names && take(loose_table_get(&names->kinds[kind].slots, name), slot);
}

bool slot_find_saved(const SlotNames *names, SlotKind kind, const char *name, int32_t *slot)
{
    const NameTable *former = &names->kinds[kind].former;
    bool by_position = strchr(name, '/') && strchr(name, ','); /* where minus signs count */
    if (take(name_table_get(former, name), slot) ||
        (!by_position && slot_find(names, kind, name, slot)))
        return true;
    char *anywhere = memory_copy_text(name);
    char *position = strrchr(anywhere, '@');
    if (position)
        position[1] = '\0';
    bool moved = position && take(name_table_get(former, anywhere), slot);
    free(anywhere);
    return moved;
}

bool slot_unknown(const SlotNames *names, SlotKind kind, const char *name, Error *error)
{
    bool suggest = names && (!names->suggestions || (*names->suggestions)++ < MAX_NAME_SUGGESTIONS);
    const char *const *ids = suggest ? names->kinds[kind].slots.ids.items : NULL;
    const char *nearest = ids ? text_nearest(ids, name) : NULL;
    if (nearest)
        return error_set(error, "there is no %s \"%.*s\"; did you mean \"%s\"?", SLOT_NOUNS[kind],
                         MAX_ID_BYTES, name, nearest);
    return error_set(error, "there is no %s \"%.*s\" in world.json's \"%s\"", SLOT_NOUNS[kind],
                     MAX_ID_BYTES, name, SLOT_KEYS[kind]);
}

const char *slot_name(const SlotNames *names, SlotKind kind, int32_t slot)
{
    const SlotKindNames *own = &names->kinds[kind];
    if (slot < FIRST_UNNUMBERED_SLOT)
        return (size_t)slot < own->of_numbered.count ? own->of_numbered.items[slot] : NULL;
    size_t index = (size_t)(slot - FIRST_UNNUMBERED_SLOT);
    return index < own->of_unnumbered.count ? own->of_unnumbered.items[index] : NULL;
}

int32_t slot_add(SlotNames *names, SlotKind kind)
{
    ARRAY_PUSH(names->kinds[kind].of_unnumbered, NULL);
    return FIRST_UNNUMBERED_SLOT + (int32_t)names->kinds[kind].of_unnumbered.count - 1;
}

void slot_set_name(SlotNames *names, SlotKind kind, int32_t slot, const char *name)
{
    SlotKindNames *own = &names->kinds[kind];
    loose_table_put(&own->slots, name, arena_copy(&names->arena, &slot, 1, sizeof slot));
    if (slot >= FIRST_UNNUMBERED_SLOT) {
        own->of_unnumbered.items[slot - FIRST_UNNUMBERED_SLOT] = name;
    } else if (slot >= 0) {
        while (own->of_numbered.count <= (size_t)slot)
            ARRAY_PUSH(own->of_numbered, NULL);
        own->of_numbered.items[slot] = name;
    }
}

void slot_add_former_name(SlotNames *names, SlotKind kind, int32_t slot, const char *name)
{
    name_table_put(&names->kinds[kind].former, name,
                   arena_copy(&names->arena, &slot, 1, sizeof slot));
}

void slot_names_free(SlotNames *names)
{
    for (SlotKindNames *own = names->kinds; own < names->kinds + SLOT_KIND_COUNT; own++) {
        loose_table_free(&own->slots);
        name_table_free(&own->former);
        ARRAY_FREE(own->of_numbered);
        ARRAY_FREE(own->of_unnumbered);
    }
    arena_free(&names->arena);
}
