#include "persistence/amend/roll_back.h"

#include <sys/stat.h>

#include "base/text.h"
#include "persistence/amend/players.h"
#include "persistence/amend/rename.h"
#include "persistence/tools/transfer.h"

static const char CREATED[] = "SELECT created FROM saved_session WHERE id = :session";

/* Finds the session in the backup, where it may have a former name. A name may also have passed to
 * another party since, so the two must have been created at the same time. */
static bool find_earlier(Subject now, Subject *then, Error *error)
{
    Arena arena = {0};
    Texts names = {0};
    int64_t namesake = 0;
    bool ok = rows_run(now, CREATED, &then->time, error) &&
              rows_list(now,
                        "SELECT :name UNION ALL SELECT name FROM saved_former_name"
                        " WHERE session = :session AND player = ''",
                        &arena, &names, error) &&
              sessions_find(then->database, now.name, &namesake, error);
    then->session = now.session ? 0 : namesake;
    for (size_t i = 0; ok && !then->session && i < names.count; i++)
        ok = rows_run((Subject){then->database, .name = names.items[i], .time = then->time},
                      "SELECT id FROM saved_session WHERE name = :name AND created = :time",
                      &then->session, error);
    ARRAY_FREE(names);
    arena_free(&arena);
    if (!ok || then->session)
        return ok;
    return error_set(error,
                     namesake ? "%s: its session %s is another party's; to bring that one back, "
                                "delete today's first"
                              : "%s: no session is called %s",
                     then->database->path, text_quote(now.name).text);
}

bool roll_back_check(Subject subject, Database *backup, Error *error)
{
    struct stat now, then;
    if (stat(subject.database->path, &now) == 0 && stat(backup->path, &then) == 0 &&
        now.st_dev == then.st_dev && now.st_ino == then.st_ino)
        return error_set(error, "%s: this is the save itself, not a backup of it", backup->path);
    return find_earlier(subject, &(Subject){.database = backup}, error) &&
           (subject.session || rename_check(subject, error));
}

static bool replace_progress(Subject now, Subject then, Error *error)
{
    const unsigned kinds = PROGRESS_TABLES | LEDGER_TABLES;
    bool ok = rows_run_on_tables(now, kinds, "DELETE FROM", "WHERE session = :session", error) &&
              rows_copy(then, now, kinds, error);

    /* Timers are saved as frames, so the clock goes back with them. */
    Subject frame = now;
    return ok &&
           rows_run(then, "SELECT frame FROM saved_session WHERE id = :session", &frame.time,
                    error) &&
           rows_run(frame, "UPDATE saved_session SET frame = :time WHERE id = :session", NULL,
                    error) &&
           rows_run(now, "UPDATE saved_session SET saved = :time WHERE id = :session", NULL, error);
}

static bool holds(const Texts *names, const char *name)
{
    for (size_t i = 0; i < names->count; i++)
        if (text_equal(names->items[i], name))
            return true;
    return false;
}

/* Whoever had the new name in the backup was someone else, who has been deleted since. */
static bool repeat_renames(Subject now, Arena *arena, Error *error)
{
    Texts pairs = {0};
    bool ok = rows_list(now,
                        "SELECT name, player FROM saved_former_name"
                        " WHERE session = :session AND player <> ''"
                        " AND name IN (SELECT player FROM saved_player WHERE session = :session)",
                        arena, &pairs, error);
    for (size_t i = 0; ok && i < pairs.count; i += 2) {
        Subject renamed = {now.database, now.session, pairs.items[i], pairs.items[i + 1], now.time};
        Subject namesake = renamed;
        namesake.player = renamed.name;
        ok = player_remove(namesake, false, error) && player_relabel(renamed, error);
    }
    ARRAY_FREE(pairs);
    return ok;
}

/* Progress without a login would go to whoever joined with its name next. */
static bool repeat_deletions(Subject now, const Texts *staying, Arena *arena, Error *error)
{
    Texts players = {0};
    bool ok = rows_list(now, SELECT_PLAYERS, arena, &players, error);
    for (size_t i = 0; ok && i < players.count; i++) {
        now.player = players.items[i];
        ok = holds(staying, now.player) || player_remove(now, false, error);
    }
    ARRAY_FREE(players);
    return ok;
}

bool roll_back_write(Subject subject, Database *backup, Error *error)
{
    if (!subject.session)
        return transfer_copy(backup, subject.name, subject.database, error);
    Arena arena = {0};
    Texts staying = {0};
    Subject then = {.database = backup};
    bool ok = find_earlier(subject, &then, error) &&
              rows_list(subject, SELECT_PLAYERS, &arena, &staying, error) &&
              replace_progress(subject, then, error) && repeat_renames(subject, &arena, error) &&
              repeat_deletions(subject, &staying, &arena, error);
    ARRAY_FREE(staying);
    arena_free(&arena);
    return ok;
}
