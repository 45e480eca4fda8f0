/* A range of addresses, as CIDR writes it. */
#pragma once

#include "server/net/address.h"

typedef struct Network {
    struct in6_addr ip; /* mapped as in an Address, and zero after the prefix */
    int bits;           /* of 128, so 96 more than an IPv4 one is written with */
} Network;

/* Reads 10.0.0.0/8 or 2001:db8::/32. An address alone is a network of one. */
bool network_parse(const char *text, Network *network);

/* The same, but an address alone stands for its household, as in address_shares_limits. */
bool network_parse_households(const char *text, Network *network);

bool network_is_ipv4(const Network *network);
bool network_includes(const Network *network, Address address);

/* Its one spelling. A single IPv4 address has no /32. */
AddressText network_text(const Network *network);
