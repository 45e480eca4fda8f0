#include "persistence/spellings.h"

#include "base/text.h"
#include "persistence/sql.h"

/* The first column of every row. */
static bool read_names(Database *database, const char *sql, const char *name, Arena *arena,
                       Names *names, Error *error)
{
    *names = (Names){0};
    Statement *select = sql_prepare(database, sql, error);
    if (!select)
        return false;
    char *folded = name_fold(name);
    sql_bind_text(select, ":name", name);
    sql_bind_text(select, ":folded", folded);
    ARRAY(const char *) found = {0};
    while (sql_next(select))
        ARRAY_PUSH(found, arena_text(arena, sql_text(select, 0)));
    *names = (Names){arena_copy(arena, found.items, found.count, sizeof(char *)), found.count};
    ARRAY_FREE(found);
    bool ok = sql_end(database, select, error);
    free(folded);
    return ok;
}

/* Only the operator makes former names, so they are few enough to compare one by one. */
static bool find_renamed(Database *database, const char *typed, Arena *arena, NameChoice *choice,
                         Error *error)
{
    Statement *select = sql_prepare(
        database,
        "SELECT f.name, s.name FROM saved_former_name f JOIN saved_session s ON s.id = session"
        " WHERE player = ''",
        error);
    if (!select)
        return false;
    while (sql_next(select)) {
        const char *former = sql_text(select, 0);
        if (choice->name ? text_equal(former, typed) : names_match(former, typed))
            *choice = (NameChoice){.name = arena_text(arena, sql_text(select, 1))};
    }
    return sql_end(database, select, error);
}

bool spellings_find_session(Database *database, const char *typed, Arena *arena, NameChoice *choice,
                            Error *error)
{
    Names names;
    bool ok =
        read_names(database,
                   "SELECT name, id FROM saved_session WHERE name = :name"
                   " UNION SELECT name, id FROM saved_session WHERE folded = :folded"
                   " UNION SELECT name, id FROM saved_session WHERE folded IS NULL ORDER BY id",
                   typed, arena, &names, error);
    *choice = name_choose(names, typed);
    return ok &&
           (text_equal(choice->name, typed) || find_renamed(database, typed, arena, choice, error));
}

bool spellings_require_session(Database *database, const char **name, Arena *arena, Error *error)
{
    NameChoice choice;
    if (!spellings_find_session(database, *name, arena, &choice, error))
        return false;
    if (!choice.name)
        return error_set(error, "%s: no session is called \"%s\"; `save list` names them",
                         database->path, *name);
    if (choice.ambiguous)
        return error_set(error, "%s: several sessions match \"%s\"; spell it as `save list` does",
                         database->path, *name);
    *name = choice.name;
    return true;
}

bool spellings_require_free(Database *database, const char *name, Error *error)
{
    Arena arena = {0};
    NameChoice choice;
    bool ok = spellings_find_session(database, name, &arena, &choice, error) &&
              (!choice.name ||
               error_set(error, "%s: the session \"%s\" already exists; choose another --session",
                         database->path, choice.name));
    arena_free(&arena);
    return ok;
}

#define OF_SESSION " WHERE session = (SELECT id FROM saved_session WHERE name = :name)"

bool spellings_list_players(Database *database, const char *session, Arena *arena, Names *players,
                            Error *error)
{
    return read_names(database,
                      "SELECT player FROM saved_login" OF_SESSION
                      " UNION SELECT player FROM saved_player" OF_SESSION
                      " UNION SELECT player FROM saved_stack" OF_SESSION
                      " AND player <> '' ORDER BY player",
                      session, arena, players, error);
}

static bool store_folded(Database *database, const char *name, Error *error)
{
    Statement *update = sql_prepare(
        database, "UPDATE saved_session SET folded = :folded WHERE name = :name", error);
    if (!update)
        return false;
    char *folded = name_fold(name);
    sql_bind_text(update, ":name", name);
    sql_bind_text(update, ":folded", folded);
    bool ok = sql_run(database, update, NULL, error);
    free(folded);
    return ok;
}

bool spellings_index(Database *database, Error *error)
{
    Arena arena = {0};
    Names names;
    bool ok = read_names(database, "SELECT name FROM saved_session WHERE folded IS NULL", "",
                         &arena, &names, error);
    for (size_t i = 0; ok && i < names.count; i++)
        ok = store_folded(database, names.items[i], error);
    arena_free(&arena);
    return ok;
}
