#include "protocol/model/event.h"

#include "protocol/model/blueprint.h"

/* clang-format off */
const char *const REASON_NAMES[] = {
    [REASON_UNKNOWN] = "unknown",
    [REASON_VERSION] = "version",
    [REASON_BAD_NAME] = "bad_name",
    [REASON_NAME_TAKEN] = "name_taken",
    [REASON_SESSION_FULL] = "session_full",
    [REASON_SERVER_FULL] = "server_full",
    [REASON_STORAGE] = "storage",
    [REASON_JOIN_TIMEOUT] = "join_timeout",
    [REASON_MALFORMED] = "malformed",
    [REASON_OVERSIZED] = "oversized",
    [REASON_FLOODING] = "flooding",
    [REASON_TOO_SLOW] = "too_slow",
    [REASON_REPLACED] = "replaced",
    [REASON_SHUTDOWN] = "shutdown",
    [REASON_WRONG_PASSWORD] = "wrong_password",
    [REASON_WRONG_SESSION_PASSWORD] = "wrong_session_password",
    [REASON_TOO_MANY_ATTEMPTS] = "too_many_attempts",
    [REASON_NO_SUCH_SESSION] = "no_such_session",
    [REASON_TOO_MANY_SESSIONS] = "too_many_sessions",
    [REASON_ADDRESS_FULL] = "address_full",
    [REASON_KICKED] = "kicked",
    [REASON_BANNED] = "banned",
    [REASON_UNENCRYPTED] = "unencrypted",
    [REASON_ELSEWHERE] = "elsewhere",
    [REASON_LOCKED] = "locked",
    NULL,
};
_Static_assert(sizeof(REASON_NAMES) / sizeof(*REASON_NAMES) <= MAX_REASONS, "raise MAX_REASONS");

const char *const ITEM_TYPE_NAMES[] = {"standard", "key", "medal", "berry", NULL};
const char *const ENTITY_KIND_NAMES[] = {"other", "player", "item", "spring", "npc", "door", "exit", "hazard", "gate", "coil", "beemerang", "zone", "actor", "companion", "water", "object", "arrow", "plate", "switch", "crate", NULL};
const char *const FUEL_CHANGE_NAMES[] = {"consumed", "added", "depleted", NULL};
static const char *const QUEST_STATE_NAMES[] = {"hidden", "open", "done", NULL};
static const char *const WAIT_NAMES[] = {"none", "confirm", "choice", NULL};
static const char *const COLLIDER_KIND_NAMES[] = {"sensor", "solid", "spring", "moving", NULL};
static const char *const TRIGGER_NAMES[] = {"touch", "falling", "never", NULL};

const char *const WORN_NAMES[] = {"nowhere", "weapon", "torso", "leggings", "shoes", "off_hand",
                                  NULL};

static const Shape ASSET_SHAPE = {.size = sizeof(Asset), .fields = FIELDS(
    FIELD(Asset, role, "role", FIELD_TEXT),
    FIELD(Asset, name, "name", FIELD_TEXT))};

static const Shape STAT_SHAPE = {.size = sizeof(ItemStat), .fields = FIELDS(
    FIELD(ItemStat, name, "name", FIELD_TEXT),
    FIELD(ItemStat, value, "value", FIELD_INT))};

static const Shape ITEM_SHAPE = {.size = sizeof(ItemInfo), .fields = FIELDS(
    FIELD(ItemInfo, id, "id", FIELD_TEXT),
    FIELD(ItemInfo, type, "item_type", FIELD_ENUM, .names = ITEM_TYPE_NAMES),
    FIELD(ItemInfo, name, "name", FIELD_TEXT),
    FIELD(ItemInfo, description, "description", FIELD_TEXT),
    FIELD(ItemInfo, color, "color", FIELD_TEXT),
    FIELD(ItemInfo, money, "money", FIELD_INT, .optional = true),
    FIELD(ItemInfo, item_class, "class", FIELD_TEXT),
    FIELD(ItemInfo, max_stack, "max_stack", FIELD_INT, .optional = true),
    FIELD(ItemInfo, worn, "worn", FIELD_ENUM, .names = WORN_NAMES, .optional = true),
    FIELD(ItemInfo, assets, "assets", FIELD_STRUCT, .shape = &ASSET_SHAPE, .list = true,
          .optional = true),
    FIELD(ItemInfo, stats, "stats", FIELD_STRUCT, .shape = &STAT_SHAPE, .list = true,
          .optional = true))};

