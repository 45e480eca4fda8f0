#include "server/host/access/operations.h"
#include "server/host/access/pending.h"
#include "server/host/member.h"
#include "server/host/state.h"
#include "tests/unit/host/rig.h"

#include <string.h>

#define OTHER_TOKEN "fedcba9876543210fedcba9876543210"

typedef struct Report {
    int calls, dismissed;
    size_t bans;
    Error problem;
} Report;

static void take_result(void *context, const AccessResult *result)
{
    Report *report = context;
    *report = (Report){report->calls + 1, result->dismissed,
                       .bans = result->bans ? result->bans->count : 0};
    error_set(&report->problem, "%s", result->problem ? result->problem : "");
}

static AccessDone into(Report *report)
{
    *report = (Report){0};
    return (AccessDone){take_result, report};
}

static void expect(Rig *rig, Report *report, const char *problem)
{
    AWAIT(rig, report->calls > 0);
    assert_int_equal(report->calls, 1);
    assert_string_equal(report->problem.message, problem);
}

static Guest *call(Rig *rig, const char *session, const char *player, const char *password)
{
    Guest *guest = guest_open(host_address(rig->host), session, player, TOKEN);
    guest->join.password = password;
    ARRAY_PUSH(rig->guests, guest);
    return guest;
}

static Reason outcome(Rig *rig, const Guest *guest)
{
    AWAIT(rig, guest_heard(guest, EVENT_MAP) || guest_parting(guest));
    return guest_parting(guest);
}

static Reason join(Rig *rig, const char *session, const char *player, const char *password)
{
    return outcome(rig, call(rig, session, player, password));
}

static void restart(Rig *rig)
{
    assert_true(rig_stop(rig));
    rig_start(rig);
}

TEST(a_kicked_player_is_told_why_and_may_return)
{
    Rig *rig = rig_open();
    Report report;
    Guest *ada = rig_join(rig, "glade", "ada", TOKEN);
    access_kick(rig->host, "glade", "bo", NULL, into(&report));
    expect(rig, &report, "'bo' is not playing");
    access_kick(rig->host, "glade", "ada", "bedtime", into(&report));
    expect(rig, &report, "");
    AWAIT(rig, guest_heard(ada, EVENT_GOODBYE));
    assert_int_equal(guest_parting(ada), REASON_KICKED);
    assert_string_equal(guest_heard(ada, EVENT_GOODBYE)->parting.text,
                        "kicked by the operator: bedtime");
    assert_int_equal(join(rig, "glade", "ada", NULL), REASON_UNKNOWN);
    rig_free(rig);
}

TEST(bans_outlast_a_restart_until_they_are_lifted)
{
    Rig *rig = rig_open();
    Report report;
    Ban player = {"glade", "ada", .reason = "it's '); DROP"};
    Ban address = {.address = "127.0.0.1"};
    Guest *ada = rig_join(rig, "glade", "ada", TOKEN);
    access_ban(rig->host, &player, into(&report));
    expect(rig, &report, "");
    assert_int_equal(report.dismissed, 1);
    AWAIT(rig, guest_parting(ada) == REASON_BANNED);
    assert_int_equal(rig_query(rig, "SELECT count(*) FROM bans WHERE player = 'ada'"), 1);

    restart(rig);
    assert_int_equal(join(rig, "glade", "ada", NULL), REASON_BANNED);
    assert_int_equal(join(rig, "glade", "bo", NULL), REASON_UNKNOWN);
    assert_int_equal(join(rig, "marsh", "ada", NULL), REASON_UNKNOWN);
    access_ban(rig->host, &address, into(&report));
    expect(rig, &report, "");
    assert_int_equal(report.dismissed, 2);

    restart(rig);
    assert_int_equal(join(rig, "pond", "cy", NULL), REASON_BANNED);
    pending_list_bans(rig->host, into(&report));
    expect(rig, &report, "");
    assert_int_equal(report.bans, 2);
    access_unban(rig->host, &address, into(&report));
    expect(rig, &report, "");
    access_unban(rig->host, &player, into(&report));
    expect(rig, &report, "");
    access_unban(rig->host, &player, into(&report));
    expect(rig, &report, "there is no such ban");
    restart(rig);
    assert_int_equal(join(rig, "glade", "ada", NULL), REASON_UNKNOWN);
    rig_free(rig);
}

