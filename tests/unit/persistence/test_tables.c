/* The description of the tables against the records that they hold and the files that exist. */
#include <string.h>

#include "persistence/schema.h"
#include "persistence/tables/tables.h"
#include "tests/unit/persistence/scratch.h"

typedef ARRAY(const char *) ColumnNames;

static void list_columns(const Field *fields, Arena *arena, ColumnNames *names)
{
    for (const Field *field = fields; field->name; field++) {
        if (field->list)
            ARRAY_PUSH(*names, "place");
        if (field->type == FIELD_STRUCT)
            list_columns(field->shape->fields, arena, names);
        else if (field->type == FIELD_VEC)
            for (const char *axis = "xyz"; *axis; axis++)
                ARRAY_PUSH(*names, arena_format(arena, "%s_%c", field->name, *axis));
        /* The row itself says the first, and only clients are told the second. */
        else if (!text_equal(field->name, "on") && !text_equal(field->name, "numbered"))
            ARRAY_PUSH(*names, field->name);
    }
}

SAVE_TEST(each_field_of_each_record_has_a_column_and_no_column_is_spare)
{
    for (size_t type = 1; type < SAVE_RECORD_SHAPE.case_count; type++) {
        const Table *table = table_of_record((RecordType)type);
        assert_non_null(table);
        ColumnNames names = {0};
        ARRAY_PUSH(names, "session");
        list_columns(SAVE_RECORD_SHAPE.cases[type].fields, &s->arena, &names);
        for (size_t i = 0; i < names.count; i++)
            if (!table_column(table, names.items[i]))
                fail_msg("%s lacks the column %s", table->name, names.items[i]);
        size_t count = 0;
        while (table->columns[count].name)
            count++;
        assert_int_equal(count, names.count);
        ARRAY_FREE(names);
    }
}

/* Otherwise SQLite 3.40's quick_check calls a sound table damaged. */
TEST(key_columns_come_first)
{
    for (size_t i = 0; i < TABLE_COUNT; i++)
        for (const Column *column = TABLES[i].columns + 1; column->name; column++)
            if (column->key && !column[-1].key)
                fail_msg("%s has its key %s too late", TABLES[i].name, column->name);
}

static void open_as(Scratch *s, const Schema *schema)
{
    Error error;
    Database *database = database_open(
        &(DatabaseOptions){.path = s->path, .access = DATABASE_OWN, .schema = schema}, &error);
    if (!database)
        fail_msg("%s", error.message);
    database_close(database);
}

/* This fails when an addition lacks its `since`, so that only PostgreSQL would get it. */
SAVE_TEST(an_upgraded_file_has_the_tables_that_are_described)
{
    static const char OUTLINE[] =
        "SELECT t.name, c.name, c.type, c.\"notnull\" OR c.pk, c.dflt_value, c.pk"
        " FROM sqlite_schema t, pragma_table_info(t.name) c"
        " WHERE t.name GLOB 'saved_*' AND t.name <> 'saved_writer' ORDER BY 1, 2;"
        "SELECT type, name FROM sqlite_schema WHERE type IN ('index', 'view') ORDER BY name";
    open_as(s, NULL);
    const char *upgraded = run_sql(s, OUTLINE);
    assert_mentions(upgraded, "saved_money|amount|INTEGER|1|-|0");

    TextBuffer script = {0};
    tables_append_changes(&script, DIALECT_SQLITE, 0, SAVE_VERSION);
    s->path = arena_format(&s->arena, "%s/described.db", s->folder);
    run_sql(s, text_of(&script));
    ARRAY_FREE(script);
    assert_sql(s, OUTLINE, upgraded);
}

SAVE_TEST(the_first_versions_views_keep_their_columns_in_place)
{
#define VIEW_COLUMNS                                             \
    "SELECT v.name AS view, c.cid, c.name FROM sqlite_schema v," \
    " pragma_table_info(v.name) c WHERE v.type = 'view'"
    open_as(s, &(Schema){SAVE_SCHEMA.steps, 1});
    run_sql(s, "CREATE TABLE released AS " VIEW_COLUMNS);
    assert_sql(s, "SELECT count(DISTINCT view) FROM released", "13");
    open_as(s, NULL);
    assert_sql(s, "SELECT * FROM released EXCEPT " VIEW_COLUMNS, "");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        WITH_SCRATCH(each_field_of_each_record_has_a_column_and_no_column_is_spare),
        cmocka_unit_test(key_columns_come_first),
        WITH_SCRATCH(an_upgraded_file_has_the_tables_that_are_described),
        WITH_SCRATCH(the_first_versions_views_keep_their_columns_in_place),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
