/* `springberry save import-bugfables`: makes a new session from a save of Bug Fables. */
#include <stdio.h>
#include <time.h>

#include "persistence/bugfables/container.h"
#include "persistence/bugfables/convert.h"
#include "persistence/sessions.h"
#include "server/cli/save/tools.h"

enum { FIRST_USED_SLOT = -1 };

typedef struct Import {
    const char *path, *database, *session, *player;
    int slot;
    BugFablesFile file;
    BugFablesSave save;
    Arena arena;
} Import;

static bool choose_slot(Import *import, Error *error)
{
    const BugFablesFile *file = &import->file;
    for (int slot = 0; import->slot == FIRST_USED_SLOT && slot < file->slot_count; slot++)
        if (file->slots[slot].size)
            import->slot = slot;
    if (import->slot == FIRST_USED_SLOT)
        return error_set(error, "every slot is empty");
    if (import->slot >= file->slot_count)
        return error_set(error,
                         "there is no slot %d: a %s file holds one save, so leave out --slot",
                         import->slot, file->form);
    return file->slots[import->slot].size ||
           error_set(error, "slot %d is empty (slots count from 0)", import->slot);
}

static bool read_save(Import *import, Error *error)
{
    Error cause;
    FileBytes bytes;
    if (!file_read(import->path, BUGFABLES_MAX_FILE_BYTES, &import->arena, &bytes, &cause) ||
        !bugfables_unpack(bytes, &import->arena, &import->file, &cause) ||
        !choose_slot(import, &cause))
        return error_set(error, "%s: %s", import->path, cause.message);
    if (bugfables_parse(import->file.slots[import->slot], &import->arena, &import->save, &cause))
        return true;
    return error_set(error, "%s (%s, slot %d): %s", import->path, import->file.form, import->slot,
                     cause.message);
}

static bool write_session(Import *import, Error *error)
{
    if (!import->player)
        import->player = bugfables_player_name(&import->save, &import->arena);
    SaveBatch batch = bugfables_convert(&import->save, import->player, &import->arena);
    Database *database = save_begin_import(import->database, import->session, error);
    bool ok = database &&
              sessions_write_batch(database, import->session, &batch, time(NULL), error) &&
              database_commit(database, error);
    database_close(database);
    return ok;
}

static size_t count_set(const bool *flags, size_t count)
{
    size_t set = 0;
    for (size_t i = 0; i < count; i++)
        set += flags[i];
    return set;
}

/* The names are valid, and so safe to print. */
static void print_summary(const Import *import, bool slot_given)
{
    const BugFablesSave *save = &import->save;
    printf("Imported slot %d%s of the %s save as session \"%s\", for player \"%s\".\n",
           import->slot, slot_given || import->file.slot_count == 1 ? "" : " (the first in use)",
           import->file.form, import->session, import->player);
    printf("money %d, flags %zu, crystal berries %zu, bag %zu, key items %zu, storage %zu, "
           "medals %zu\n",
           save->money, count_set(save->flags, BUGFABLES_FLAGS),
           count_set(save->berries, BUGFABLES_BERRIES), save->bag.count, save->key_items.count,
           save->storage.count, save->medals.count);
}

int save_import_bugfables(int argc, char **argv)
{
    Import import = {.slot = FIRST_USED_SLOT};
    const Option options[] = {
        {"db", "FILE", "the save database, created if there is none, or a postgresql:// URL",
         .text = &import.database, .required = true},
        {"session", "NAME", "the session to create", .text = &import.session, .required = true},
        {"slot", "N", "the slot of an Xbox file, 0 to 2 (default the first in use)",
         .number = &import.slot, .min = 0, .max = BUGFABLES_MAX_SLOTS - 1},
        {"player", "NAME", "who gets the bag (default the save's name in the game)",
         .text = &import.player},
        {0},
    };
    const Usage usage = {.command = "springberry save import-bugfables",
                         .arguments = "SAVE",
                         .summary = "Makes a session from a Bug Fables save: PC, Switch, Xbox or "
                                    "plain text.",
                         .options = options};
    import.path = options_parse(&usage, argc, argv).items[0];
    save_check_file(usage.command, import.path);
    save_check_name(usage.command, "session", import.session);
    save_check_name(usage.command, "player", import.player);
    Error error;
    bool slot_given = import.slot != FIRST_USED_SLOT;
    bool ok = read_save(&import, &error) && write_session(&import, &error);
    if (ok)
        print_summary(&import, slot_given);
    arena_free(&import.arena);
    return ok ? 0 : command_fail(usage.command, &error);
}
