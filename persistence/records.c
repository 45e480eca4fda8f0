#include "persistence/records.h"

#include <string.h>

#include "persistence/columns.h"
#include "persistence/tables/tables.h"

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

static Statement *prepare_for(Database *database, TableAction action, int64_t session,
                              const SaveRecord *record, Error *error)
{
    Statement *statement = table_prepare(database, table_of_record(record->type), action, error);
    if (statement) {
        sql_bind_integer(statement, ":session", session);
        columns_bind(statement, &SAVE_RECORD_SHAPE, record);
    }
    return statement;
}

/* A record with a list takes a row for each element. */
static bool write_elements(Database *database, int64_t session, const SaveRecord *record,
                           const Field *list, Error *error)
{
    AnyList elements = field_elements(list, record);
    for (size_t place = 0; place < elements.count; place++) {
        Statement *insert = prepare_for(database, TABLE_PUT, session, record, error);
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
    if (!table_of_record(record->type)) {
        database->failure = SQL_PERMANENT;
        return error_set(error, "%s: no table holds records of type %d", database->path,
                         (int)record->type);
    }
    const Field *list = list_field(record);
    Statement *statement =
        prepare_for(database, list || record_is_blank(record) ? TABLE_DELETE : TABLE_PUT, session,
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
    Statement *select = table_prepare(database, table_of_record(type), TABLE_SELECT, error);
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
    for (size_t type = 0; ok && type < SAVE_RECORD_SHAPE.case_count; type++)
        if (table_of_record((RecordType)type))
            ok = read_type(database, session, (RecordType)type, arena, &found, error);
    *records =
        (SaveRecords){arena_copy(arena, found.items, found.count, sizeof(SaveRecord)), found.count};
    ARRAY_FREE(found);
    return ok;
}
