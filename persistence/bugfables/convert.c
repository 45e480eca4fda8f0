#include "persistence/bugfables/convert.h"

#include <math.h>
#include <string.h>

#include "base/text.h"
#include "protocol/model/limits.h"
#include "protocol/motion/terrain.h"
#include "protocol/names/names.h"

enum { FILE_NAME_FLAGSTRING = 10 };

typedef struct Draft {
    const char *player;
    Arena *arena;
    ARRAY(SaveRecord) records;
    ARRAY(LedgerEntry) ledger;
} Draft;

/* Drops what a name may not hold, and cuts it to length between characters. Gives "" if
 * nothing visible is left. */
static const char *make_valid(const char *text, Arena *arena)
{
    char name[MAX_NAME_BYTES];
    size_t length = 0;
    size_t left = strlen(text);
    uint32_t character = 0;
    for (size_t size; left && (size = text_decode(text, left, &character)); left -= size) {
        if (length + size > MAX_NAME_BYTES)
            break;
        if (text_is_printable(arena_slice(arena, text, size)) && (length || character != ' ')) {
            memcpy(name + length, text, size);
            length += size;
        }
        text += size;
    }
    while (length && name[length - 1] == ' ')
        length--;
    const char *valid = arena_slice(arena, name, length);
    return name_check_new(valid, "player", &(Error){0}) ? valid : "";
}

const char *bugfables_player_name(const BugFablesSave *save, Arena *arena)
{
    const char *name = make_valid(save->file_name, arena);
    if (!*name)
        name = make_valid(save->flagstrings[FILE_NAME_FLAGSTRING], arena);
    return *name ? name : "player";
}

static void add(Draft *draft, SaveRecord record)
{
    if (!record_is_blank(&record))
        ARRAY_PUSH(draft->records, record);
}

static void account(Draft *draft, const char *kind, const char *item, const char *container,
                    int32_t change)
{
    if (change)
        ARRAY_PUSH(draft->ledger,
                   (LedgerEntry){draft->player, kind, item, container, change, "import"});
}

static void add_slots(Draft *draft, const BugFablesSave *save)
{
    for (int32_t i = 0; i < BUGFABLES_FLAGS; i++)
        add(draft, (SaveRecord){RECORD_FLAG, .flag = {0, i, save->flags[i]}});
    for (int32_t i = 0; i < BUGFABLES_REGIONAL_FLAGS; i++)
        add(draft,
            (SaveRecord){RECORD_REGIONAL_FLAG, .flag = {save->area, i, save->regional_flags[i]}});
    for (int32_t i = 0; i < BUGFABLES_BERRIES; i++) {
        add(draft, (SaveRecord){RECORD_BERRY_FLAG, .flag = {0, i, save->berries[i]}});
        account(draft, "berry", NULL, NULL, save->berries[i]);
    }
    for (int32_t i = 0; i < BUGFABLES_FLAGVARS; i++)
        add(draft, (SaveRecord){RECORD_FLAGVAR, .flagvar = {i, save->flagvars[i]}});
    for (int32_t i = 0; i < BUGFABLES_FLAGSTRINGS; i++)
        add(draft, (SaveRecord){RECORD_FLAGSTRING, .flagstring = {i, save->flagstrings[i]}});
}

static void add_container(Draft *draft, const char *owner, const char *name, BugFablesIds ids)
{
    ItemStack *stacks = ARENA_ARRAY(draft->arena, ItemStack, ids.count);
    for (size_t i = 0; i < ids.count; i++) {
        stacks[i] = (ItemStack){.item = arena_format(draft->arena, "%d", ids.items[i]), .count = 1};
        account(draft, "item", stacks[i].item, name, 1);
    }
    add(draft, (SaveRecord){RECORD_CONTAINER, .container = {owner, name, {stacks, ids.count}}});
}

static int32_t to_length(double units)
{
    return (int32_t)lround(fmax(-INT32_MAX, fmin(units * UNIT, INT32_MAX)));
}

/* The game's maps are no world's, so the player is on none and will begin at the start. */
static void add_player(Draft *draft, const double position[3])
{
    Vec3 at = {to_length(position[0]), to_length(position[1]), to_length(position[2])};
    add(draft,
        (SaveRecord){RECORD_PLAYER,
                     .player = {.name = draft->player, .position = at, .inside = INSIDE_OUTDOORS}});
}

SaveBatch bugfables_convert(const BugFablesSave *save, const char *player, Arena *arena)
{
    Draft draft = {.player = player, .arena = arena};
    add(&draft, (SaveRecord){RECORD_MONEY, .money = save->money});
    account(&draft, "money", NULL, NULL, save->money);
    add_slots(&draft, save);
    add_player(&draft, save->position);
    add_container(&draft, player, "bag", save->bag);
    add_container(&draft, NULL, "key", save->key_items);
    add_container(&draft, NULL, "storage", save->storage);
    add_container(&draft, NULL, "medal", save->medals);

    SaveBatch batch = {.records = {draft.records.items, draft.records.count},
                       .ledger = {draft.ledger.items, draft.ledger.count}};
    const SaveBatch *kept = shape_copy(&SAVE_BATCH_SHAPE, &batch, 1, arena);
    ARRAY_FREE(draft.records);
    ARRAY_FREE(draft.ledger);
    return *kept;
}
