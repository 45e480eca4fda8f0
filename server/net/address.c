#include "server/net/address.h"

#include <arpa/inet.h>
#include <stdio.h>
#include <string.h>

static struct in6_addr mapped(struct in_addr ip)
{
    return (struct in6_addr){.s6_addr32 = {0, 0, htonl(0xFFFF), ip.s_addr}};
}

Address address_from_socket(const struct sockaddr_storage *socket)
{
    const struct sockaddr_in *v4 = (const void *)socket;
    const struct sockaddr_in6 *v6 = (const void *)socket;
    return socket->ss_family == AF_INET
               ? (Address){.ip = mapped(v4->sin_addr), .port = ntohs(v4->sin_port)}
               : (Address){.ip = v6->sin6_addr, .port = ntohs(v6->sin6_port)};
}

bool address_parse(const char *text, Address *address)
{
    struct in_addr v4;
    *address = (Address){0};
    if (inet_pton(AF_INET, text, &v4) != 1)
        return inet_pton(AF_INET6, text, &address->ip) == 1;
    address->ip = mapped(v4);
    return true;
}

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
