#include "persistence/absences.h"

static void add(Absences *absences, const char *session)
{
    if (absences->names.count < MAX_ABSENCES)
        ARRAY_PUSH(absences->names, NULL);
    char **slot = &absences->names.items[absences->added++ % MAX_ABSENCES];
    if (*slot && name_table_get(&absences->current, *slot) == *slot)
        name_table_remove(&absences->current, *slot);
    free(*slot);
    *slot = memory_copy_text(session);
    name_table_put(&absences->current, *slot, *slot);
}

void absences_note(Absences *absences, const char *session, bool absent)
{
    if (absences_hold(absences, session))
        name_table_remove(&absences->current, session);
    if (absent)
        add(absences, session);
}

bool absences_hold(const Absences *absences, const char *session)
{
    return name_table_get(&absences->current, session) != NULL;
}

void absences_free(Absences *absences)
{
    for (size_t i = 0; i < absences->names.count; i++)
        free(absences->names.items[i]);
    ARRAY_FREE(absences->names);
    name_table_free(&absences->current);
}
