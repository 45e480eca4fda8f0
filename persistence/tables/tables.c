#include "persistence/tables/tables.h"

#include "base/vec.h"

_Static_assert(UNIT == 3600, "saved positions are in 3600ths of a unit");

/* clang-format off */
#define COLUMNS(...) .columns = (const Column[]){__VA_ARGS__, {0}}
#define COLUMN(...) {.name = __VA_ARGS__}
#define SESSION COLUMN("session", COLUMN_SESSION, .key = true)
#define VECTOR(name) \
    COLUMN(name "_x", COLUMN_INTEGER), COLUMN(name "_y", COLUMN_INTEGER), \
    COLUMN(name "_z", COLUMN_INTEGER)
#define SLOT COLUMN("slot", COLUMN_INTEGER, .key = true, NOT_NEGATIVE)

#define NOT_EMPTY .check = "<> ''"
#define NOT_NEGATIVE .check = ">= 0"
#define TRUTH .check = "IN (0, 1)"
#define POSITIVE_INT .check = "BETWEEN 1 AND 2147483647"
#define ANY_INT .check = "BETWEEN -2147483648 AND 2147483647"

/* Saves of a released version exist, so give whatever you add the `since` of the next.
 * Key columns come first, or SQLite 3.40's quick_check calls a sound table damaged. */
