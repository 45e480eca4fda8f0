/* Where a peer is, for logs, limits and bans. */
#pragma once

#include <netinet/in.h>
#include <stdbool.h>

typedef struct Address {
    struct in6_addr ip; /* an IPv4 one is mapped: ::ffff:a.b.c.d */
    uint16_t port;
    bool local; /* its link vouches that it is the operator's own, which no limit applies to */
} Address;

typedef struct AddressText {
    char text[INET6_ADDRSTRLEN + sizeof("[]:65535")];
} AddressText;

/* Neither is `local`. The text is of either family, without a port. */
Address address_from_socket(const struct sockaddr_storage *socket);
bool address_parse(const char *text, Address *address);

AddressText address_text(Address address); /* with its port */
AddressText address_ip_text(Address address);

/* One household has one IPv4 address, or all the IPv6 addresses that start with the same half. */
bool address_shares_limits(Address a, Address b);