TEST(a_ban_that_an_import_brings_holds_without_a_restart)
{
    Rig *rig = rig_open();
    rig_execute(rig, "INSERT INTO saved_ban (session, player, address, reason, time)"
                     " VALUES ('glade', 'ada', '', 'rude', 1)");
    assert_int_equal(join(rig, "glade", "ada", NULL), REASON_BANNED);
    assert_int_equal(join(rig, "glade", "bo", NULL), REASON_UNKNOWN);
    Report report;
    access_unban(rig->host, &(Ban){"glade", .player = "ada"}, into(&report));
    expect(rig, &report, "");
    assert_int_equal(join(rig, "glade", "ada", NULL), REASON_UNKNOWN);
    rig_free(rig);
}

TEST(the_list_of_bans_has_those_imported_and_the_changes_not_yet_saved)
{
    Rig *rig = rig_open();
    Report banned, lifted, listed;
    rig_join(rig, "glade", "di", TOKEN);
    rig_execute(rig, "INSERT INTO saved_ban (session, player, address, reason, time)"
                     " VALUES ('glade', 'ada', '', 'rude', 1),"
                     " ('glade', 'bo', '', 'rude', 1), ('marsh', 'ada', '', NULL, 1)");
    rig_execute(rig, "BEGIN IMMEDIATE");
    access_unban(rig->host, &(Ban){"glade", .player = "ada"}, into(&lifted));
    access_ban(rig->host, &(Ban){"glade", .player = "cy"}, into(&banned));
    pending_list_bans(rig->host, into(&listed));
    expect(rig, &listed, "");
    assert_int_equal(listed.bans, 3);
    assert_int_equal(banned.calls + lifted.calls, 0);
    assert_int_equal(join(rig, "glade", "cy", NULL), REASON_BANNED);

    rig_execute(rig, "ROLLBACK");
    expect(rig, &lifted, "");
    expect(rig, &banned, "");
    assert_int_equal(join(rig, "glade", "ada", NULL), REASON_UNKNOWN);
    rig_free(rig);
}

TEST(a_reload_does_not_run_a_session_that_is_yet_to_be_created)
{
    Rig *rig = rig_open();
    Instance *instance = host_instance(rig->host, "glade");
    instance->loading = true;
    instance_take_reply(instance, &(StoreReply){.type = STORE_LOADED});
    instance_change_world(instance);
    assert_int_equal(session_frame(instance->session), 0);
    assert_true(instance_is_finished(instance));
    rig_free(rig);
}

TEST(a_ban_holds_at_once_but_is_reported_only_once_saved)
{
    Rig *rig = rig_open();
    Report report;
    Guest *ada = rig_join(rig, "glade", "ada", TOKEN);
    Guest *bo = rig_join(rig, "glade", "bo", TOKEN);
    rig_execute(rig, "BEGIN IMMEDIATE");
    access_ban(rig->host, &(Ban){"glade", .player = "ada"}, into(&report));
    AWAIT(rig, guest_parting(ada) == REASON_BANNED && guest_was_notified(bo, "storage_failing"));
    assert_int_equal(report.calls, 0);
    rig_execute(rig, "ROLLBACK");
    expect(rig, &report, "");
    rig_free(rig);
}

