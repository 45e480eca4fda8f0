/* itemappeartable. */
#include "server/content/actors/reading.h"

static const ItemDef *read_drop(TableLoader *reading, Row row, int index, NameTable *unknown)
{
    Loader *loader = reading->loader;
    char column[sizeof "item-2147483648"];
    snprintf(column, sizeof column, "item%d", index);
    const char *name = row_text(row, column);
    if (!name || text_equal_loosely(name, "nothing"))
        return NULL;
    const ItemDef *item = loose_table_get(&loader->items, name);
    if (item && item == loader->world->crystal_berry) {
        report_error(row_origin(row, column), "a crystal berry needs a slot, so cannot be a drop");
    } else if (item && item_is_fixture(item)) {
        report_error(row_origin(row, column), "\"%s\" stands in a map, so cannot be a drop", name);
    } else if (!item && !loader->items_incomplete && !name_table_get(unknown, name)) {
        name_table_put(unknown, name, reading);
        report_warning(row_origin(row, column), "there is no item \"%s\", so it drops nothing%s",
                       name, loader_suggestion(loader, &loader->items, name));
    }
    return item;
}

void drops_read(TableLoader *reading)
{
    size_t count = table_row_count(reading->tables[DROPS]);
    DropTable *drops = ARENA_ARRAY(&reading->loader->world->arena, DropTable, count);
    NameTable unknown = {0};
    for (size_t i = 0; i < count; i++)
        for (int column = 0; column < DROP_COLUMNS; column++)
            drops[i].items[column] =
                read_drop(reading, (Row){reading->tables[DROPS], i}, column, &unknown);
    name_table_free(&unknown);
    LIST_SET(reading->drops, drops, count);
}

const DropTable *row_drops(const TableLoader *reading, Row row)
{
    int32_t index = row_int(row, "item_table", -1, INT32_MAX, -1);
    if (index >= 0 && (size_t)index < reading->drops.count)
        return &reading->drops.items[index];
    if (index > 0 && reading->tables[DROPS])
        report_error(row_origin(row, "item_table"),
                     "there is no item table %d; itemappeartable has %zu, numbered from 0", index,
                     reading->drops.count);
    else if (index > 0 && !reading->present[DROPS])
        report_warning(row_origin(row, "item_table"),
                       "this map has no itemappeartable, so the actor drops nothing");
    return NULL;
}
