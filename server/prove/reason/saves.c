/* What a game that is under way starts the sweep with. In a new game, the look-ups find nothing. */
#include <stdio.h>
#include <string.h>

#include "server/prove/reason/model.h"

typedef struct SlotKey {
    char text[32];
} SlotKey;

static SlotKey slot_key(SlotKind kind, int32_t slot)
{
    SlotKey key;
    snprintf(key.text, sizeof key.text, "%d#%d", (int)kind, slot);
    return key;
}

typedef struct SavedSlot {
    SlotKind kind; /* SLOT_UNKNOWN if the record is of something else */
    int32_t slot, value;
} SavedSlot;

static SavedSlot slot_in(const World *world, const SaveRecord *record)
{
    int32_t slot = NO_SLOT;
    switch (record->type) {
    case RECORD_FLAG:
        return (SavedSlot){SLOT_FLAG, record->flag.slot, record->flag.on};
    case RECORD_REGIONAL_FLAG:
        return (SavedSlot){SLOT_REGIONAL_FLAG, record->flag.slot, record->flag.on};
    case RECORD_BERRY_FLAG:
        return (SavedSlot){SLOT_BERRY, record->flag.slot, record->flag.on};
    case RECORD_FLAGVAR:
        return (SavedSlot){SLOT_VARIABLE, record->flagvar.slot, record->flagvar.value};
    case RECORD_NAMED:
        if (slot_find_saved(&world->names, record->named.kind, record->named.name, &slot))
            return (SavedSlot){record->named.kind, slot, record->named.value};
        return (SavedSlot){0};
    default:
        return (SavedSlot){0};
    }
}

static const char *key_of(Arena *arena, const char *kind, const char *map, const char *name)
{
    return arena_format(arena, "%s\n%s\n%s", kind, map ? map : "", name ? name : "");
}

static const void *find(const Model *model, const char *kind, const char *map, const char *name)
{
    if (!model->saved.count)
        return NULL;
    Arena arena = {0};
    const void *found = name_table_get(&model->saved, key_of(&arena, kind, map, name));
    arena_free(&arena);
    return found;
}

static void note(Model *model, const char *kind, const char *map, const char *name,
                 const void *record)
{
    name_table_put(&model->saved, key_of(&model->arena, kind, map, name), (void *)record);
}

void save_index(Model *model, SaveRecords save)
{
    Arena *arena = &model->arena;
    ARRAY_EACH (const SaveRecord, record, save) {
        SavedSlot saved = slot_in(model->world, record);
        if (saved.kind != SLOT_UNKNOWN && saved.value)
            name_table_put(&model->saved, arena_text(arena, slot_key(saved.kind, saved.slot).text),
                           arena_copy(arena, &saved.value, 1, sizeof saved.value));
        else if (record->type == RECORD_LATCH && record->latch.on)
            note(model, record->latch.kind, record->latch.map, record->latch.name, record);
        else if (record->type == RECORD_OBJECT)
            note(model, "object", record->object.map, record->object.id, &record->object);
        else if (record->type == RECORD_CONTAINER && !record->container.player)
            note(model, "container", NULL, record->container.name, &record->container);
    }
}

bool save_has_slot(const Model *model, SlotKind kind, int32_t slot)
{
    return name_table_get(&model->saved, slot_key(kind, slot).text) != NULL;
}

int32_t save_flagvar(const Model *model, int32_t slot)
{
    const int32_t *value = name_table_get(&model->saved, slot_key(SLOT_VARIABLE, slot).text);
    return value ? *value : 0;
}

bool save_has_latch(const Model *model, const char *kind, const MapDef *map, const char *name)
{
    return find(model, kind, map ? map->id : NULL, name) != NULL;
}

const ObjectRecord *save_object(const Model *model, const MapDef *map, const char *id)
{
    return find(model, "object", map->id, id);
}

const ContainerRecord *save_take_chest(Model *model, const char *container)
{
    const ContainerRecord *record = find(model, "container", NULL, container);
    if (record)
        note(model, "chest", NULL, container, record);
    return record;
}

