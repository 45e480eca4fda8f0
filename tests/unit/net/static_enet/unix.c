/* Debian has no libenet.a. This defines what its unix.o would, so far as linking goes: the socket
 * functions, and another that draws the object into a program. */
#include <enet/enet.h>

enet_uint32 enet_host_random_seed(void)
{
    return 7;
}

int enet_socket_send(ENetSocket socket, const ENetAddress *address, const ENetBuffer *buffers,
                     size_t count)
{
    (void)socket, (void)address, (void)buffers, (void)count;
    return -1;
}

int enet_socket_receive(ENetSocket socket, ENetAddress *address, ENetBuffer *buffers, size_t count)
{
    (void)socket, (void)address, (void)buffers, (void)count;
    return -1;
}
