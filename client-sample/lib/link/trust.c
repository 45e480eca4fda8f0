#include "client-sample/lib/link/trust.h"

#include "client-sample/lib/link/known_hosts.h"

bool trust_check(Trust *trust, const char *address, const Link *link, Error *error)
{
    if (trust->pinned && !key_equal(&trust->key, &link->server_key))
        return error_set(error,
                         "the server at %s does not have the key %s, so it may be an impostor; "
                         "ask the host for a new invite",
                         address, trust->met ? "that it had before" : "in the invite");
    bool loopback = ENET_NET_TO_HOST_32(link->peer->address.host) >> 24 == IN_LOOPBACKNET;
    if (!trust->met && trust->known_hosts && !loopback &&
        !known_hosts_check(trust->known_hosts, address, &link->server_key, trust->pinned, error))
        return false;
    trust->key = link->server_key;
    trust->pinned = trust->met = true;
    return true;
}