TEST(a_reset_frees_the_name_and_keeps_the_player)
{
    Rig *rig = rig_open();
    Report report;
    rig_join(rig, "glade", "ada", TOKEN);
    restart(rig);
    access_reset_login(rig->host, "glade", "bo", into(&report));
    expect(rig, &report, "nobody has claimed the name 'bo'");
    access_reset_login(rig->host, "glade", "ada", into(&report));
    expect(rig, &report, "");
    assert_int_equal(rig_query(rig, "SELECT count(*) FROM players WHERE player = 'ada'"), 1);
    Guest *second = rig_join(rig, "glade", "ada", OTHER_TOKEN);
    assert_int_equal(guest_parting(second), REASON_UNKNOWN);
    assert_int_equal(join(rig, "glade", "ada", NULL), REASON_NAME_TAKEN);

    rig_join(rig, "glade", "bo", TOKEN); /* keeps the session loaded */
    access_reset_login(rig->host, "glade", "ada", into(&report));
    expect(rig, &report, "");
    AWAIT(rig, guest_parting(second) == REASON_KICKED);
    assert_int_equal(join(rig, "glade", "ada", NULL), REASON_UNKNOWN);
    rig_free(rig);
}

TEST(the_operator_creates_sessions_and_changes_their_passwords)
{
    Rig *rig = rig_prepare();
    rig->options.access.creators = CREATORS_NOBODY;
    rig_start(rig);
    Report report;
    assert_int_equal(join(rig, "glade", "ada", NULL), REASON_NO_SUCH_SESSION);
    access_set_session_password(rig->host, "glade", NULL, into(&report));
    expect(rig, &report, "there is no session of that name");
    access_create_session(rig->host, "glade", "first", into(&report));
    expect(rig, &report, "");
    access_create_session(rig->host, "glade", NULL, into(&report));
    expect(rig, &report, "it already exists");
    assert_int_equal(join(rig, "glade", "ada", NULL), REASON_WRONG_SESSION_PASSWORD);
    assert_int_equal(join(rig, "glade", "ada", "first"), REASON_UNKNOWN);

    access_set_session_password(rig->host, "glade", "second", into(&report));
    expect(rig, &report, "");
    assert_int_equal(join(rig, "glade", "ada", "first"), REASON_WRONG_SESSION_PASSWORD);
    assert_int_equal(join(rig, "glade", "bo", "second"), REASON_UNKNOWN);
    access_set_session_password(rig->host, "glade", "", into(&report));
    expect(rig, &report, "");
    assert_int_equal(join(rig, "glade", "cy", NULL), REASON_UNKNOWN);
    rig_free(rig);
}

TEST(wrong_guesses_are_limited_but_a_whole_party_gets_in)
{
    Rig *rig = rig_open();
    assert_int_equal(join(rig, "glade", "ada", "crumbs"), REASON_UNKNOWN);
    restart(rig);
    size_t first = rig->guests.count;
    for (int i = 0; i < MAX_SEATS - 1; i++)
        call(rig, "glade", arena_format(&rig->arena, "p%d", i), "crumbs");
    for (size_t i = first; i < rig->guests.count; i++)
        assert_int_equal(outcome(rig, rig->guests.items[i]), REASON_UNKNOWN);

    for (int i = 0; i < GUESS_BURST; i++)
        assert_int_equal(join(rig, "glade", "bo", "guess"), REASON_WRONG_SESSION_PASSWORD);
    assert_int_equal(join(rig, "glade", "bo", "crumbs"), REASON_TOO_MANY_ATTEMPTS);
    rig->now_ms += GUESS_INTERVAL_MS;
    assert_int_equal(join(rig, "glade", "bo", "crumbs"), REASON_UNKNOWN);
    rig_free(rig);
}

TEST(leaving_while_a_password_is_checked_holds_nobody_up)
{
    Rig *rig = rig_open();
    assert_int_equal(join(rig, "glade", "ada", "crumbs"), REASON_UNKNOWN);
    restart(rig);
    for (int i = 0; i < 3; i++) {
        Guest *hasty = call(rig, "glade", "bo", "guess");
        AWAIT(rig, hasty->asked);
        rig_run_paced(rig);
        rig_run_paced(rig);
        guest_leave(hasty);
    }
    assert_int_equal(join(rig, "glade", "ada", "crumbs"), REASON_UNKNOWN);
    rig_free(rig);
}

