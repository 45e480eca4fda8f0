#include "persistence/amend/amendment.h"

#include <time.h>

#include "base/text.h"
#include "persistence/amend/players.h"
#include "persistence/amend/rename.h"
#include "persistence/amend/roll_back.h"
#include "persistence/spellings.h"

bool amendment_open(Amendment *amendment, Error *error)
{
    if (amendment->type != AMEND_ROLL_BACK)
        return true;
    Error cause;
    amendment->source = database_open(&(DatabaseOptions){.path = amendment->backup}, &cause);
    if (!amendment->source)
        return error_set(error, "%s; a rollback takes a backup, and `save import` an export",
                         cause.message);
    return database_begin_read(amendment->source, error);
}

void amendment_close(Amendment *amendment)
{
    database_close(amendment->source);
    amendment->source = NULL;
}

/* A name that means nobody stays as it was typed, for amendment_check to judge. A former name is
 * refused: whoever deletes it to tidy up after a rename does not mean the renamed session. */
static bool respell(const char **name, NameChoice choice, Error *error)
{
    if (choice.ambiguous)
        return error_set(error, "several names match %s; spell it as it is saved",
                         text_quote(*name).text);
    if (choice.name && !names_match(choice.name, *name))
        return error_set(error, "it has been renamed to %s", text_quote(choice.name).text);
    if (choice.name)
        *name = choice.name;
    return true;
}

bool amendment_respell(Database *save, Amendment *amendment, Arena *arena, Error *error)
{
    NameChoice session;
    Names players;
    if (!spellings_find_session(save, amendment->session, arena, &session, error))
        return false;
    /* A session that has been deleted is spelled as the backup has it. */
    if (!session.name && amendment->source &&
        !spellings_find_session(amendment->source, amendment->session, arena, &session, error))
        return false;
    if (!respell(&amendment->session, session, error))
        return false;
    return !amendment->player ||
           (spellings_list_players(save, amendment->session, arena, &players, error) &&
            respell(&amendment->player, name_choose(players, amendment->player), error));
}

static bool expect_row(Subject subject, const char *sql, const char *otherwise, Error *error)
{
    int64_t found = 0;
    return rows_run(subject, sql, &found, error) && (found || error_set(error, "%s", otherwise));
}

/* Never 0 for a session that exists. */
static const char FRAME_MARK[] = "SELECT frame + 1 FROM saved_session WHERE name = :name";

bool amendment_note_export(Database *save, Amendment *amendment, Error *error)
{
    return amendment->type == AMEND_RENAME || rows_run((Subject){save, .name = amendment->session},
                                                       FRAME_MARK, &amendment->exported, error);
}

static bool check_as_exported(Subject subject, int64_t exported, Error *error)
{
    int64_t mark = 0;
    return rows_run(subject, FRAME_MARK, &mark, error) &&
           (mark == exported || error_set(error, "it has been played or changed meanwhile"));
}

static bool check(Subject *subject, const Amendment *amendment, Error *error)
{
    subject->name = amendment->session;
    subject->player = amendment->player;
    if (!rows_run(*subject, "SELECT id FROM saved_session WHERE name = :name", &subject->session,
                  error))
        return false;
    if (amendment->exported && !check_as_exported(*subject, amendment->exported, error))
        return false;
    if (amendment->type == AMEND_ROLL_BACK)
        return roll_back_check(*subject, amendment->source, error);
    if (!subject->session)
        return error_set(error, "there is no session of that name; `save list` names them");
    if (amendment->player &&
        !expect_row(*subject, "SELECT :player IN (" SELECT_PLAYERS ")",
                    "it has no player of that name; `save show` names them", error))
        return false;
    if (amendment->idle_since &&
        !expect_row((Subject){subject->database, subject->session, .time = amendment->idle_since},
                    "SELECT " SESSION_LAST_USED " <= :time FROM saved_session WHERE id = :session",
                    "it has been played meanwhile", error))
        return false;
    if (amendment->type != AMEND_RENAME)
        return true;
    subject->name = amendment->new_name;
    if (text_equal(subject->name, amendment->player ? amendment->player : amendment->session))
        return error_set(error, "the new name is the same as the old");
    return rename_check(*subject, error);
}

bool amendment_check(Database *save, const Amendment *amendment, Error *error)
{
    return check(&(Subject){.database = save, .time = time(NULL)}, amendment, error);
}

bool amendment_write(Database *save, const Amendment *amendment, int64_t time, Error *error)
{
    Subject subject = {.database = save, .time = time};
    if (!check(&subject, amendment, error))
        return false;
    if (amendment->type == AMEND_RENAME)
        return rename_write(subject, error);
    if (amendment->type == AMEND_ROLL_BACK)
        return roll_back_write(subject, amendment->source, error);
    if (amendment->player)
        return player_remove(subject, true, error);
    return rows_run(subject, "DELETE FROM saved_session WHERE id = :session", NULL, error);
}

const char *amendment_describe(const Amendment *amendment, const char *export, Arena *arena)
{
    const char *whom =
        amendment->player ? arena_format(arena, " %s", text_quote(amendment->player).text) : "";
    if (amendment->type == AMEND_RENAME)
        return arena_format(arena,
                            "renamed%s to %s; logins and invites with the old name still work",
                            whom, text_quote(amendment->new_name).text);
    const char *deed = amendment->type == AMEND_DELETE
                           ? arena_format(arena, "deleted%s", whom)
                           : arena_format(arena, "rolled back to %s",
                                          database_shown_name(amendment->backup, arena));
    return export ? arena_format(arena, "%s; the session as it was is in %s", deed, export) : deed;
}
