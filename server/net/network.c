#include "server/net/network.h"

#include <stdio.h>
#include <string.h>

#include "base/text.h"

enum { IPV6_BITS = 128, IPV4_BITS = 32, HOUSEHOLD_BITS = 64 };

static Network network_around(struct in6_addr ip, int bits)
{
    for (int bit = bits; bit < IPV6_BITS; bit++)
        ip.s6_addr[bit / 8] &= (uint8_t) ~(0x80U >> bit % 8);
    return (Network){ip, bits};
}

bool network_parse(const char *text, Network *network)
{
    AddressText ip;
    size_t length = strcspn(text, "/");
    if (length >= sizeof ip.text)
        return false;
    snprintf(ip.text, sizeof ip.text, "%.*s", (int)length, text);
    int64_t width = strchr(ip.text, ':') ? IPV6_BITS : IPV4_BITS;
    int64_t bits = width;
    Address address;
    if (!address_parse(ip.text, &address) ||
        (text[length] && !text_to_integer(text + length + 1, 0, width, &bits)))
        return false;
    *network = network_around(address.ip, (int)(IPV6_BITS - width + bits));
    return true;
}

bool network_parse_households(const char *text, Network *network)
{
    if (!network_parse(text, network))
        return false;
    if (!strchr(text, '/') && !network_is_ipv4(network))
        *network = network_around(network->ip, HOUSEHOLD_BITS);
    return true;
}

bool network_is_ipv4(const Network *network)
{
    return IN6_IS_ADDR_V4MAPPED(&network->ip);
}

bool network_includes(const Network *network, Address address)
{
    size_t whole = (size_t)network->bits / 8;
    int rest = network->bits % 8;
    return memcmp(&network->ip, &address.ip, whole) == 0 &&
           (rest == 0 ||
            (network->ip.s6_addr[whole] ^ address.ip.s6_addr[whole]) >> (8 - rest) == 0);
}

AddressText network_text(const Network *network)
{
    AddressText ip = address_ip_text((Address){.ip = network->ip});
    bool v4 = network_is_ipv4(network);
    if (v4 && network->bits == IPV6_BITS)
        return ip;
    AddressText out;
    snprintf(out.text, sizeof out.text, "%.45s/%u", ip.text,
             (uint8_t)(v4 ? network->bits - (IPV6_BITS - IPV4_BITS) : network->bits));
    return out;
}
