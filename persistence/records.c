#include "persistence/records.h"

#include <string.h>

#include "persistence/columns.h"

/* How one type of record is kept. Parameters and columns are named as in columns.h. A record with
 * a list takes a row for each element, numbered by `:place`. */
typedef struct RecordSql {
    const char *upsert;
    const char *delete; /* NULL if the record is never blank */
    const char *select;
} RecordSql;

/* clang-format off */
static const RecordSql RECORD_SQL[] = {
    [RECORD_MONEY] = {
        "REPLACE INTO saved_money (session, amount) VALUES (:session, :amount)",
        "DELETE FROM saved_money WHERE session = :session",
        "SELECT amount FROM saved_money WHERE session = :session"},
    [RECORD_FLAG] = {
        "REPLACE INTO saved_flag (session, slot) VALUES (:session, :slot)",
        "DELETE FROM saved_flag WHERE session = :session AND slot = :slot",
        "SELECT slot, 1 AS [on] FROM saved_flag WHERE session = :session ORDER BY slot"},
    [RECORD_REGIONAL_FLAG] = {
        "REPLACE INTO saved_regionalflag (session, area, slot) VALUES (:session, :area, :slot)",
        "DELETE FROM saved_regionalflag WHERE session = :session AND area = :area AND slot = :slot",
        "SELECT area, slot, 1 AS [on] FROM saved_regionalflag WHERE session = :session"
        " ORDER BY area, slot"},
    [RECORD_BERRY_FLAG] = {
        "REPLACE INTO saved_crystalbfflag (session, slot) VALUES (:session, :slot)",
        "DELETE FROM saved_crystalbfflag WHERE session = :session AND slot = :slot",
        "SELECT slot, 1 AS [on] FROM saved_crystalbfflag WHERE session = :session ORDER BY slot"},
    [RECORD_FLAGVAR] = {
        "REPLACE INTO saved_flagvar (session, slot, value) VALUES (:session, :slot, :value)",
        "DELETE FROM saved_flagvar WHERE session = :session AND slot = :slot",
        "SELECT slot, value FROM saved_flagvar WHERE session = :session ORDER BY slot"},
    [RECORD_FLAGSTRING] = {
        "REPLACE INTO saved_flagstring (session, slot, text) VALUES (:session, :slot, :text)",
        "DELETE FROM saved_flagstring WHERE session = :session AND slot = :slot",
        "SELECT slot, text FROM saved_flagstring WHERE session = :session ORDER BY slot"},
    [RECORD_NAMED] = {
        "REPLACE INTO saved_named (session, kind, area, name, value)"
        " VALUES (:session, :kind, :area, :name, :value)",
        "DELETE FROM saved_named"
        " WHERE session = :session AND kind = :kind AND area = :area AND name = :name",
        "SELECT * FROM saved_named WHERE session = :session ORDER BY kind, area, name"},
    [RECORD_PLAYER] = {
        "REPLACE INTO saved_player (session, player, map, inside, companion,"
        "    position_x, position_y, position_z, respawn_x, respawn_y, respawn_z,"
        "    entrance_x, entrance_y, entrance_z, health, max_health, max_stamina, rested_at,"
        "    owed_event)"
        " VALUES (:session, :player, :map, :inside, :companion,"
        "    :position_x, :position_y, :position_z, :respawn_x, :respawn_y, :respawn_z,"
        "    :entrance_x, :entrance_y, :entrance_z, :health, :max_health,"
        "    :max_stamina, :rested_at, :owed_event)",
        NULL,
        "SELECT * FROM saved_player WHERE session = :session ORDER BY player"},
    [RECORD_BLACKOUT] = {
        "REPLACE INTO saved_blackout (session) VALUES (:session)",
        "DELETE FROM saved_blackout WHERE session = :session",
        "SELECT 1 AS [on] FROM saved_blackout WHERE session = :session"},
    [RECORD_OBJECT] = {
        "REPLACE INTO saved_object (session, map, id, item, locked, remaining, until)"
        " VALUES (:session, :map, :id, :item, :locked, :remaining, :until)",
        NULL,
        "SELECT * FROM saved_object WHERE session = :session ORDER BY map, id"},
    [RECORD_GROUND] = {
        "REPLACE INTO saved_ground (session, map, id, item, count, material, durability, item_type,"
        "    berry_slot, position_x, position_y, position_z, home_x, home_y, home_z, inside, fixed,"
        "    berry_name)"
        " VALUES (:session, :map, :id, :item, :count, :material, :durability, :item_type,"
        "    :berry_slot, :position_x, :position_y, :position_z, :home_x, :home_y, :home_z,"
        "    :inside, :fixed, :berry_name)",
        "DELETE FROM saved_ground WHERE session = :session AND map = :map AND id = :id",
        "SELECT * FROM saved_ground WHERE session = :session ORDER BY map, id"},
    [RECORD_LATCH] = {
        "REPLACE INTO saved_latch (session, kind, map, name)"
        " VALUES (:session, :kind, coalesce(:map, ''), :name)",
        "DELETE FROM saved_latch"
        " WHERE session = :session AND kind = :kind AND map = coalesce(:map, '') AND name = :name",
        "SELECT kind, nullif(map, '') AS map, name, 1 AS [on] FROM saved_latch l"
        " WHERE session = :session ORDER BY kind, l.map, name"},
    [RECORD_TIMER] = {
        "REPLACE INTO saved_timer (session, name, frames, until)"
        " VALUES (:session, :name, :frames, :until)",
        "DELETE FROM saved_timer WHERE session = :session AND name = :name",
        "SELECT * FROM saved_timer WHERE session = :session ORDER BY name"},
    [RECORD_SCENE] = {
        "INSERT INTO saved_scene (session, player, number, place, map, caller, claimed, origin,"
        "    leads, test, held, script)"
        " VALUES (:session, coalesce(:player, ''), :number, :place, :map, :caller, :claimed,"
        "    :origin, :leads, :test, :held, :script)",
        "DELETE FROM saved_scene"
        " WHERE session = :session AND player = coalesce(:player, '') AND number = :number",
        "SELECT nullif(player, '') AS player, number, map, caller, claimed, origin, test, held,"
        "    leads, script FROM saved_scene s WHERE session = :session"
        " ORDER BY s.player, number, place"},
    [RECORD_CONTAINER] = {
        "INSERT INTO saved_stack (session, player, container, place, item, count,"
        "    material, durability, contents)"
        " VALUES (:session, coalesce(:player, ''), :container, :place, :item, :count,"
        "    :material, :durability, :contents)",
        "DELETE FROM saved_stack"
        " WHERE session = :session AND player = coalesce(:player, '') AND container = :container",
        "SELECT nullif(player, '') AS player, container, item, count, material, durability,"
        "    contents FROM saved_stack s"
        " WHERE session = :session ORDER BY s.player, container, place"},
};
/* clang-format on */

