/* Linked with an archive that has ENet's socket functions, which it calls as protocol.o would. */
#include "server/net/enet/internals.h"
#include "tests/test.h"

TEST(an_archive_links_and_its_socket_calls_are_batched)
{
    assert_int_equal(enet_host_random_seed(), 7);
    ENetHost host = {.socket = enet_socket_create(ENET_SOCKET_TYPE_DATAGRAM)};
    assert_int_equal(enet_socket_bind(host.socket, &(ENetAddress){htonl(INADDR_LOOPBACK), 0}), 0);
    assert_int_equal(enet_socket_get_address(host.socket, &host.address), 0);
    EnetLink *link = NEW(EnetLink);
    link->host = &host;
    batch_init(link);

    ENetBuffer buffer = {.data = (uint8_t[4]){0}, .dataLength = 4};
    batch_begin(&link->batch);
    assert_int_equal(enet_socket_send(host.socket, &host.address, &buffer, 1), 4);
    assert_int_equal(link->batch.out.count, 1);
    batch_end(&link->batch);

    enet_socket_set_option(host.socket, ENET_SOCKOPT_NONBLOCK, 1);
    enet_socket_wait(host.socket, &(enet_uint32){ENET_SOCKET_WAIT_RECEIVE}, 60 * 1000);
    batch_begin(&link->batch);
    assert_int_equal(enet_socket_receive(host.socket, &(ENetAddress){0}, &buffer, 1), 4);
    assert_int_equal(link->batch.in.count, 1);
    batch_end(&link->batch);
    enet_socket_destroy(host.socket);
    free(link);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_archive_links_and_its_socket_calls_are_batched),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