static const Shape SPRING_SHAPE = {.size = sizeof(Spring), .fields = FIELDS(
    FIELD(Spring, position, "position", FIELD_VEC),
    FIELD(Spring, trigger, "trigger", FIELD_ENUM, .names = TRIGGER_NAMES),
    FIELD(Spring, from_above, "from_above", FIELD_BOOL, .optional = true),
    FIELD(Spring, speed, "speed", FIELD_INT, .optional = true),
    FIELD(Spring, jump_to, "jump_to", FIELD_BOOL, .optional = true),
    FIELD(Spring, target, "target", FIELD_VEC, .optional = true),
    FIELD(Spring, arc, "arc", FIELD_INT, .optional = true),
    FIELD(Spring, multiplier, "multiplier", FIELD_INT, .optional = true))};

static const Shape LEG_SHAPE = {.size = sizeof(Leg), .fields = FIELDS(
    FIELD(Leg, to, "to", FIELD_VEC),
    FIELD(Leg, frames, "frames", FIELD_INT))};

static const Shape SCHEDULE_SHAPE = {.size = sizeof(Schedule), .fields = FIELDS(
    FIELD(Schedule, since, "since", FIELD_INT),
    FIELD(Schedule, phase, "phase", FIELD_INT),
    FIELD(Schedule, frames, "frames", FIELD_INT))};

const Shape COLLIDER_SHAPE = {.size = sizeof(Collider), .fields = FIELDS(
    FIELD(Collider, box.min, "min", FIELD_VEC),
    FIELD(Collider, box.max, "max", FIELD_VEC),
    FIELD(Collider, kind, "kind", FIELD_ENUM, .names = COLLIDER_KIND_NAMES),
    FIELD(Collider, inside, "inside", FIELD_INT),
    FIELD(Collider, entity, "entity", FIELD_INT, .optional = true),
    FIELD(Collider, spring, "spring", FIELD_STRUCT, .shape = &SPRING_SHAPE, .optional = true),
    FIELD(Collider, ramp, "ramp", FIELD_INT, .optional = true),
    FIELD(Collider, route, "route", FIELD_STRUCT, .shape = &LEG_SHAPE, .list = true, .optional = true),
    FIELD(Collider, look, "look", FIELD_TEXT),
    FIELD(Collider, color, "color", FIELD_TEXT))};

static const Shape OVERRIDE_SHAPE = {.size = sizeof(FrameOverride), .fields = FIELDS(
    FIELD(FrameOverride, ticks, "ticks", FIELD_INT, .optional = true),
    FIELD(FrameOverride, has_rect, "has_rect", FIELD_BOOL, .optional = true),
    FIELD(FrameOverride, x, "x", FIELD_INT, .optional = true),
    FIELD(FrameOverride, y, "y", FIELD_INT, .optional = true),
    FIELD(FrameOverride, width, "width", FIELD_INT, .optional = true),
    FIELD(FrameOverride, height, "height", FIELD_INT, .optional = true),
    FIELD(FrameOverride, has_origin, "has_origin", FIELD_BOOL, .optional = true),
    FIELD(FrameOverride, origin_x, "origin_x", FIELD_INT, .optional = true),
    FIELD(FrameOverride, origin_y, "origin_y", FIELD_INT, .optional = true))};

static const Shape CLIP_SHAPE = {.size = sizeof(Clip), .fields = FIELDS(
    FIELD(Clip, key, "key", FIELD_TEXT),
    FIELD(Clip, start, "start", FIELD_INT),
    FIELD(Clip, length, "length", FIELD_INT),
    FIELD(Clip, ticks, "ticks", FIELD_INT),
    FIELD(Clip, flip, "flip", FIELD_INT, .optional = true),
    FIELD(Clip, ping_pong, "ping_pong", FIELD_BOOL, .optional = true),
    FIELD(Clip, extra, "extra", FIELD_BOOL, .optional = true),
    FIELD(Clip, overrides, "overrides", FIELD_STRUCT, .shape = &OVERRIDE_SHAPE, .list = true, .optional = true))};

static const Shape CLIP_STATE_SHAPE = {.size = sizeof(ClipState), .fields = FIELDS(
    FIELD(ClipState, index, "index", FIELD_INT),
    FIELD(ClipState, since, "since", FIELD_INT),
    FIELD(ClipState, phase, "phase", FIELD_INT),
    FIELD(ClipState, direction, "direction", FIELD_INT))};

