#include "persistence/slot_labels.h"

#include "base/memory.h"
#include "persistence/sql.h"

bool slot_labels_write(Database *database, SlotLabels labels, Error *error)
{
    if (!sql_script(database, "DELETE FROM saved_slot_label", error))
        return false;
    ARRAY_EACH (const SlotLabel, label, labels) {
        Statement *insert = sql_prepare(
            database, "INSERT INTO saved_slot_label VALUES (:kind, :slot, :name)", error);
        if (!insert)
            return false;
        sql_bind_text(insert, ":kind", SLOT_KIND_NAMES[label->kind]);
        sql_bind_integer(insert, ":slot", label->slot);
        sql_bind_text(insert, ":name", label->name);
        if (!sql_run(database, insert, NULL, error))
            return false;
    }
    return true;
}
