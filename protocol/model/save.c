#include "protocol/model/save.h"

const Shape ITEM_STACK_SHAPE = {
    .size = sizeof(ItemStack),
    .fields = FIELDS(FIELD(ItemStack, item, "item", FIELD_TEXT),
                     FIELD(ItemStack, count, "count", FIELD_INT),
                     FIELD(ItemStack, material, "material", FIELD_TEXT),
                     FIELD(ItemStack, durability, "durability", FIELD_INT, .optional = true),
                     FIELD(ItemStack, contents, "contents", FIELD_TEXT)),
};

static const Shape SCENE_PART_SHAPE = {
    .size = sizeof(ScenePart),
    .fields = FIELDS(FIELD(ScenePart, test, "test", FIELD_TEXT),
                     FIELD(ScenePart, held, "held", FIELD_BOOL, .optional = true),
                     FIELD(ScenePart, script, "script", FIELD_TEXT)),
};

const char *const SLOT_KIND_NAMES[] = {"unknown", "flag",     "regionalflag",
                                       "berry",   "variable", NULL};

#define F(...) FIELD(SaveRecord, __VA_ARGS__)

/* clang-format off */
static const ShapeCase RECORD_CASES[] = {
    [RECORD_UNKNOWN] = {"unknown", NULL},
    [RECORD_MONEY] = {"money", FIELDS(
        F(money, "amount", FIELD_INT))},
    [RECORD_FLAG] = {"flag", FIELDS(
        F(flag.slot, "slot", FIELD_INT),
        F(flag.on, "on", FIELD_BOOL))},
    [RECORD_REGIONAL_FLAG] = {"regionalflag", FIELDS(
        F(flag.area, "area", FIELD_INT),
        F(flag.slot, "slot", FIELD_INT),
        F(flag.on, "on", FIELD_BOOL))},
    [RECORD_BERRY_FLAG] = {"crystalbfflag", FIELDS(
        F(flag.slot, "slot", FIELD_INT),
        F(flag.on, "on", FIELD_BOOL))},
    [RECORD_FLAGVAR] = {"flagvar", FIELDS(
        F(flagvar.slot, "slot", FIELD_INT),
        F(flagvar.value, "value", FIELD_INT))},
    [RECORD_FLAGSTRING] = {"flagstring", FIELDS(
        F(flagstring.slot, "slot", FIELD_INT),
        F(flagstring.text, "text", FIELD_TEXT))},
    [RECORD_PLAYER] = {"player", FIELDS(
        F(player.name, "player", FIELD_TEXT),
        F(player.map, "map", FIELD_TEXT),
        F(player.position, "position", FIELD_VEC),
        F(player.inside, "inside", FIELD_INT),
        F(player.respawn, "respawn", FIELD_VEC),
        F(player.entrance, "entrance", FIELD_VEC),
        F(player.health, "health", FIELD_INT, .optional = true),
        F(player.max_health, "max_health", FIELD_INT, .optional = true),
        F(player.max_stamina, "max_stamina", FIELD_INT, .optional = true),
        F(player.rested_at, "rested_at", FIELD_LONG, .optional = true),
        F(player.companion, "companion", FIELD_TEXT),
        F(player.owed_event, "owed_event", FIELD_TEXT))},
    [RECORD_BLACKOUT] = {"blackout", FIELDS(
        F(blackout, "on", FIELD_BOOL))},
    [RECORD_OBJECT] = {"object", FIELDS(
        F(object.map, "map", FIELD_TEXT),
        F(object.id, "id", FIELD_TEXT),
        F(object.item, "item", FIELD_TEXT),
        F(object.locked, "locked", FIELD_BOOL, .optional = true),
        F(object.remaining, "remaining", FIELD_INT, .optional = true),
        F(object.until, "until", FIELD_LONG, .optional = true))},
    [RECORD_GROUND] = {"ground", FIELDS(
        F(ground.map, "map", FIELD_TEXT),
        F(ground.id, "id", FIELD_INT),
        F(ground.stack.item, "item", FIELD_TEXT),
        F(ground.stack.count, "count", FIELD_INT),
        F(ground.stack.material, "material", FIELD_TEXT),
        F(ground.stack.durability, "durability", FIELD_INT, .optional = true),
        F(ground.type, "item_type", FIELD_INT, .optional = true),
        F(ground.berry_slot, "berry_slot", FIELD_INT),
        F(ground.berry_name, "berry_name", FIELD_TEXT),
        F(ground.position, "position", FIELD_VEC),
        F(ground.home, "home", FIELD_VEC),
        F(ground.inside, "inside", FIELD_INT),
        F(ground.fixed, "fixed", FIELD_BOOL, .optional = true))},
    [RECORD_LATCH] = {"latch", FIELDS(
        F(latch.kind, "kind", FIELD_TEXT),
        F(latch.map, "map", FIELD_TEXT),
        F(latch.name, "name", FIELD_TEXT),
        F(latch.on, "on", FIELD_BOOL))},
    [RECORD_TIMER] = {"timer", FIELDS(
        F(timer.name, "name", FIELD_TEXT),
        F(timer.frames, "frames", FIELD_INT),
        F(timer.until, "until", FIELD_LONG))},
    [RECORD_SCENE] = {"scene", FIELDS(
        F(scene.player, "player", FIELD_TEXT),
        F(scene.number, "number", FIELD_INT),
        F(scene.map, "map", FIELD_TEXT),
        F(scene.caller, "caller", FIELD_INT, .optional = true),
        F(scene.claimed, "claimed", FIELD_BOOL, .optional = true),
        F(scene.leads, "leads", FIELD_BOOL, .optional = true),
        F(scene.origin, "origin", FIELD_LONG, .optional = true),
        F(scene.parts, "parts", FIELD_STRUCT, .shape = &SCENE_PART_SHAPE, .list = true))},
    [RECORD_NAMED] = {"named", FIELDS(
        F(named.kind, "kind", FIELD_ENUM, .names = SLOT_KIND_NAMES),
        F(named.area, "area", FIELD_INT, .optional = true),
        F(named.name, "name", FIELD_TEXT),
        F(named.value, "value", FIELD_INT),
        F(named.numbered, "numbered", FIELD_BOOL, .optional = true))},
    [RECORD_CONTAINER] = {"container", FIELDS(
        F(container.player, "player", FIELD_TEXT),
        F(container.name, "container", FIELD_TEXT),
        F(container.stacks, "stacks", FIELD_STRUCT, .shape = &ITEM_STACK_SHAPE, .list = true))},
};