static const Shape WORN_SHAPE = {.size = sizeof(WornItem), .fields = FIELDS(
    FIELD(WornItem, slot, "slot", FIELD_ENUM, .names = WORN_NAMES),
    FIELD(WornItem, item, "item", FIELD_TEXT),
    FIELD(WornItem, color, "color", FIELD_TEXT))};

const Shape ENTITY_SHAPE = {.size = sizeof(EntityInfo), .fields = FIELDS(
    FIELD(EntityInfo, id, "id", FIELD_INT),
    FIELD(EntityInfo, kind, "kind", FIELD_ENUM, .names = ENTITY_KIND_NAMES),
    FIELD(EntityInfo, name, "name", FIELD_TEXT),
    FIELD(EntityInfo, item, "item", FIELD_TEXT),
    FIELD(EntityInfo, look, "look", FIELD_TEXT),
    FIELD(EntityInfo, color, "color", FIELD_TEXT),
    FIELD(EntityInfo, position, "position", FIELD_VEC),
    FIELD(EntityInfo, size, "size", FIELD_VEC),
    FIELD(EntityInfo, offset, "offset", FIELD_VEC, .optional = true, .unhashed = true),
    FIELD(EntityInfo, facing, "facing", FIELD_INT, .optional = true),
    FIELD(EntityInfo, pose, "pose", FIELD_INT, .optional = true),
    FIELD(EntityInfo, marks, "marks", FIELD_INT, .optional = true),
    FIELD(EntityInfo, pitch, "pitch", FIELD_INT, .optional = true),
    FIELD(EntityInfo, roll, "roll", FIELD_INT, .optional = true),
    FIELD(EntityInfo, health, "health", FIELD_INT, .optional = true),
    FIELD(EntityInfo, max_health, "max_health", FIELD_INT, .optional = true),
    FIELD(EntityInfo, inside, "inside", FIELD_INT),
    FIELD(EntityInfo, companion, "companion", FIELD_TEXT),
    FIELD(EntityInfo, owner, "owner", FIELD_INT, .optional = true),
    FIELD(EntityInfo, schedule, "schedule", FIELD_STRUCT, .shape = &SCHEDULE_SHAPE, .optional = true),
    FIELD(EntityInfo, worn, "worn", FIELD_STRUCT, .shape = &WORN_SHAPE, .list = true, .optional = true),
    FIELD(EntityInfo, clip, "clip", FIELD_STRUCT, .shape = &CLIP_STATE_SHAPE, .optional = true))};

static const Shape SPAN_SHAPE = {.size = sizeof(Span), .fields = FIELDS(
    FIELD(Span, text, "text", FIELD_TEXT),
    FIELD(Span, color, "color", FIELD_INT, .optional = true),
    FIELD(Span, cue, "cue", FIELD_TEXT),
    FIELD(Span, entity, "entity", FIELD_INT, .optional = true),
    FIELD(Span, value, "value", FIELD_INT, .optional = true))};

static const Shape INGREDIENT_SHAPE = {.size = sizeof(Ingredient), .fields = FIELDS(
    FIELD(Ingredient, item, "item", FIELD_TEXT),
    FIELD(Ingredient, count, "count", FIELD_INT))};

static const Shape RECIPE_SHAPE = {.size = sizeof(RecipeInfo), .fields = FIELDS(
    FIELD(RecipeInfo, id, "id", FIELD_TEXT),
    FIELD(RecipeInfo, item, "item", FIELD_TEXT),
    FIELD(RecipeInfo, count, "count", FIELD_INT),
    FIELD(RecipeInfo, frames, "frames", FIELD_INT),
    FIELD(RecipeInfo, ingredients, "ingredients", FIELD_STRUCT, .shape = &INGREDIENT_SHAPE, .list = true))};

static const Shape PARTNER_SHAPE = {.size = sizeof(PartnerInfo), .fields = FIELDS(
    FIELD(PartnerInfo, player, "player", FIELD_TEXT),
    FIELD(PartnerInfo, entity, "entity", FIELD_INT),
    FIELD(PartnerInfo, map, "map", FIELD_TEXT),
    FIELD(PartnerInfo, map_name, "map_name", FIELD_TEXT),
    FIELD(PartnerInfo, position, "position", FIELD_VEC))};

#define F(...) FIELD(Event, __VA_ARGS__)

