#include "server/net/web/trust.h"

#include <stdio.h>
#include <string.h>
#include <strings.h>

#include "base/text.h"

typedef struct Item {
    char text[300]; /* longer than any origin, so one that is cut off matches nothing */
} Item;

/* Takes the next item of a list with commas or spaces between. */
static bool next_item(const char **list, Item *item)
{
    if (!*list)
        return false;
    *list += strspn(*list, ", \t");
    size_t length = strcspn(*list, ", \t");
    snprintf(item->text, sizeof item->text, "%.*s", (int)length, *list);
    *list += length;
    return length > 0;
}

bool proxies_parse(Proxies *proxies, const char *list, Error *error)
{
    for (Item item; next_item(&list, &item);) {
        Network network;
        if (!network_parse(item.text, &network))
            return error_set(error,
                             "--web-proxy %s is not an address or a network, such as 127.0.0.1, "
                             "::1 or 10.0.0.0/8",
                             text_quote(item.text).text);
        ARRAY_PUSH(*proxies, network);
    }
    return true;
}

bool proxies_include(const Proxies *proxies, Address address)
{
    ARRAY_EACH (Network, network, *proxies)
        if (network_includes(network, address))
            return true;
    return false;
}

/* Each proxy appends whom it heard from, so whatever precedes a stranger is that stranger's word.
 * Reading forwards, a later entry therefore overrules unless it is a named proxy. */
Address proxies_find_client(const Proxies *proxies, Address sender, const char *forwarded_for)
{
    if (!proxies_include(proxies, sender))
        return sender;
    Address client = sender;
    bool found = false;
    for (Item item; next_item(&forwarded_for, &item);) {
        Address hop;
        bool valid = address_parse(item.text, &hop);
        if (!valid || !found || !proxies_include(proxies, hop))
            client = valid ? hop : sender;
        found = valid;
    }
    client.port = sender.port;
    return client;
}

bool origins_check(const char *list, Error *error)
{
    for (Item item; next_item(&list, &item);) {
        const char *scheme_end = strstr(item.text, "://");
        if (!text_equal(item.text, "*") && (!scheme_end || strchr(scheme_end + 3, '/')))
            return error_set(error,
                             "--web-origin %s is not an origin, such as https://example.org, "
                             "which has no path or final slash",
                             text_quote(item.text).text);
    }
    return true;
}

bool origin_is_allowed(const char *origin, const char *host, const char *list)
{
    const char *scheme_end = strstr(origin, "://");
    if (scheme_end && *host && strcasecmp(scheme_end + 3, host) == 0)
        return true;
    for (Item item; next_item(&list, &item);)
        if (text_equal(item.text, "*") || strcasecmp(item.text, origin) == 0)
            return true;
    return false;
}
