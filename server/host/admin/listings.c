/* The commands that only look. */
#include <time.h>
#include <unistd.h>

#include "server/host/access/pending.h"
#include "server/host/admin/answer.h"
#include "server/host/admin/call.h"
#include "server/host/backups.h"

typedef struct Status {
    const char *state, *version, *world, *address;
    int32_t pid;
    int64_t uptime;
    int32_t sessions, players;
    bool saving;
    const char *save_error, *backups, *last_backup, *failed_backup, *backup_error;
} Status;

typedef struct SessionRow {
    const char *session, *state;
    int32_t players;
    int64_t frame, unsaved;
} SessionRow;

typedef struct PlayerRow {
    const char *session, *player, *address, *map;
    Vec3 position;
} PlayerRow;

typedef struct BanRow {
    const char *session, *player, *address, *time, *until, *reason;
} BanRow;

#define COLUMN(Row, member, type) FIELD(Row, member, #member, type)

/* clang-format off */
static const Shape STATUS_SHAPE = {.size = sizeof(Status), .fields = FIELDS(
    COLUMN(Status, state, FIELD_TEXT),
    COLUMN(Status, version, FIELD_TEXT),
    COLUMN(Status, world, FIELD_TEXT),
    COLUMN(Status, address, FIELD_TEXT),
    COLUMN(Status, pid, FIELD_INT),
    COLUMN(Status, uptime, FIELD_LONG),
    COLUMN(Status, sessions, FIELD_INT),
    COLUMN(Status, players, FIELD_INT),
    COLUMN(Status, saving, FIELD_BOOL),
    COLUMN(Status, save_error, FIELD_TEXT),
    COLUMN(Status, backups, FIELD_TEXT),
    COLUMN(Status, last_backup, FIELD_TEXT),
    COLUMN(Status, failed_backup, FIELD_TEXT),
    COLUMN(Status, backup_error, FIELD_TEXT))};

static const Shape SESSION_ROW_SHAPE = {.size = sizeof(SessionRow), .fields = FIELDS(
    COLUMN(SessionRow, session, FIELD_TEXT),
    COLUMN(SessionRow, state, FIELD_TEXT),
    COLUMN(SessionRow, players, FIELD_INT),
    COLUMN(SessionRow, frame, FIELD_LONG),
    COLUMN(SessionRow, unsaved, FIELD_LONG))};

static const Shape PLAYER_ROW_SHAPE = {.size = sizeof(PlayerRow), .fields = FIELDS(
    COLUMN(PlayerRow, session, FIELD_TEXT),
    COLUMN(PlayerRow, player, FIELD_TEXT),
    COLUMN(PlayerRow, address, FIELD_TEXT),
    COLUMN(PlayerRow, map, FIELD_TEXT),
    COLUMN(PlayerRow, position, FIELD_VEC))};

static const Shape BAN_ROW_SHAPE = {.size = sizeof(BanRow), .fields = FIELDS(
    COLUMN(BanRow, session, FIELD_TEXT),
    COLUMN(BanRow, player, FIELD_TEXT),
    COLUMN(BanRow, address, FIELD_TEXT),
    COLUMN(BanRow, time, FIELD_TEXT),
    COLUMN(BanRow, until, FIELD_TEXT),
    COLUMN(BanRow, reason, FIELD_TEXT))};
/* clang-format on */

static void end_with_table(Call *call, Listing listing)
{
    answer_table(&call->answer, call->request.json, listing);
    call_end(call, ADMIN_SUCCEEDED);
}

static const char *format_time(Arena *arena, time_t time)
{
    char text[32];
    struct tm utc;
    if (!gmtime_r(&time, &utc) || !strftime(text, sizeof text, "%Y-%m-%dT%H:%M:%SZ", &utc))
        return NULL;
    return arena_text(arena, text);
}