static const Field REFUSED_FIELDS[] = {
    F(parting.reason, "reason", FIELD_ENUM, .names = REASON_NAMES),
    F(parting.text, "text", FIELD_TEXT),
    F(parting.session, "session", FIELD_TEXT),
    F(parting.player, "player", FIELD_TEXT),
    F(parting.address, "address", FIELD_TEXT),
    F(parting.url, "url", FIELD_TEXT),
    {0},
};

static const Field GOODBYE_FIELDS[] = {
    F(parting.reason, "reason", FIELD_ENUM, .names = REASON_NAMES),
    F(parting.text, "text", FIELD_TEXT),
    F(parting.address, "address", FIELD_TEXT),
    F(parting.url, "url", FIELD_TEXT),
    {0},
};

static const Field MEMBER_FIELDS[] = {
    F(member.player, "player", FIELD_TEXT),
    F(member.entity, "entity", FIELD_INT),
    {0},
};

static const ShapeCase EVENT_CASES[] = {
    [EVENT_UNKNOWN] = {"unknown", NULL},
    [EVENT_JOINED] = {"joined", FIELDS(
        F(joined.protocol, "protocol", FIELD_INT),
        F(joined.world, "world", FIELD_TEXT),
        F(joined.session, "session", FIELD_TEXT),
        F(joined.player, "player", FIELD_TEXT),
        F(joined.entity, "entity", FIELD_INT),
        F(joined.token, "token", FIELD_TEXT))},
    [EVENT_REFUSED] = {"refused", REFUSED_FIELDS},
    [EVENT_GOODBYE] = {"goodbye", GOODBYE_FIELDS},
    [EVENT_NOTICE] = {"notice", FIELDS(
        F(notice.code, "code", FIELD_TEXT),
        F(notice.text, "text", FIELD_TEXT))},
    [EVENT_CATALOGUE] = {"catalogue", FIELDS(
        F(catalogue, "items", FIELD_STRUCT, .shape = &ITEM_SHAPE, .list = true))},
    [EVENT_SAVE] = {"save", FIELDS(
        F(save.whole, "whole", FIELD_BOOL, .optional = true),
        F(save.records, "records", FIELD_STRUCT, .shape = &SAVE_RECORD_SHAPE, .list = true))},
    [EVENT_MAP] = {"map", FIELDS(
        F(map.id, "id", FIELD_TEXT),
        F(map.name, "name", FIELD_TEXT),
        F(map.area, "area", FIELD_INT),
        F(map.visit, "visit", FIELD_INT),
        F(map.gait.walk_speed, "walk_speed", FIELD_INT, .optional = true),
        F(map.gait.jump_speed, "jump_speed", FIELD_INT, .optional = true),
        F(map.gait.no_jump, "no_jump", FIELD_BOOL, .optional = true),
        F(map.colliders, "colliders", FIELD_STRUCT, .shape = &COLLIDER_SHAPE, .list = true))},
    [EVENT_ENTITIES] = {"entities", FIELDS(
        F(entities, "entities", FIELD_STRUCT, .shape = &ENTITY_SHAPE, .list = true))},
    [EVENT_VANISHED] = {"vanished", FIELDS(
        F(vanished, "entity", FIELD_INT))},
    [EVENT_PLAYER_JOINED] = {"player_joined", MEMBER_FIELDS},
    [EVENT_PLAYER_LEFT] = {"player_left", MEMBER_FIELDS},
    [EVENT_COLLECTED] = {"collected", FIELDS(
        F(collected.player, "player", FIELD_TEXT),
        F(collected.item, "item", FIELD_TEXT),
        F(collected.name, "name", FIELD_TEXT),
        F(collected.item_type, "item_type", FIELD_ENUM, .names = ITEM_TYPE_NAMES),
        F(collected.money, "money", FIELD_INT, .optional = true),
        F(collected.slot, "slot", FIELD_INT),
        F(collected.entity, "entity", FIELD_INT, .optional = true),
        F(collected.count, "count", FIELD_INT, .optional = true))},
    [EVENT_SPRING] = {"spring", FIELDS(
        F(spring.spring, "spring", FIELD_INT),
        F(spring.entity, "entity", FIELD_INT),
        F(spring.player, "player", FIELD_TEXT),
        F(spring.jump_to, "jump_to", FIELD_BOOL))},
    [EVENT_DIALOGUE] = {"dialogue", FIELDS(
        F(dialogue.box, "box", FIELD_INT),
        F(dialogue.speaker, "speaker", FIELD_INT, .optional = true),
        F(dialogue.text, "text", FIELD_TEXT),
        F(dialogue.spans, "spans", FIELD_STRUCT, .shape = &SPAN_SHAPE, .list = true),
        F(dialogue.shown, "shown", FIELD_INT, .optional = true),
        F(dialogue.wait, "wait", FIELD_ENUM, .names = WAIT_NAMES),
        F(dialogue.choices, "choices", FIELD_TEXT, .list = true, .optional = true),
        F(dialogue.cancellable, "cancellable", FIELD_BOOL, .optional = true))},
    [EVENT_DIALOGUE_END] = {"dialogue_end", NULL},
    [EVENT_CUE] = {"cue", FIELDS(
        F(cue.name, "name", FIELD_TEXT),
        F(cue.entity, "entity", FIELD_INT, .optional = true),
        F(cue.value, "value", FIELD_INT, .optional = true),
        F(cue.text, "text", FIELD_TEXT),
        F(cue.position, "position", FIELD_VEC, .optional = true, .unhashed = true))},
    [EVENT_SYNCED] = {"synced", FIELDS(
        F(synced, "sync", FIELD_INT))},
    [EVENT_CHAT] = {"chat", FIELDS(
        F(chat.player, "player", FIELD_TEXT),
        F(chat.text, "text", FIELD_TEXT))},
    [EVENT_DECLINED] = {"declined", FIELDS(
        F(declined.request, "request", FIELD_TEXT),
        F(declined.reason, "reason", FIELD_TEXT),
        F(declined.text, "text", FIELD_TEXT))},
    [EVENT_OPENED] = {"opened", FIELDS(
        F(opened.entity, "entity", FIELD_INT, .optional = true),
        F(opened.item, "item", FIELD_TEXT),
        F(opened.container, "container", FIELD_TEXT),
        F(opened.capacity, "capacity", FIELD_INT, .optional = true))},
    [EVENT_CLOSED] = {"closed", NULL},
    [EVENT_CLIPS] = {"clips", FIELDS(
        F(clips.id, "companion", FIELD_TEXT),
        F(clips.sheet, "sheet", FIELD_TEXT),
        F(clips.extra_sheet, "extra_sheet", FIELD_TEXT),
        F(clips.width, "width", FIELD_INT),
        F(clips.height, "height", FIELD_INT),
        F(clips.columns, "columns", FIELD_INT),
        F(clips.clips, "clips", FIELD_STRUCT, .shape = &CLIP_SHAPE, .list = true))},
    [EVENT_DESK] = {"desk", FIELDS(
        F(desk.entity, "entity", FIELD_INT),
        F(desk.item, "item", FIELD_TEXT),
        F(desk.tool, "tool", FIELD_TEXT),
        F(desk.stamina, "stamina", FIELD_INT, .optional = true),
        F(desk.needs_fuel, "needs_fuel", FIELD_BOOL, .optional = true),
        F(desk.fuel, "fuel", FIELD_TEXT),
        F(desk.fire.units, "units", FIELD_INT, .optional = true),
        F(desk.fire.frames, "frames", FIELD_INT, .optional = true),
        F(desk.recipes, "recipes", FIELD_STRUCT, .shape = &RECIPE_SHAPE, .list = true))},
    [EVENT_FUEL] = {"fuel", FIELDS(
        F(fuel.entity, "entity", FIELD_INT),
        F(fuel.change, "change", FIELD_ENUM, .names = FUEL_CHANGE_NAMES),
        F(fuel.item, "item", FIELD_TEXT),
        F(fuel.count, "count", FIELD_INT, .optional = true),
        F(fuel.fire.units, "units", FIELD_INT),
        F(fuel.fire.frames, "frames", FIELD_INT))},
    [EVENT_CRAFTING] = {"crafting", FIELDS(
        F(craft.entity, "entity", FIELD_INT),
        F(craft.recipe, "recipe", FIELD_TEXT),
        F(craft.frames, "frames", FIELD_INT))},
    [EVENT_CRAFTED] = {"crafted", FIELDS(
        F(craft.entity, "entity", FIELD_INT),
        F(craft.recipe, "recipe", FIELD_TEXT),
        F(craft.item, "item", FIELD_TEXT),
        F(craft.count, "count", FIELD_INT),
        F(craft.material, "material", FIELD_TEXT))},
    [EVENT_CRAFT_INTERRUPTED] = {"craft_interrupted", FIELDS(
        F(craft.entity, "entity", FIELD_INT),
        F(craft.recipe, "recipe", FIELD_TEXT),
        F(craft.reason, "reason", FIELD_TEXT),
        F(craft.text, "text", FIELD_TEXT))},
    [EVENT_QUEST] = {"quest", FIELDS(
        F(quest.id, "id", FIELD_TEXT),
        F(quest.title, "title", FIELD_TEXT),
        F(quest.text, "text", FIELD_TEXT),
        F(quest.state, "state", FIELD_ENUM, .names = QUEST_STATE_NAMES),
        F(quest.recap, "recap", FIELD_BOOL, .optional = true))},
    [EVENT_PARTNERS] = {"partners", FIELDS(
        F(partners, "partners", FIELD_STRUCT, .shape = &PARTNER_SHAPE, .list = true))},
    [EVENT_PING] = {"ping", FIELDS(
        F(ping.player, "player", FIELD_TEXT),
        F(ping.map, "map", FIELD_TEXT),
        F(ping.map_name, "map_name", FIELD_TEXT),
        F(ping.position, "position", FIELD_VEC))},
    [EVENT_ART] = {"art", FIELDS(
        F(art.files, "files", FIELD_STRUCT, .shape = &ART_INFO_SHAPE, .list = true),
        F(art.maps, "maps", FIELD_STRUCT, .shape = &MAP_ART_SHAPE, .list = true))},
    [EVENT_FILE] = {"file", FIELDS(
        F(file.hash, "hash", FIELD_TEXT),
        F(file.offset, "offset", FIELD_INT, .optional = true),
        F(file.data, "data", FIELD_TEXT),
        F(file.missing, "missing", FIELD_BOOL, .optional = true))},
    [EVENT_TILES] = {"tiles", FIELDS(
        F(tiles.map, "map", FIELD_TEXT),
        F(tiles.tile_size, "tile_size", FIELD_INT),
        F(tiles.tile_width, "tile_width", FIELD_INT),
        F(tiles.tile_height, "tile_height", FIELD_INT),
        F(tiles.x, "x", FIELD_INT),
        F(tiles.y, "y", FIELD_INT),
        F(tiles.width, "width", FIELD_INT),
        F(tiles.height, "height", FIELD_INT),
        F(tiles.background, "background", FIELD_TEXT),
        F(tiles.images, "images", FIELD_STRUCT, .shape = &TILE_IMAGE_SHAPE, .list = true),
        F(tiles.tiles, "tiles", FIELD_STRUCT, .shape = &TILE_SHAPE, .list = true),
        F(tiles.layers, "layers", FIELD_STRUCT, .shape = &TILE_LAYER_SHAPE, .list = true))},
    [EVENT_FAULTS] = {"faults", FIELDS(
        F(faults.listed, "faults", FIELD_STRUCT, .shape = &FAULT_SHAPE, .list = true),
        F(faults.unlisted, "unlisted", FIELD_INT, .optional = true),
        F(faults.warnings, "warnings", FIELD_STRUCT, .shape = &FAULT_SHAPE, .list = true))},
    [EVENT_AUTHOR] = {"author", FIELDS(
        F(author.maps, "maps", FIELD_STRUCT, .shape = &MAP_NAME_SHAPE, .list = true),
        F(author.flags, "flags", FIELD_STRUCT, .shape = &FLAG_NAME_SHAPE, .list = true))},
    [EVENT_ACCESS] = {"access", FIELDS(
        F(access.creator, "creator", FIELD_TEXT),
        F(access.locked, "locked", FIELD_BOOL, .optional = true),
        F(access.has_password, "has_password", FIELD_BOOL, .optional = true))},
    [EVENT_PLAYBACK] = {"playback", FIELDS(
        F(playback.first, "first", FIELD_LONG),
        F(playback.last, "last", FIELD_LONG),
        F(playback.shift, "shift", FIELD_LONG),
        F(playback.speed, "speed", FIELD_INT),
        F(playback.choice, "choice", FIELD_INT, .optional = true))},
};
/* clang-format on */

const Shape EVENT_SHAPE = {
    .size = sizeof(Event),
    .fields = FIELDS(F(frame, "frame", FIELD_LONG)),
    .cases = EVENT_CASES,
    .case_count = COUNT_OF(EVENT_CASES),
};
