#include "tests/unit/host/rig.h"

#include "server/sim/vocabulary.h"

#include <ftw.h>
#include <poll.h>
#include <sys/stat.h>

enum { TICK_MS = 17 };

static char *path_of(Rig *rig, const char *name)
{
    return arena_format(&rig->arena, "%s/%s", rig->folder, name);
}

static FILE *create(Rig *rig, const char *name)
{
    FILE *file = fopen(path_of(rig, name), "w");
    assert_non_null(file);
    return file;
}

static void write_world(Rig *rig)
{
    assert_int_equal(mkdir(path_of(rig, "world"), 0700), 0);
    assert_int_equal(mkdir(path_of(rig, "world/maps"), 0700), 0);
    FILE *file = create(rig, "world/world.json");
    fputs("{\"format\": 1, \"name\": \"Rig\","
          " \"start\": {\"map\": \"plain\", \"position\": [0, 0, 0]}}",
          file);
    fclose(file);

    file = create(rig, "world/maps/plain.json");
    fputs("{\"area\": 0, \"solids\": [{\"min\": [-500, -1, -500], \"max\": [500, 0, 500]}],"
          " \"entities\": [{\"type\": \"item\", \"item\": \"MoneyMedium\","
          " \"position\": [3, 0, 0], \"activationflag\": 1}",
          file);
    for (int i = 0; i < TRAIL_COINS; i++)
        fprintf(file, ", {\"type\": \"item\", \"item\": \"MoneySmall\", \"position\": [0, 0, %g]}",
                5 + 0.25 * i);
    fputs("]}", file);
    fclose(file);
}

Rig *rig_prepare(void)
{
    Rig *rig = NEW(Rig);
    const char *temporary = getenv("TMPDIR");
    snprintf(rig->folder, sizeof rig->folder, "%s/springberry-host-XXXXXX",
             temporary ? temporary : "/tmp");
    assert_non_null(mkdtemp(rig->folder));
    write_world(rig);

    Diagnostics diagnostics = {0};
    rig->world = world_load(path_of(rig, "world"), &diagnostics);
    if (!rig->world)
        diagnostics_print(&diagnostics, stderr);
    diagnostics_free(&diagnostics);
    assert_non_null(rig->world);

    rig->options = (HostOptions){.world = rig->world,
                                 .database = path_of(rig, "save.db"),
                                 .listen = "127.0.0.1:0",
                                 .max_players = 32,
                                 .log = &rig->log};
    return rig;
}

void rig_start(Rig *rig)
{
    Error error;
    rig->host = host_open(&rig->options, NULL, NULL, &error);
    if (!rig->host)
        fail_msg("%s", error.message);
}

Rig *rig_open(void)
{
    Rig *rig = rig_prepare();
    rig_start(rig);
    return rig;
}

static int remove_entry(const char *path, const struct stat *status, int kind, struct FTW *walk)
{
    (void)status, (void)kind, (void)walk;
    return remove(path);
}

void rig_free(Rig *rig)
{
    sqlite3_close(rig->sql);
    if (rig->host)
        assert_true(rig_stop(rig));
    for (size_t i = 0; i < rig->guests.count; i++)
        guest_free(rig->guests.items[i]);
    ARRAY_FREE(rig->guests);
    world_free(rig->world);
    nftw(rig->folder, remove_entry, 8, FTW_DEPTH | FTW_PHYS);
    arena_free(&rig->arena);
    free(rig);
}

bool rig_stop(Rig *rig)
{
    host_stop(rig->host, rig->now_ms);
    AWAIT(rig, host_has_stopped(rig->host));
    bool saved = host_close(rig->host, &(Error){0});
    rig->host = NULL;
    return saved;
}

void rig_run(Rig *rig, int ticks)
{
    for (int tick = 0; tick < ticks; tick++) {
        host_tick(rig->host, rig->now_ms += TICK_MS);
        for (size_t i = 0; i < rig->guests.count; i++)
            guest_poll(rig->guests.items[i]);
    }
}

void rig_run_paced(Rig *rig)
{
    poll(NULL, 0, TICK_MS);
    rig_run(rig, 1);
}

Guest *rig_knock(Rig *rig, const char *session, const char *player, const char *token)
{
    Guest *guest = guest_open(host_address(rig->host), session, player, token);
    ARRAY_PUSH(rig->guests, guest);
    AWAIT(rig, guest->asked && enet_list_empty(&guest->peer->sentReliableCommands));
    return guest;
}

Guest *rig_join(Rig *rig, const char *session, const char *player, const char *token)
{
    Guest *guest = rig_knock(rig, session, player, token);
    AWAIT(rig, guest_heard(guest, EVENT_MAP) || guest_parting(guest));
    return guest;
}

static sqlite3 *connection(Rig *rig)
{
    if (!rig->sql) {
        assert_int_equal(sqlite3_open(rig->options.database, &rig->sql), SQLITE_OK);
        sqlite3_busy_timeout(rig->sql, PATIENCE_TICKS * TICK_MS);
    }
    return rig->sql;
}

void rig_execute(Rig *rig, const char *sql)
{
    if (sqlite3_exec(connection(rig), sql, NULL, NULL, NULL) != SQLITE_OK)
        fail_msg("%s", sqlite3_errmsg(rig->sql));
}

int64_t rig_query(Rig *rig, const char *sql)
{
    sqlite3_stmt *query = NULL;
    if (sqlite3_prepare_v2(connection(rig), sql, -1, &query, NULL) != SQLITE_OK)
        fail_msg("%s", sqlite3_errmsg(rig->sql));
    int64_t value = sqlite3_step(query) == SQLITE_ROW ? sqlite3_column_int64(query, 0) : 0;
    sqlite3_finalize(query);
    return value;
}
