#include "tests/unit/persistence/cluster.h"

#include <fcntl.h>
#include <glob.h>
#include <grp.h>
#include <pwd.h>
#include <signal.h>
#include <stdio.h>
#include <string.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

#include "base/text.h"
#include "tests/unit/persistence/scratch.h"

enum { POLL_US = 10000, MOST_POLLS = 6000 };

static struct {
    char programs[256];
    const char *folder, *url;
    uid_t user;
    gid_t group;
    pid_t server;
    Arena arena;
} cluster;

bool cluster_available(void)
{
#ifdef HAVE_LIBPQ
    glob_t found;
    if (glob("/usr/lib/postgresql/*/bin/initdb", 0, NULL, &found) == 0) {
        const char *newest = found.gl_pathv[found.gl_pathc - 1];
        snprintf(cluster.programs, sizeof cluster.programs, "%.*s",
                 (int)(strrchr(newest, '/') - newest), newest);
    }
    globfree(&found);
#endif
    if (*cluster.programs)
        return true;
    fputs("PostgreSQL is not installed, or not in this build\n", stderr);
    if (getenv("CI"))
        abort();
    return false;
}

/* With an empty environment, so that no PG variable applies. It does not outlive the test. */
static pid_t start_program(const char *const *command, int output)
{
    const char *path = arena_format(&cluster.arena, "%s/%s", cluster.programs, command[0]);
    const char *arguments[24] = {path};
    for (size_t i = 1; command[i]; i++)
        arguments[i] = command[i];
    pid_t child = fork();
    assert_true(child >= 0);
    if (child > 0)
        return child;
    bool may_run = geteuid() != 0 || (setgroups(0, NULL) == 0 && setgid(cluster.group) == 0 &&
                                      setuid(cluster.user) == 0);
    if (may_run && prctl(PR_SET_PDEATHSIG, SIGQUIT) == 0 && chdir(cluster.folder) == 0 &&
        dup2(output, STDOUT_FILENO) >= 0 && dup2(output, STDERR_FILENO) >= 0)
        execve(path, (char *const *)arguments, (char *const[]){NULL});
    _exit(127);
}

static bool run_program(const char *const *command, Arena *arena, char **printed)
{
    int ends[2];
    assert_int_equal(pipe2(ends, O_CLOEXEC), 0);
    pid_t child = start_program(command, ends[1]);
    close(ends[1]);
    TextBuffer output = {0};
    char chunk[4096];
    for (ssize_t count; (count = read(ends[0], chunk, sizeof chunk)) > 0;)
        text_append_slice(&output, chunk, (size_t)count);
    close(ends[0]);
    *printed = arena_format(arena, "%s", text_of(&output));
    ARRAY_FREE(output);
    int status = 0;
    return waitpid(child, &status, 0) == child && status == 0;
}

#define COMMAND(...) ((const char *const[]){__VA_ARGS__, NULL})

void cluster_start(void)
{
    int quiet = open("/dev/null", O_WRONLY | O_CLOEXEC);
    cluster.server = start_program(COMMAND("postgres", "-D", "data", "-k", cluster.folder, "-h", "",
                                           "-F", "-B", "16MB", "--autovacuum=off"),
                                   quiet);
    close(quiet);
    char *printed;
    for (int polls = 0;
         !run_program(COMMAND("pg_isready", "-d", cluster.url), &cluster.arena, &printed);
         polls++) {
        if (polls == MOST_POLLS || waitpid(cluster.server, NULL, WNOHANG) != 0)
            fail_msg("PostgreSQL did not start: %s", printed);
        usleep(POLL_US);
    }
}

void cluster_stop(void)
{
    if (cluster.server > 0 && kill(cluster.server, SIGQUIT) == 0)
        waitpid(cluster.server, NULL, 0);
    cluster.server = 0;
}

int cluster_set_up(void **state)
{
    (void)state;
    cluster.folder = mkdtemp(arena_format(&cluster.arena, "/tmp/springberry-pg-XXXXXX"));
    assert_non_null(cluster.folder);
    cluster.url = arena_format(
        &cluster.arena, "postgresql://springberry@/postgres?host=%s&port=5432", cluster.folder);
    if (geteuid() == 0) { /* PostgreSQL refuses to run as root */
        const struct passwd *nobody = getpwnam("nobody");
        assert_non_null(nobody);
        cluster.user = nobody->pw_uid;
        cluster.group = nobody->pw_gid;
        assert_int_equal(chown(cluster.folder, cluster.user, cluster.group), 0);
    }
    char *printed;
    if (!run_program(COMMAND("initdb", "-D", "data", "-U", "springberry", "--auth=trust",
                             "--no-sync", "--encoding=UTF8", "--locale=C"),
                     &cluster.arena, &printed))
        fail_msg("%s", printed);
    cluster_start();
    return 0;
}

int cluster_tear_down(void **state)
{
    (void)state;
    cluster_stop();
    int result = remove_folder(cluster.folder);
    arena_free(&cluster.arena);
    return result;
}

const char *cluster_url(void)
{
    return cluster.url;
}

const char *cluster_sql(const char *sql, Arena *arena)
{
    char *rows;
    if (!run_program(COMMAND("psql", "-XAtq", "-P", "null=-", "-c", sql, cluster.url), arena,
                     &rows))
        fail_msg("%s: %s", sql, rows);
    for (char *end; (end = strchr(rows, '\n'));)
        *end = end[1] ? ';' : '\0';
    return rows;
}

void cluster_clear(void)
{
    cluster_sql("DROP SCHEMA public CASCADE; CREATE SCHEMA public", &cluster.arena);
}