typedef ARRAY(SaveRecord) RecordArray;

/* The record's list of structs, if it has one. */
static const Field *list_field(const SaveRecord *record)
{
    FieldWalk walk = shape_walk(&SAVE_RECORD_SHAPE, record);
    const Field *field = shape_next_field(&walk);
    while (field && !field->list)
        field = shape_next_field(&walk);
    return field;
}

static Statement *prepare_for(Database *database, const char *sql, int64_t session,
                              const SaveRecord *record, Error *error)
{
    Statement *statement = sql_prepare(database, sql, error);
    if (statement) {
        sql_bind_integer(statement, ":session", session);
        columns_bind(statement, &SAVE_RECORD_SHAPE, record);
    }
    return statement;
}

static bool write_elements(Database *database, int64_t session, const SaveRecord *record,
                           const Field *list, Error *error)
{
    AnyList elements = field_elements(list, record);
    for (size_t place = 0; place < elements.count; place++) {
        Statement *insert =
            prepare_for(database, RECORD_SQL[record->type].upsert, session, record, error);
        if (!insert)
            return false;
        sql_bind_integer(insert, ":place", (int64_t)place);
        columns_bind(insert, list->shape, (const char *)elements.items + place * list->shape->size);
        if (!sql_run(database, insert, NULL, error))
            return false;
    }
    return true;
}

bool record_write(Database *database, int64_t session, const SaveRecord *record, Error *error)
{
    if (record->type >= COUNT_OF(RECORD_SQL) || !RECORD_SQL[record->type].upsert) {
        database->failure = SQL_PERMANENT;
        return error_set(error, "%s: no table holds records of type %d", database->path,
                         (int)record->type);
    }
    const RecordSql *sql = &RECORD_SQL[record->type];
    const Field *list = list_field(record);
    Statement *statement =
        prepare_for(database, list || record_is_blank(record) ? sql->delete : sql->upsert, session,
                    record, error);
    return statement && sql_run(database, statement, NULL, error) &&
           (!list || write_elements(database, session, record, list, error));
}

/* Adds the current row to the record's list, whose room doubles at each power of two. */
static void read_element(Statement *select, const Field *list, SaveRecord *record, Arena *arena)
{
    AnyList elements = field_elements(list, record);
    size_t size = list->shape->size;
    char *items = (char *)elements.items;
    if ((elements.count & (elements.count - 1)) == 0) {
        items = arena_alloc(arena, elements.count ? 2 * elements.count : 1, size);
        if (elements.count)
            memcpy(items, elements.items, elements.count * size);
    }
    columns_read(select, list->shape, items + elements.count * size, arena);
    elements = (AnyList){items, elements.count + 1};
    memcpy((char *)record + list->offset, &elements, sizeof elements);
}

static bool read_type(Database *database, int64_t session, RecordType type, Arena *arena,
                      RecordArray *found, Error *error)
{
    Statement *select = sql_prepare(database, RECORD_SQL[type].select, error);
    if (!select)
        return false;
    sql_bind_integer(select, ":session", session);
    while (sql_next(select)) {
        SaveRecord record;
        memset(&record, 0, sizeof record);
        record.type = type;
        columns_read(select, &SAVE_RECORD_SHAPE, &record, arena);
        if (found->count == 0 || !record_same_key(&found->items[found->count - 1], &record))
            ARRAY_PUSH(*found, record);
        const Field *list = list_field(&record);
        if (list)
            read_element(select, list, &found->items[found->count - 1], arena);
    }
    return sql_end(database, select, error);
}

bool records_read(Database *database, int64_t session, Arena *arena, SaveRecords *records,
                  Error *error)
{
    RecordArray found = {0};
    bool ok = true;
    for (size_t type = 0; ok && type < COUNT_OF(RECORD_SQL); type++)
        if (RECORD_SQL[type].select)
            ok = read_type(database, session, (RecordType)type, arena, &found, error);
    *records =
        (SaveRecords){arena_copy(arena, found.items, found.count, sizeof(SaveRecord)), found.count};
    ARRAY_FREE(found);
    return ok;
}
