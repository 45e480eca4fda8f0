#include "client-sample/lib/world/mirror.h"

#include <string.h>

#include "client-sample/lib/convert.h"

_Static_assert((int)SB_ITEM_BERRY == ITEM_BERRY, "the public enum has the protocol's numbers");

enum { MAX_ENTRIES = 1 << 18 };

static int compare_numbers(int32_t a, int32_t b)
{
    return (a > b) - (a < b);
}

static int compare_keys(const MirrorKey *a, const MirrorKey *b)
{
    if (a->type != b->type)
        return compare_numbers((int32_t)a->type, (int32_t)b->type);
    if (a->area != b->area)
        return compare_numbers(a->area, b->area);
    if (a->slot != b->slot)
        return compare_numbers(a->slot, b->slot);
    return strcmp(or_empty(a->container), or_empty(b->container));
}

/* Whether the key is present. `place` is the index that it has, or would be inserted at. */
static bool search(const Mirror *mirror, const MirrorKey *key, size_t *place)
{
    size_t low = 0;
    size_t high = mirror->entries.count;
    while (low < high) {
        size_t middle = low + (high - low) / 2;
        if (compare_keys(&mirror->entries.items[middle].key, key) < 0)
            low = middle + 1;
        else
            high = middle;
    }
    *place = low;
    return low < mirror->entries.count && compare_keys(&mirror->entries.items[low].key, key) == 0;
}

MirrorEntry mirror_find(const Mirror *mirror, MirrorKey key)
{
    size_t place;
    return search(mirror, &key, &place) ? mirror->entries.items[place] : (MirrorEntry){0};
}

size_t mirror_first(const Mirror *mirror, RecordType type)
{
    size_t place;
    search(mirror, &(MirrorKey){.type = type}, &place);
    return place;
}

static void copy_container(MirrorEntry *entry, const ContainerRecord *container)
{
    size_t count = container->stacks.count;
    SbStack *stacks = ARENA_ARRAY(&entry->arena, SbStack, count);
    for (size_t i = 0; i < count; i++) {
        const ItemStack *stack = &container->stacks.items[i];
        stacks[i] = (SbStack){
            .item = arena_text(&entry->arena, or_empty(stack->item)),
            .count = stack->count,
            .material = arena_text(&entry->arena, or_empty(stack->material)),
            .durability = stack->durability,
            .contents = arena_text(&entry->arena, or_empty(stack->contents)),
        };
    }
    entry->key.container = arena_text(&entry->arena, container->name);
    entry->stacks.items = stacks;
    entry->stacks.count = count;
}

/* Returns false for a record that the mirror does not keep. */
static bool make_entry(MirrorEntry *entry, const SaveRecord *record, const char *player)
{
    *entry = (MirrorEntry){.key.type = record->type};
    switch (record->type) {
    case RECORD_MONEY:
        entry->value = record->money;
        return true;
    case RECORD_BLACKOUT:
        entry->value = record->blackout;
        return true;
    case RECORD_FLAG:
    case RECORD_REGIONAL_FLAG:
    case RECORD_BERRY_FLAG:
        entry->key.area = record->flag.area;
        entry->key.slot = record->flag.slot;
        entry->value = record->flag.on;
        return true;
    case RECORD_FLAGVAR:
        entry->key.slot = record->flagvar.slot;
        entry->value = record->flagvar.value;
        return true;
    case RECORD_FLAGSTRING:
        entry->key.slot = record->flagstring.slot;
        entry->text = arena_text(&entry->arena, record->flagstring.text);
        return true;
    case RECORD_NAMED:
        entry->key.area = record->named.area;
        entry->key.slot = (int32_t)record->named.kind;
        entry->key.container = arena_text(&entry->arena, or_empty(record->named.name));
        entry->value = record->named.value;
        entry->numbered = record->named.numbered;
        return record->named.kind != SLOT_UNKNOWN;
    case RECORD_TIMER:
        entry->key.container = arena_text(&entry->arena, or_empty(record->timer.name));
        entry->value = record->timer.frames;
        entry->until = record->timer.until;
        return true;
    case RECORD_CONTAINER:
        if (record->container.player && !text_equal(record->container.player, player))
            return false;
        copy_container(entry, &record->container);
        return true;
    default:
        return false;
    }
}