TEST(sessions_and_seats_are_limited)
{
    Rig *rig = rig_prepare();
    rig->options.access = (AccessOptions){.max_sessions = 2, .max_seats = 1};
    rig_start(rig);
    assert_int_equal(join(rig, "one", "ada", NULL), REASON_UNKNOWN);
    assert_int_equal(join(rig, "one", "bo", NULL), REASON_SESSION_FULL);
    assert_int_equal(join(rig, "one", "ada", NULL), REASON_UNKNOWN);
    assert_int_equal(join(rig, "two", "ada", NULL), REASON_UNKNOWN);
    assert_int_equal(join(rig, "three", "ada", NULL), REASON_TOO_MANY_SESSIONS);
    restart(rig);
    assert_int_equal(join(rig, "three", "ada", NULL), REASON_TOO_MANY_SESSIONS);
    assert_int_equal(join(rig, "two", "bo", NULL), REASON_UNKNOWN);
    rig_free(rig);
}

/* Calls from another loopback address, since 127.0.0.1 has no limit. */
static Guest *call_from_afar(Rig *rig, const char *player)
{
    Guest *guest = call(rig, "glade", player, NULL);
    ENetAddress server = guest->peer->address;
    enet_host_destroy(guest->enet);
    guest->enet = enet_host_create(&(ENetAddress){.host = htonl(INADDR_LOOPBACK + 1)}, 1,
                                   CHANNEL_COUNT, 0, 0);
    if (!guest->enet)
        skip();
    guest->peer = enet_host_connect(guest->enet, &server, CHANNEL_COUNT, 0);
    return guest;
}

TEST(an_address_has_few_slots_and_half_open_ones_count)
{
    Rig *rig = rig_prepare();
    rig->options.access.max_per_address = 2;
    rig_start(rig);
    assert_int_equal(outcome(rig, call_from_afar(rig, "ada")), REASON_UNKNOWN);
    Guest *silent = call_from_afar(rig, "bo");
    rig->guests.count--; /* never polled, so it never finishes connecting */
    enet_host_flush(silent->enet);
    assert_int_equal(outcome(rig, call_from_afar(rig, "cy")), REASON_ADDRESS_FULL);
    for (int i = 0; i < 8; i++)
        assert_int_equal(join(rig, "glade", arena_format(&rig->arena, "p%d", i), NULL),
                         REASON_UNKNOWN);
    guest_free(silent);
    rig_free(rig);
}

TEST(a_login_held_by_the_database_is_told_and_times_out_without_losing_the_name)
{
    Rig *rig = rig_open();
    rig_execute(rig, "BEGIN IMMEDIATE");
    Guest *ada = rig_knock(rig, "glade", "ada", NULL);
    AWAIT(rig, guest_was_notified(ada, "storage_failing"));
    rig_run(rig, MAX_JOIN_WAIT_TICKS);
    assert_int_equal(outcome(rig, ada), REASON_STORAGE);
    rig_execute(rig, "ROLLBACK");
    assert_int_equal(join(rig, "glade", "ada", NULL), REASON_UNKNOWN);
    rig_free(rig);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_kicked_player_is_told_why_and_may_return),
        cmocka_unit_test(bans_outlast_a_restart_until_they_are_lifted),
        cmocka_unit_test(a_ban_that_an_import_brings_holds_without_a_restart),
        cmocka_unit_test(the_list_of_bans_has_those_imported_and_the_changes_not_yet_saved),
        cmocka_unit_test(a_reload_does_not_run_a_session_that_is_yet_to_be_created),
        cmocka_unit_test(a_ban_holds_at_once_but_is_reported_only_once_saved),
        cmocka_unit_test(a_reset_frees_the_name_and_keeps_the_player),
        cmocka_unit_test(the_operator_creates_sessions_and_changes_their_passwords),
        cmocka_unit_test(wrong_guesses_are_limited_but_a_whole_party_gets_in),
        cmocka_unit_test(leaving_while_a_password_is_checked_holds_nobody_up),
        cmocka_unit_test(sessions_and_seats_are_limited),
        cmocka_unit_test(an_address_has_few_slots_and_half_open_ones_count),
        cmocka_unit_test(
            a_login_held_by_the_database_is_told_and_times_out_without_losing_the_name),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
