#include "server/export/checks.h"

#include <string.h>

#include "persistence/access.h"
#include "persistence/tools/transfer.h"
#include "protocol/model/event.h"
#include "protocol/model/limits.h"

static void need_text(Node object, const char *key, const char *text)
{
    Node node = node_require(object, key);
    if (text && !*text)
        report_error(node_origin(node), "cannot be empty");
}

static void allow_name(Node object, const char *key, const char *name)
{
    if (name && !name_is_valid(name))
        node_expected(node_get(object, key),
                      "1 to %d bytes of printable text, with no space at either end",
                      MAX_NAME_BYTES);
}

static void need_name(Node object, const char *key, const char *name)
{
    node_require(object, key);
    allow_name(object, key, name);
}

static void need_at_least(Node object, const char *key, int64_t value, int least)
{
    if (value < least)
        node_expected(node_get(object, key), "at least %d", least);
}

/* `key` is made of the type and whatever tells two of that type apart. */
static void need_unique(ExportChecker *checker, Node node, char *key)
{
    if (name_table_get(&checker->keys, key))
        report_error(node_origin(node), "repeats an earlier entry");
    else
        name_table_put(&checker->keys, key, key);
}

static char *key_of(ExportChecker *checker, const char *type, const char *first, const char *second)
{
    first = first ? first : "";
    return arena_format(&checker->arena, "%s %zu %s%s", type, strlen(first), first,
                        second ? second : "");
}

static char *slot_key(ExportChecker *checker, Node node, const char *type, int area, int slot)
{
    need_at_least(node, "slot", slot, 0);
    return arena_format(&checker->arena, "%s %d %d", type, area, slot);
}

static char *check_player(ExportChecker *checker, Node node, const PlayerRecord *player)
{
    need_name(node, "player", player->name);
    need_at_least(node, "health", player->health, 0);
    need_at_least(node, "max_health", player->max_health, 0);
    need_at_least(node, "max_stamina", player->max_stamina, 0);
    need_at_least(node, "rested_at", player->rested_at, 0);
    return key_of(checker, "player", player->name, NULL);
}

static char *check_object(ExportChecker *checker, Node node, const ObjectRecord *object)
{
    need_text(node, "map", object->map);
    need_text(node, "id", object->id);
    node_require(node, "item");
    need_at_least(node, "remaining", object->remaining, 0);
    need_at_least(node, "until", object->until, 0);
    return key_of(checker, "object", object->map, object->id);
}

static void check_stack(Node node, const ItemStack *stack)
{
    need_text(node, "item", stack->item);
    need_at_least(node, "count", stack->count, 1);
    need_at_least(node, "durability", stack->durability, 0);
}

static char *check_ground(ExportChecker *checker, Node node, const GroundRecord *ground)
{
    need_text(node, "map", ground->map);
    need_at_least(node, "id", ground->id, 1);
    check_stack(node, &ground->stack);
    if (ground->type < ITEM_STANDARD || ground->type > ITEM_BERRY)
        node_expected(node_get(node, "item_type"), "%d to %d", ITEM_STANDARD, ITEM_BERRY);
    return key_of(checker, "ground", ground->map, arena_format(&checker->arena, "%d", ground->id));
}

static char *check_latch(ExportChecker *checker, Node node, const LatchRecord *latch)
{
    need_text(node, "kind", latch->kind);
    need_text(node, "name", latch->name);
    return key_of(checker, key_of(checker, "latch", latch->kind, NULL), latch->map, latch->name);
}

static char *check_timer(ExportChecker *checker, Node node, const TimerRecord *timer)
{
    need_text(node, "name", timer->name);
    need_at_least(node, "frames", timer->frames, 0);
    need_at_least(node, "until", timer->until, 0);
    return key_of(checker, "timer", timer->name, NULL);
}

static char *check_named(ExportChecker *checker, Node node, const NamedRecord *named)
{
    if (node_given(node_require(node, "kind")) && named->kind == SLOT_UNKNOWN)
        node_expected(node_get(node, "kind"), "flag, regionalflag, berry or variable");
    need_text(node, "name", named->name);
    if (named->area && named->kind != SLOT_REGIONAL_FLAG)
        report_error(node_origin(node_get(node, "area")), "only a regional flag has an area");
    if (named->kind != SLOT_VARIABLE && named->value != 0 && named->value != 1)
        node_expected(node_get(node, "value"), "0 or 1");
    return key_of(checker, "named",
                  arena_format(&checker->arena, "%d %d", named->kind, named->area), named->name);
}