static void give_stack(Model *model, Claim at, const ItemStack *stack)
{
    const ItemDef *item = stack->item ? world_item(model->world, stack->item) : NULL;
    if (item)
        site_gives(model, (Site){.at = at, .again = NEVER}, item, stack->count, item->info.type);
}

void save_follow_container(Model *model, Claim at, const ContainerRecord *container)
{
    ARRAY_EACH (const ItemStack, stack, container->stacks)
        give_stack(model, at, stack);
}

static void follow_player(Model *model, const PlayerRecord *player)
{
    const MapDef *map = player->map ? world_map(model->world, player->map) : NULL;
    model->is_opaque |= player->owed_event != NULL;
    if (!map) {
        places_start(model, ALWAYS);
        return;
    }
    graph_imply(&model->graph, ALWAYS, place_at(model, map, player->position, player->inside));
    graph_imply(&model->graph, ALWAYS, place_at(model, map, player->respawn, player->inside));
    graph_imply(&model->graph, ALWAYS, place_at(model, map, player->entrance, INSIDE_OUTDOORS));
}

static void follow_ground(Model *model, const GroundRecord *ground)
{
    const MapDef *map = world_map(model->world, ground->map);
    if (!map || !ground->stack.count)
        return;
    Claim visited = model_map(model, map)->visited;
    if (ground->type == ITEM_BERRY)
        site_gives_berry(model, (Site){.at = visited}, claim_of_any_slot(model, ABOUT_BERRY));
    else
        give_stack(model, visited, &ground->stack);
}

static void follow_money(Model *model, int32_t money)
{
    ClaimState *tally = graph_at(&model->graph, model->money);
    tally->amount = money;
    tally->limit = money > tally->limit ? money : tally->limit;
}

/* The claim that the record makes true at once, or NEVER. */
static Claim claim_in(Model *model, const SaveRecord *record)
{
    static const Subject SUBJECTS[SLOT_KIND_COUNT] = {[SLOT_FLAG] = ABOUT_FLAG,
                                                      [SLOT_REGIONAL_FLAG] = ABOUT_REGIONAL_FLAG,
                                                      [SLOT_BERRY] = ABOUT_BERRY};
    SavedSlot saved = slot_in(model->world, record);
    if (saved.value && SUBJECTS[saved.kind])
        return claim_of_slot(model, SUBJECTS[saved.kind], saved.slot);
    if (record->type == RECORD_BLACKOUT && record->blackout)
        return claim_of_slot(model, ABOUT_BLACKOUT, 0);
    if (record->type == RECORD_TIMER && record->timer.frames)
        return claim_of_name(model, ABOUT_TIMER, record->timer.name);
    if (record->type == RECORD_LATCH && record->latch.on &&
        text_equal(record->latch.kind, "switch"))
        return claim_of_name(model, ABOUT_SWITCH, record->latch.name);
    return NEVER;
}

void save_follow(Model *model, SaveRecords save)
{
    bool has_players = false;
    ARRAY_EACH (const SaveRecord, record, save) {
        graph_imply(&model->graph, ALWAYS, claim_in(model, record));
        has_players |= record->type == RECORD_PLAYER;
        if (record->type == RECORD_PLAYER)
            follow_player(model, &record->player);
        else if (record->type == RECORD_MONEY)
            follow_money(model, record->money);
        else if (record->type == RECORD_GROUND)
            follow_ground(model, &record->ground);
        else if (record->type == RECORD_CONTAINER &&
                 (record->container.player || !find(model, "chest", NULL, record->container.name)))
            save_follow_container(model, ALWAYS, &record->container);
        model->is_opaque |= record->type == RECORD_SCENE ||
                            (record->type == RECORD_FLAGSTRING && record->flagstring.text &&
                             strchr(record->flagstring.text, '|'));
    }
    places_start(model, has_players ? model->rescued : ALWAYS);
}