const Shape LEDGER_ENTRY_SHAPE = {.size = sizeof(LedgerEntry), .fields = FIELDS(
    FIELD(LedgerEntry, player, "player", FIELD_TEXT),
    FIELD(LedgerEntry, kind, "kind", FIELD_TEXT),
    FIELD(LedgerEntry, item, "item", FIELD_TEXT),
    FIELD(LedgerEntry, container, "container", FIELD_TEXT),
    FIELD(LedgerEntry, change, "change", FIELD_INT),
    FIELD(LedgerEntry, reason, "reason", FIELD_TEXT))};

const Shape SAVE_BATCH_SHAPE = {.size = sizeof(SaveBatch), .fields = FIELDS(
    FIELD(SaveBatch, frame, "frame", FIELD_LONG),
    FIELD(SaveBatch, records, "records", FIELD_STRUCT, .shape = &SAVE_RECORD_SHAPE, .list = true),
    FIELD(SaveBatch, ledger, "ledger", FIELD_STRUCT, .shape = &LEDGER_ENTRY_SHAPE, .list = true))};
/* clang-format on */

const Shape SAVE_RECORD_SHAPE = {
    .size = sizeof(SaveRecord), .cases = RECORD_CASES, .case_count = COUNT_OF(RECORD_CASES)};

bool record_same_key(const SaveRecord *a, const SaveRecord *b)
{
    if (a->type != b->type)
        return false;
    switch (a->type) {
    case RECORD_UNKNOWN:
    case RECORD_MONEY:
    case RECORD_BLACKOUT:
        return true;
    case RECORD_FLAG:
    case RECORD_REGIONAL_FLAG:
    case RECORD_BERRY_FLAG:
        return a->flag.area == b->flag.area && a->flag.slot == b->flag.slot;
    case RECORD_FLAGVAR:
        return a->flagvar.slot == b->flagvar.slot;
    case RECORD_NAMED:
        return a->named.kind == b->named.kind && a->named.area == b->named.area &&
               text_equal(a->named.name, b->named.name);
    case RECORD_FLAGSTRING:
        return a->flagstring.slot == b->flagstring.slot;
    case RECORD_PLAYER:
        return text_equal(a->player.name, b->player.name);
    case RECORD_OBJECT:
        return text_equal(a->object.map, b->object.map) && text_equal(a->object.id, b->object.id);
    case RECORD_GROUND:
        return a->ground.id == b->ground.id && text_equal(a->ground.map, b->ground.map);
    case RECORD_LATCH:
        return text_equal(a->latch.name, b->latch.name) && text_equal(a->latch.map, b->latch.map) &&
               text_equal(a->latch.kind, b->latch.kind);
    case RECORD_TIMER:
        return text_equal(a->timer.name, b->timer.name);
    case RECORD_SCENE:
        return text_equal(a->scene.player, b->scene.player) && a->scene.number == b->scene.number;
    case RECORD_CONTAINER:
        return text_equal(a->container.player, b->container.player) &&
               text_equal(a->container.name, b->container.name);
    }
    return false;
}

bool record_is_blank(const SaveRecord *record)
{
    switch (record->type) {
    case RECORD_UNKNOWN:
        return true;
    case RECORD_MONEY:
        return record->money == 0;
    case RECORD_BLACKOUT:
        return !record->blackout;
    case RECORD_FLAG:
    case RECORD_REGIONAL_FLAG:
    case RECORD_BERRY_FLAG:
        return !record->flag.on;
    case RECORD_FLAGVAR:
        return record->flagvar.value == 0;
    case RECORD_NAMED:
        return record->named.value == 0;
    case RECORD_FLAGSTRING:
        return !record->flagstring.text || !*record->flagstring.text;
    case RECORD_PLAYER:
    case RECORD_OBJECT:
        return false;
    case RECORD_GROUND:
        return record->ground.stack.count == 0;
    case RECORD_LATCH:
        return !record->latch.on;
    case RECORD_TIMER:
        return record->timer.frames == 0;
    case RECORD_SCENE:
        return record->scene.parts.count == 0;
    case RECORD_CONTAINER:
        return record->container.stacks.count == 0;
    }
    return true;
}