static void describe_backups(Status *status, BackupFigures backups, Arena *arena)
{
    status->backups = !backups.scheduled ? "off" : backups.failing ? "failing" : "on";
    if (backups.good_at)
        status->last_backup = format_time(arena, backups.good_at);
    if (backups.failed_at) {
        status->failed_backup = format_time(arena, backups.failed_at);
        status->backup_error = arena_text(arena, backups.problem.message);
    }
}

void call_status(Call *call)
{
    const Host *host = call->admin->host;
    const char *state = host->draining ? "draining" : "serving";
    Status status = {.state = host->state == HOST_SERVING ? state : "stopping",
                     .version = SPRINGBERRY_VERSION,
                     .world = host->services.world->name,
                     .address = host_address(host),
                     .pid = getpid(),
                     .uptime = (int64_t)(monotonic_ms() - call->admin->started_ms) / 1000,
                     .sessions = (int32_t)host->instances.count,
                     .saving = !host->services.storage_failing};
    status.save_error = status.saving ? NULL : host->services.storage_problem.message;
    for (size_t i = 0; i < host->instances.count; i++)
        status.players += instance_count_players(host->instances.items[i]);
    describe_backups(&status, backup_history_read(host->backups), &call->arena);
    answer_record(&call->answer, call->request.json, &STATUS_SHAPE, &status);
    call_end(call, ADMIN_SUCCEEDED);
}

static const char *instance_state(const Instance *instance)
{
    if (instance->stopping)
        return "closing";
    if (!instance->session)
        return "loading";
    return instance->paused ? "paused" : "running";
}

void call_sessions(Call *call)
{
    const Host *host = call->admin->host;
    SessionRow *rows = ARENA_ARRAY(&call->arena, SessionRow, host->instances.count);
    for (size_t i = 0; i < host->instances.count; i++) {
        const Instance *instance = host->instances.items[i];
        rows[i] =
            (SessionRow){instance->name, instance_state(instance), instance_count_players(instance),
                         instance->session ? session_frame(instance->session) : 0,
                         (int64_t)gate_pending_writes(&instance->gate)};
    }
    end_with_table(
        call,
        (Listing){"sessions", &SESSION_ROW_SHAPE, {rows, host->instances.count}, call_scope(call)});
}

void call_players(Call *call)
{
    const Host *host = call->admin->host;
    const char *only = call->request.session;
    ARRAY(PlayerRow) rows = {0};
    for (size_t i = 0; i < host->instances.count; i++) {
        const Instance *instance = host->instances.items[i];
        if (!instance->session || (only && !text_equal(only, instance->name)))
            continue;
        for (int seat = 0; seat < MAX_SEATS; seat++) {
            const Member *player = instance_player(instance, seat);
            if (!player)
                continue;
            PlayerRecord place = session_player(instance->session, seat);
            ARRAY_PUSH(rows, (PlayerRow){instance->name, player->name,
                                         connection_address(player->connection), place.map,
                                         place.position});
        }
    }
    end_with_table(
        call, (Listing){"players", &PLAYER_ROW_SHAPE, {rows.items, rows.count}, call_scope(call)});
    ARRAY_FREE(rows);
}

static void on_bans(void *context, const AccessResult *result)
{
    Call *call = context;
    if (result->problem) {
        call_conclude(call, ADMIN_FAILED, "%s", result->problem);
        return;
    }
    bool mutes = call->request.verb == ADMIN_MUTES;
    BanRow *rows = ARENA_ARRAY(&call->arena, BanRow, result->bans->count);
    size_t count = 0;
    ARRAY_EACH (const HeldBan, held, *result->bans) {
        const Ban *ban = &held->ban;
        if (ban->mute == mutes)
            rows[count++] = (BanRow){ban->session,
                                     ban->player,
                                     ban->address,
                                     format_time(&call->arena, ban->time),
                                     ban->until ? format_time(&call->arena, ban->until) : NULL,
                                     ban->reason};
    }
    end_with_table(call, (Listing){mutes ? "mutes" : "bans", &BAN_ROW_SHAPE, {rows, count}, NULL});
}

void call_bans(Call *call)
{
    pending_list_bans(call->admin->host, (AccessDone){on_bans, call});
}