/* Returns the record's key, or NULL if it has none. */
static char *check_record(ExportChecker *checker, Node node, const SaveRecord *record)
{
    const char *type = shape_case(&SAVE_RECORD_SHAPE, record)->name;
    switch (record->type) {
    case RECORD_MONEY:
        need_at_least(node, "amount", record->money, 0);
        return key_of(checker, type, NULL, NULL);
    case RECORD_BLACKOUT:
        return key_of(checker, type, NULL, NULL);
    case RECORD_FLAG:
    case RECORD_REGIONAL_FLAG:
    case RECORD_BERRY_FLAG:
        return slot_key(checker, node, type, record->flag.area, record->flag.slot);
    case RECORD_FLAGVAR:
        return slot_key(checker, node, type, 0, record->flagvar.slot);
    case RECORD_FLAGSTRING:
        return slot_key(checker, node, type, 0, record->flagstring.slot);
    case RECORD_NAMED:
        return check_named(checker, node, &record->named);
    case RECORD_PLAYER:
        return check_player(checker, node, &record->player);
    case RECORD_LATCH:
        return check_latch(checker, node, &record->latch);
    case RECORD_TIMER:
        return check_timer(checker, node, &record->timer);
    case RECORD_OBJECT:
        return check_object(checker, node, &record->object);
    case RECORD_GROUND:
        return check_ground(checker, node, &record->ground);
    case RECORD_SCENE:
        allow_name(node, "player", record->scene.player);
        return key_of(checker, type, record->scene.player,
                      arena_format(&checker->arena, "%d", record->scene.number));
    case RECORD_CONTAINER:
        allow_name(node, "player", record->container.player);
        need_text(node, "container", record->container.name);
        return key_of(checker, type, record->container.player, record->container.name);
    default:
        return NULL;
    }
}

static void check_ledger_row(Node node, const LedgerRow *row)
{
    need_at_least(node, "frame", row->frame, 0);
    need_text(node, "kind", row->kind);
    node_require(node, "reason");
}

/* Hashes are not quoted in complaints. */
static char *check_login(ExportChecker *checker, Node node, const LoginRow *login)
{
    need_name(node, "player", login->player);
    allow_name(node, "typed_session", login->typed_session);
    allow_name(node, "typed_player", login->typed_player);
    Node hash = node_require(node, "token_hash");
    if (login->token_hash && !token_hash_is_valid(login->token_hash))
        report_error(node_origin(hash), "expected %d hexadecimal digits", 2 * TOKEN_HASH_BYTES);
    return key_of(checker, "login", login->player, NULL);
}

static char *check_former_name(ExportChecker *checker, Node node, const FormerName *former)
{
    need_name(node, "name", former->name);
    allow_name(node, "player", former->player);
    return key_of(checker, "former", former->player, former->name);
}

static char *check_ban(ExportChecker *checker, Node node, const char *kind, const BanRow *ban)
{
    static const int64_t LAST_DATE = 253402300799; /* that the views can show */
    if (ban->until < 0 || ban->until > LAST_DATE)
        node_expected(node_get(node, "until"), "seconds since 1970, before the year 10000");
    need_name(node, "player", ban->player);
    if (!ban_reason_is_valid(ban->reason))
        node_expected(node_get(node, "reason"), "at most %d bytes of printable text",
                      MAX_BAN_REASON_BYTES);
    return key_of(checker, kind, ban->player, NULL);
}

static void check_session(Node node, const WholeSession *session)
{
    static const char ARGON2ID[] = "$argon2id$";
    need_name(node, "name", session->name);
    need_at_least(node, "frame", session->frame, 0);
    if (session->password_hash && strncmp(session->password_hash, ARGON2ID, strlen(ARGON2ID)) != 0)
        report_error(node_origin(node_get(node, "password_hash")),
                     "expected a hash that starts with %s", ARGON2ID);
}

void export_check(ExportChecker *checker, Node node, const Shape *shape, const void *value)
{
    char *key = NULL;
    if (shape == &SAVE_RECORD_SHAPE)
        key = check_record(checker, node, value);
    else if (shape == &LOGIN_ROW_SHAPE)
        key = check_login(checker, node, value);
    else if (shape == &FORMER_NAME_SHAPE)
        key = check_former_name(checker, node, value);
    else if (shape == &BAN_ROW_SHAPE)
        key = check_ban(checker, node, "ban", value);
    else if (shape == &MUTE_ROW_SHAPE)
        key = check_ban(checker, node, "mute", value);
    else if (shape == &ITEM_STACK_SHAPE)
        check_stack(node, value);
    else if (shape == &LEDGER_ROW_SHAPE)
        check_ledger_row(node, value);
    else if (shape == &WHOLE_SESSION_SHAPE)
        check_session(node, value);
    if (key)
        need_unique(checker, node, key);
}

void export_checker_free(ExportChecker *checker)
{
    name_table_free(&checker->keys);
    arena_free(&checker->arena);
}
