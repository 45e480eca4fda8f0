#include "server/content/loose_table.h"

#include <ctype.h>
#include <string.h>

/* The spelling shared by all texts that text_equal_loosely takes as equal. Free the result. */
static char *fold(const char *id)
{
    char *folded = memory_copy_text(id);
    char *end = folded;
    for (; *id; id++)
        if (!strchr("_- ", *id))
            *end++ = (char)tolower((unsigned char)*id);
    *end = '\0';
    return folded;
}

void *loose_table_get(const LooseTable *table, const char *id)
{
    char *folded = fold(id);
    void *value = name_table_get(&table->values, folded);
    free(folded);
    return value;
}

void loose_table_put(LooseTable *table, const char *id, void *value)
{
    char *folded = fold(id);
    name_table_put(&table->values, arena_text(&table->arena, folded), value);
    free(folded);
    ARRAY_PUSH(table->ids, id);
    ARRAY_PUSH(table->ids, NULL);
    table->ids.count--;
}

void loose_table_free(LooseTable *table)
{
    name_table_free(&table->values);
    ARRAY_FREE(table->ids);
    arena_free(&table->arena);
}
