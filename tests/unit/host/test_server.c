#include <poll.h>
#include <pthread.h>
#include <unistd.h>

#include "server/host/server.h"
#include "tests/unit/host/rig.h"

static void *run_server(void *server)
{
    server_run(server);
    return NULL;
}

static void await_event(Guest *guest, EventType type)
{
    for (int polls = 0; !guest_heard(guest, type); polls++) {
        assert_true(polls < PATIENCE_TICKS);
        poll(&(struct pollfd){.fd = guest->enet->socket, .events = POLLIN}, 1, 16);
        guest_poll(guest);
    }
}

TEST(two_servers_run_and_stop_apart_in_one_process)
{
    Rig *rigs[2];
    Server *servers[2];
    pthread_t threads[2];
    Error error;
    for (int i = 0; i < 2; i++) {
        rigs[i] = rig_prepare();
        servers[i] = server_open(&rigs[i]->options, &error);
        assert_non_null(servers[i]);
        assert_int_equal(pthread_create(&threads[i], NULL, run_server, servers[i]), 0);
    }
    for (int i = 0; i < 2; i++) {
        Guest *ada = guest_open(server_address(servers[i]), "party", "ada", NULL);
        await_event(ada, EVENT_JOINED);
        server_stop(servers[i]);
        await_event(ada, EVENT_GOODBYE);
        assert_int_equal(guest_parting(ada), REASON_SHUTDOWN);
        pthread_join(threads[i], NULL);
        assert_true(server_close(servers[i], &error));
        assert_int_equal(rig_query(rigs[i], "SELECT count(*) FROM players"), 1);
        guest_free(ada);
        rig_free(rigs[i]);
    }
}

TEST(a_busy_port_creates_no_database)
{
    Rig *first = rig_open();
    Rig *second = rig_prepare();
    second->options.listen = host_address(first->host);
    assert_null(server_open(&second->options, &(Error){0}));
    assert_int_equal(access(second->options.database, F_OK), -1);
    rig_free(second);
    rig_free(first);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(two_servers_run_and_stop_apart_in_one_process),
        cmocka_unit_test(a_busy_port_creates_no_database),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
