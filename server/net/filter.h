/* Looks at each datagram before ENet does, to refuse what ENet would spend memory on. */
#pragma once

#include <enet/enet.h>

/* An ENet intercept callback. It cuts a datagram short at the first command that is refused, so
 * that the acknowledgements ahead of it still count, and notes the offence on the connection. */
int ENET_CALLBACK filter_datagram(ENetHost *host, ENetEvent *event);
