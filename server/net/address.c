#include "server/net/address.h"

#include <arpa/inet.h>
#include <stdio.h>
#include <string.h>

AddressText address_ip_text(Address address)
{
    AddressText out;
    bool v4 = IN6_IS_ADDR_V4MAPPED(&address.ip);
    inet_ntop(v4 ? AF_INET : AF_INET6, &address.ip.s6_addr[v4 ? 12 : 0], out.text, sizeof out.text);
    return out;
}

AddressText address_text(Address address)
{
    AddressText out;
    snprintf(out.text, sizeof out.text,
             IN6_IS_ADDR_V4MAPPED(&address.ip) ? "%.45s:%u" : "[%.45s]:%u",
             address_ip_text(address).text, address.port);
    return out;
}

bool address_shares_limits(Address a, Address b)
{
    bool v4 = IN6_IS_ADDR_V4MAPPED(&a.ip) || IN6_IS_ADDR_V4MAPPED(&b.ip);
    return memcmp(&a.ip, &b.ip, v4 ? sizeof a.ip : sizeof a.ip / 2) == 0;
}
