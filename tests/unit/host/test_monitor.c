/* The test plays the loop, so that it can be stuck, asleep or draining at will. */
#include <arpa/inet.h>
#include <poll.h>
#include <stdatomic.h>
#include <string.h>
#include <unistd.h>

#include "server/host/monitor/monitor.h"
#include "server/host/monitor/report.h"
#include "server/host/state.h"
#include "tests/unit/host/rig.h"

static void count_nudge(void *nudges)
{
    atomic_fetch_add((atomic_int *)nudges, 1);
}

static Monitor *watch(Rig *rig, atomic_int *nudges)
{
    Error error;
    rig->options.monitor = "0";
    Monitor *monitor = monitor_open(&rig->options, count_nudge, nudges, &error);
    assert_non_null(monitor);
    assert_true(monitor_start(monitor, rig->host, &error));
    return monitor;
}

static long status_of(const Monitor *monitor, const char *path)
{
    long port = strtol(strchr(monitor_address(monitor), ':') + 1, NULL, 10);
    struct sockaddr_in address = {.sin_family = AF_INET,
                                  .sin_port = htons((uint16_t)port),
                                  .sin_addr.s_addr = htonl(INADDR_LOOPBACK)};
    int client = socket(AF_INET, SOCK_STREAM, 0);
    assert_int_equal(connect(client, (struct sockaddr *)&address, sizeof(address)), 0);
    dprintf(client, "GET %s HTTP/1.0\r\n\r\n", path);
    char answer[sizeof("HTTP/1.1 200")] = "";
    assert_int_equal(recv(client, answer, sizeof(answer) - 1, MSG_WAITALL), sizeof(answer) - 1);
    close(client);
    return strtol(answer + strlen("HTTP/1.1 "), NULL, 10);
}

TEST(a_host_that_drains_or_stops_is_healthy_but_not_ready)
{
    Rig *rig = rig_open();
    atomic_int nudges = 0;
    Monitor *monitor = watch(rig, &nudges);
    assert_int_equal(status_of(monitor, "/readyz"), 200);

    rig->host->draining = true;
    monitor_publish(monitor, rig->host, true);
    assert_int_equal(status_of(monitor, "/readyz"), 503);

    rig->host->draining = false;
    host_stop(rig->host, rig->now_ms);
    monitor_publish(monitor, rig->host, true);
    assert_int_equal(status_of(monitor, "/readyz"), 503);
    assert_int_equal(status_of(monitor, "/healthz"), 200);
    monitor_close(monitor);
    rig_free(rig);
}

TEST(a_silent_loop_is_stuck_unless_it_sleeps_and_was_not_asked)
{
    Rig *rig = rig_open();
    atomic_int nudges = 0;
    Monitor *asleep = watch(rig, &nudges);
    Monitor *ticking = watch(rig, &nudges);
    Monitor *deaf = watch(rig, &nudges);
    monitor_publish(ticking, rig->host, true);
    for (int polls = 0; status_of(deaf, "/healthz") == 200; polls++) {
        assert_true(polls < PATIENCE_TICKS);
        poll(NULL, 0, 50);
    }
    assert_int_equal(nudges, 1);
    assert_int_equal(status_of(ticking, "/healthz"), 503);
    assert_int_equal(status_of(ticking, "/readyz"), 503);
    assert_int_equal(status_of(asleep, "/healthz"), 200);

    monitor_publish(ticking, rig->host, true);
    assert_int_equal(status_of(ticking, "/healthz"), 200);
    monitor_close(asleep);
    monitor_close(ticking);
    monitor_close(deaf);
    rig_free(rig);
}

TEST(ticks_are_bucketed_and_plotted_until_they_are_old)
{
    Report *report = NEW(Report);
    report->link = "";
    TickFigures *ticks = &report->figures.ticks;
    figures_count_tick(ticks, 7 * SECOND_NS, 7 * SECOND_NS + 16700000);
    figures_count_tick(ticks, 7 * SECOND_NS, 7 * SECOND_NS + 16900000);
    TextBuffer out = {0};
    report_metrics(&out, report);
    assert_non_null(strstr(text_of(&out), "tick_duration_seconds_bucket{le=\"0.012\"} 0\n"));
    assert_non_null(strstr(text_of(&out), "tick_duration_seconds_bucket{le=\"0.0167\"} 1\n"));
    assert_non_null(strstr(text_of(&out), "tick_duration_seconds_bucket{le=\"0.025\"} 2\n"));
    assert_non_null(strstr(text_of(&out), "tick_duration_seconds_sum 0.033600000\n"));

    report->now_ns = 8 * SECOND_NS;
    report_status(&out, report);
    assert_non_null(strstr(text_of(&out), "null,{\"mean\":16.800,\"longest\":16.900},null]"));

    out.count = 0;
    report->now_ns += PLOTTED_SECONDS * SECOND_NS;
    report_status(&out, report);
    assert_null(strstr(text_of(&out), "mean"));
    ARRAY_FREE(out);
    free(report);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_host_that_drains_or_stops_is_healthy_but_not_ready),
        cmocka_unit_test(a_silent_loop_is_stuck_unless_it_sleeps_and_was_not_asked),
        cmocka_unit_test(ticks_are_bucketed_and_plotted_until_they_are_old),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