static void put_record(Mirror *mirror, const SaveRecord *record, const char *player)
{
    if (record->type == RECORD_PLAYER && text_equal(record->player.name, player)) {
        mirror->health = record->player.health;
        mirror->max_health = record->player.max_health;
        mirror->max_stamina = record->player.max_stamina;
        mirror->rested_at = record->player.rested_at;
    }
    MirrorEntry entry;
    if (!make_entry(&entry, record, player))
        return;
    size_t place;
    if (search(mirror, &entry.key, &place)) {
        arena_free(&mirror->entries.items[place].arena);
    } else {
        ARRAY_PUSH(mirror->entries, entry);
        MirrorEntry *slot = &mirror->entries.items[place];
        memmove(slot + 1, slot, (mirror->entries.count - 1 - place) * sizeof *slot);
    }
    mirror->entries.items[place] = entry;
}

static void forget_save(Mirror *mirror)
{
    ARRAY_EACH (MirrorEntry, entry, mirror->entries)
        arena_free(&entry->arena);
    ARRAY_FREE(mirror->entries);
    mirror->health = mirror->max_health = mirror->max_stamina = 0;
}

static SbItem copy_item(Arena *arena, const ItemInfo *given)
{
    SbAsset *assets = ARENA_ARRAY(arena, SbAsset, given->assets.count);
    for (size_t i = 0; i < given->assets.count; i++)
        assets[i] = (SbAsset){arena_text(arena, or_empty(given->assets.items[i].role)),
                              arena_text(arena, or_empty(given->assets.items[i].name))};
    SbStat *stats = ARENA_ARRAY(arena, SbStat, given->stats.count);
    for (size_t i = 0; i < given->stats.count; i++)
        stats[i] = (SbStat){arena_text(arena, or_empty(given->stats.items[i].name)),
                            given->stats.items[i].value};
    return (SbItem){
        .id = arena_text(arena, or_empty(given->id)),
        .name = arena_text(arena, or_empty(given->name)),
        .description = arena_text(arena, or_empty(given->description)),
        .color = arena_text(arena, or_empty(given->color)),
        .type = (SbItemType)given->type,
        .money = given->money,
        .item_class = arena_text(arena, or_empty(given->item_class)),
        .max_stack = given->max_stack > 1 ? given->max_stack : 1,
        .worn = given->worn == WORN_NOWHERE ? "" : WORN_NAMES[given->worn],
        .assets = assets,
        .asset_count = given->assets.count,
        .stats = stats,
        .stat_count = given->stats.count,
    };
}

static void load_catalogue(Mirror *mirror, const ItemInfo *given, size_t count)
{
    Arena *arena = &mirror->item_arena;
    arena_reset(arena);
    SbItem *items = ARENA_ARRAY(arena, SbItem, count);
    for (size_t i = 0; i < count; i++)
        items[i] = copy_item(arena, &given[i]);
    mirror->items.items = items;
    mirror->items.count = count;
}

bool mirror_apply_event(Mirror *mirror, const Event *event, const char *player, Error *error)
{
    if (event->type == EVENT_CATALOGUE)
        load_catalogue(mirror, event->catalogue.items, event->catalogue.count);
    if (event->type != EVENT_SAVE)
        return true;
    mirror->saved_at = event->frame;
    if (event->save.whole)
        forget_save(mirror);
    if (mirror->entries.count + event->save.records.count > MAX_ENTRIES)
        return error_set(error, "the save has more than %d records", MAX_ENTRIES);
    for (size_t i = 0; i < event->save.records.count; i++)
        put_record(mirror, &event->save.records.items[i], player);
    return true;
}

void mirror_free(Mirror *mirror)
{
    forget_save(mirror);
    arena_free(&mirror->item_arena);
}
