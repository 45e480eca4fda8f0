#include "persistence/marks.h"

#include <sqlite3.h>

#include "persistence/sql.h"

/* On PostgreSQL, a commit that we stopped waiting for may still be under way, and unseen. Writing
 * the mark's row waits for its outcome, where reading it would not. */
static bool read_mark(const Marks *marks, Database *database, WriterMark *mark, Error *error)
{
    *mark = (WriterMark){0};
    Statement *select = sql_prepare(
        database,
        sql_either(database, "SELECT run, last_job FROM saved_writer",
                   "INSERT INTO springberry_writer VALUES (:run, 0, 0)"
                   " ON CONFLICT (run) DO UPDATE SET run = :run RETURNING run, last_job"),
        error);
    if (!select)
        return false;
    sql_bind_integer(select, ":run", marks->run);
    if (sql_next(select))
        *mark = (WriterMark){sql_integer(select, 0), sql_integer(select, 1)};
    return sql_end(database, select, error);
}

bool marks_open(Marks *marks, Database *database, Error *error)
{
    *marks = (Marks){0};
    sqlite3_randomness(sizeof marks->run, &marks->run);
    marks->confirmed.run = marks->run;
    return sql_dialect(database) == DIALECT_POSTGRES ||
           read_mark(marks, database, &marks->confirmed, error);
}

/* The mark must be the last one known, or that of a commit of ours that only seemed to fail. */
bool marks_read(Marks *marks, Database *database, int64_t *last_job, bool *went_back, Error *error)
{
    WriterMark mark;
    if (!read_mark(marks, database, &mark, error))
        return false;
    *went_back =
        sql_dialect(database) == DIALECT_POSTGRES && mark.last_job < marks->confirmed.last_job;
    if (*went_back)
        marks->confirmed = mark;
    WriterMark known = marks->confirmed;
    *last_job = mark.last_job;
    return (mark.run == known.run && mark.last_job == known.last_job) ||
           (mark.run == marks->run && mark.last_job >= known.last_job &&
            mark.last_job <= marks->last_offered) ||
           error_set(error,
                     "%s: another program has written to it as a server does; stop that "
                     "one, then restart this one",
                     database->path);
}

/* Counting commits changes a page even when every job was skipped, which forces a sync. */
bool marks_commit(Marks *marks, Database *database, int64_t last_job, Error *error)
{
    Statement *update = sql_prepare(
        database,
        sql_either(database,
                   "REPLACE INTO saved_writer (id, run, last_job, commits)"
                   " SELECT 1, :run, :number, coalesce(max(commits), 0) + 1 FROM saved_writer",
                   "UPDATE springberry_writer SET last_job = :number, commits = commits + 1"
                   " WHERE run = :run"),
        error);
    if (!update)
        return false;
    sql_bind_integer(update, ":run", marks->run);
    sql_bind_integer(update, ":number", last_job);
    if (last_job > marks->last_offered)
        marks->last_offered = last_job;
    if (!sql_run(database, update, NULL, error) || !database_commit(database, error))
        return false;
    marks->confirmed = (WriterMark){marks->run, last_job};
    return true;
}