const Table TABLES[] = {
    /* Since version 2 an id is never given twice. Where foreign keys are off, as in the sqlite3
     * shell, deleting a session leaves rows behind that the next with its id would own. */
    {"saved_session", .since = 1, .rebuilt = 2, COLUMNS(
        COLUMN("id", COLUMN_SERIAL, .key = true),
        COLUMN("name", COLUMN_TEXT, NOT_EMPTY),
        COLUMN("frame", COLUMN_INTEGER, NOT_NEGATIVE),
        COLUMN("created", COLUMN_INTEGER),
        COLUMN("saved", COLUMN_INTEGER),
        COLUMN("password_hash", COLUMN_TEXT, .nullable = true, NOT_EMPTY),
        /* When it was imported or joined. */
        COLUMN("visited", COLUMN_INTEGER, .starts_now = true, .since = 2),
        /* A cache of name_fold(name). A shell cannot compute it, so an edit clears it. */
        COLUMN("folded", COLUMN_TEXT, .nullable = true, .since = 2)),
     .indexes = "CREATE UNIQUE INDEX saved_session_by_name ON saved_session (name);\n"
                "CREATE INDEX saved_session_by_folded ON saved_session (folded);\n"},

    {"saved_ban", .since = 1, .rebuilt = 2, COLUMNS(
        COLUMN("session", COLUMN_TEXT, .key = true, .empty_for_null = true),
        COLUMN("player", COLUMN_TEXT, .key = true, .empty_for_null = true),
        COLUMN("address", COLUMN_TEXT, .key = true, .empty_for_null = true),
        COLUMN("mute", COLUMN_INTEGER, .key = true, .initial = "0", TRUTH, .since = 2),
        COLUMN("reason", COLUMN_TEXT, .nullable = true),
        COLUMN("time", COLUMN_INTEGER),
        /* When it ends, or 0 for never. */
        COLUMN("until", COLUMN_INTEGER, .initial = "0", NOT_NEGATIVE, .since = 2)),
     .check = "(session = '') = (player = '') AND (player = '') <> (address = '')"},

    {"saved_chat", .since = 2, COLUMNS(
        COLUMN("id", COLUMN_SERIAL, .key = true),
        COLUMN("session", COLUMN_SESSION),
        COLUMN("player", COLUMN_TEXT, NOT_EMPTY),
        COLUMN("text", COLUMN_TEXT),
        COLUMN("time", COLUMN_INTEGER),
        /* When it is to be deleted. */
        COLUMN("until", COLUMN_INTEGER)),
     .indexes = "CREATE INDEX saved_chat_by_session ON saved_chat (session);\n"
                "CREATE INDEX saved_chat_by_end ON saved_chat (until);\n"},

    {"saved_login", .since = 1, COLUMNS(
        SESSION,
        COLUMN("player", COLUMN_TEXT, .key = true, NOT_EMPTY),
        COLUMN("token_hash", COLUMN_BLOB),
        /* How the claim spelled each name, if not as it is saved. */
        COLUMN("typed_session", COLUMN_TEXT, .nullable = true, .since = 2),
        COLUMN("typed_player", COLUMN_TEXT, .nullable = true, .since = 2),
        COLUMN("creator", COLUMN_INTEGER, .initial = "0", .check = "IN (0, 1)", .since = 2),
        COLUMN("locked", COLUMN_INTEGER, .initial = "0", .check = "IN (0, 1)", .since = 2),
        COLUMN("kicked", COLUMN_INTEGER, .initial = "0", .check = "IN (0, 1)", .since = 2)),
     .check = "length(token_hash) = 32"},

    {"saved_former_name", .since = 2, COLUMNS(
        SESSION,
        /* As they are called now; none if it was the session's name. */
        COLUMN("player", COLUMN_TEXT, .key = true, .empty_for_null = true),
        COLUMN("name", COLUMN_TEXT, .key = true, NOT_EMPTY)),
     .indexes = "CREATE INDEX saved_former_session ON saved_former_name (name)"
                " WHERE player = '';\n"},

    {"saved_ledger", .since = 1, COLUMNS(
        COLUMN("id", COLUMN_SERIAL, .key = true),
        COLUMN("session", COLUMN_SESSION),
        COLUMN("frame", COLUMN_INTEGER, NOT_NEGATIVE),
        COLUMN("time", COLUMN_INTEGER),
        COLUMN("player", COLUMN_TEXT, .nullable = true),
        COLUMN("kind", COLUMN_TEXT, NOT_EMPTY),
        COLUMN("item", COLUMN_TEXT, .nullable = true),
        COLUMN("container", COLUMN_TEXT, .nullable = true),
        COLUMN("change", COLUMN_INTEGER),
        COLUMN("reason", COLUMN_TEXT)),
     .indexes = "CREATE INDEX saved_ledger_by_session ON saved_ledger (session);\n"
                "CREATE INDEX saved_ledger_carried ON saved_ledger (session, kind, item)"
                " WHERE reason = 'carried_forward';\n"},

    {"saved_slot_label", .since = 2, COLUMNS(
        COLUMN("kind", COLUMN_TEXT, .key = true),
        COLUMN("slot", COLUMN_INTEGER, .key = true),
        COLUMN("name", COLUMN_TEXT))},

    {"saved_money", .record = RECORD_MONEY, .since = 1, COLUMNS(
        SESSION,
        COLUMN("amount", COLUMN_INTEGER, .check = "BETWEEN 0 AND 2147483647"))},

    {"saved_blackout", .record = RECORD_BLACKOUT, .since = 1, COLUMNS(SESSION)},

    {"saved_flag", .record = RECORD_FLAG, .since = 1, COLUMNS(SESSION, SLOT)},

    {"saved_regionalflag", .record = RECORD_REGIONAL_FLAG, .since = 1, COLUMNS(
        SESSION,
        COLUMN("area", COLUMN_INTEGER, .key = true),
        SLOT)},

    {"saved_crystalbfflag", .record = RECORD_BERRY_FLAG, .since = 1, COLUMNS(SESSION, SLOT)},

    {"saved_flagvar", .record = RECORD_FLAGVAR, .since = 1, COLUMNS(
        SESSION,
        SLOT,
        COLUMN("value", COLUMN_INTEGER, ANY_INT))},

    {"saved_flagstring", .record = RECORD_FLAGSTRING, .since = 1, COLUMNS(
        SESSION,
        SLOT,
        COLUMN("text", COLUMN_TEXT))},

    {"saved_named", .record = RECORD_NAMED, .since = 2, COLUMNS(
        SESSION,
        COLUMN("kind", COLUMN_TEXT, .key = true,
               .check = "IN ('flag', 'regionalflag', 'berry', 'variable')"),
        COLUMN("area", COLUMN_INTEGER, .key = true),
        COLUMN("name", COLUMN_TEXT, .key = true, NOT_EMPTY),
        COLUMN("value", COLUMN_INTEGER, ANY_INT))},

    {"saved_player", .record = RECORD_PLAYER, .since = 1, COLUMNS(
        SESSION,
        COLUMN("player", COLUMN_TEXT, .key = true, NOT_EMPTY),
        COLUMN("map", COLUMN_TEXT, .nullable = true),
        COLUMN("inside", COLUMN_INTEGER),
        COLUMN("companion", COLUMN_TEXT, .nullable = true),
        VECTOR("position"),
        VECTOR("respawn"),
        VECTOR("entrance"),
        COLUMN("health", COLUMN_INTEGER),
        COLUMN("max_health", COLUMN_INTEGER),
        COLUMN("max_stamina", COLUMN_INTEGER),
        COLUMN("rested_at", COLUMN_INTEGER),
        COLUMN("owed_event", COLUMN_TEXT, .nullable = true))},

    {"saved_stack", .record = RECORD_CONTAINER, .since = 1, COLUMNS(
        SESSION,
        COLUMN("player", COLUMN_TEXT, .key = true, .empty_for_null = true),
        COLUMN("container", COLUMN_TEXT, .key = true, NOT_EMPTY),
        COLUMN("place", COLUMN_INTEGER, .key = true, NOT_NEGATIVE),
        COLUMN("item", COLUMN_TEXT, NOT_EMPTY),
        COLUMN("count", COLUMN_INTEGER, POSITIVE_INT),
        COLUMN("material", COLUMN_TEXT, .nullable = true),
        COLUMN("durability", COLUMN_INTEGER, NOT_NEGATIVE),
        COLUMN("contents", COLUMN_TEXT, .nullable = true))},

    {"saved_object", .record = RECORD_OBJECT, .since = 1, COLUMNS(
        SESSION,
        COLUMN("map", COLUMN_TEXT, .key = true),
        COLUMN("id", COLUMN_TEXT, .key = true),
        COLUMN("item", COLUMN_TEXT),
        COLUMN("locked", COLUMN_INTEGER, TRUTH),
        COLUMN("remaining", COLUMN_INTEGER, NOT_NEGATIVE),
        COLUMN("until", COLUMN_INTEGER, NOT_NEGATIVE))},

    {"saved_ground", .record = RECORD_GROUND, .since = 2, COLUMNS(
        SESSION,
        COLUMN("map", COLUMN_TEXT, .key = true),
        COLUMN("id", COLUMN_INTEGER, .key = true, .check = "> 0"),
        COLUMN("item", COLUMN_TEXT, NOT_EMPTY),
        COLUMN("count", COLUMN_INTEGER, POSITIVE_INT),
        COLUMN("material", COLUMN_TEXT, .nullable = true),
        COLUMN("durability", COLUMN_INTEGER, NOT_NEGATIVE),
        COLUMN("item_type", COLUMN_INTEGER, .check = "BETWEEN 0 AND 3"),
        COLUMN("berry_slot", COLUMN_INTEGER),
        COLUMN("berry_name", COLUMN_TEXT, .nullable = true),
        VECTOR("position"),
        VECTOR("home"),
        COLUMN("inside", COLUMN_INTEGER),
        COLUMN("fixed", COLUMN_INTEGER, TRUTH))},

    {"saved_latch", .record = RECORD_LATCH, .since = 2, COLUMNS(
        SESSION,
        COLUMN("kind", COLUMN_TEXT, .key = true, NOT_EMPTY),
        COLUMN("map", COLUMN_TEXT, .key = true, .empty_for_null = true),
        COLUMN("name", COLUMN_TEXT, .key = true, NOT_EMPTY))},

    {"saved_timer", .record = RECORD_TIMER, .since = 2, COLUMNS(
        SESSION,
        COLUMN("name", COLUMN_TEXT, .key = true, NOT_EMPTY),
        COLUMN("frames", COLUMN_INTEGER, POSITIVE_INT),
        COLUMN("until", COLUMN_INTEGER, NOT_NEGATIVE))},

    {"saved_scene", .record = RECORD_SCENE, .since = 2, COLUMNS(
        SESSION,
        COLUMN("player", COLUMN_TEXT, .key = true, .empty_for_null = true),
        COLUMN("number", COLUMN_INTEGER, .key = true),
        COLUMN("place", COLUMN_INTEGER, .key = true, NOT_NEGATIVE),
        COLUMN("map", COLUMN_TEXT, .nullable = true),
        COLUMN("caller", COLUMN_INTEGER),
        COLUMN("claimed", COLUMN_INTEGER),
        COLUMN("leads", COLUMN_INTEGER),
        COLUMN("origin", COLUMN_INTEGER),
        COLUMN("test", COLUMN_TEXT, .nullable = true),
        COLUMN("held", COLUMN_INTEGER),
        COLUMN("script", COLUMN_TEXT, .nullable = true))},
};
/* clang-format on */

const size_t TABLE_COUNT = COUNT_OF(TABLES);

const Table *table_named(const char *name)
{
    for (size_t i = 0; i < TABLE_COUNT; i++)
        if (text_equal(TABLES[i].name, name))
            return &TABLES[i];
    return NULL;
}

const Table *table_of_record(RecordType type)
{
    for (size_t i = 0; type != RECORD_UNKNOWN && i < TABLE_COUNT; i++)
        if (TABLES[i].record == type)
            return &TABLES[i];
    return NULL;
}

const Column *table_column(const Table *table, const char *name)
{
    for (const Column *column = table->columns; column->name; column++)
        if (text_equal(column->name, name))
            return column;
    return NULL;
}
