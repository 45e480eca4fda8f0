#include "server/net/web/fleet.h"

#include <stdio.h>
#include <string.h>
#include <strings.h>

#include "server/net/web/state.h"

/* As a browser writes it: with no path, and no port if that is the scheme's own. */
static WebOrigin origin_of(const char *url)
{
    WebOrigin origin = {""};
    const char *scheme_end = url ? strstr(url, "://") : NULL;
    if (!scheme_end)
        return origin;
    const char *host = scheme_end + strlen("://");
    snprintf(origin.text, sizeof origin.text, "%.*s", (int)(host + strcspn(host, "/") - url), url);
    char *port = strrchr(origin.text, ':');
    if (text_equal(port, strncasecmp(url, "https:", strlen("https:")) == 0 ? ":443" : ":80"))
        *port = '\0';
    return origin;
}

static WebOrigin invited_origin(const WebLink *link)
{
    const WebOptions *options = &link->options;
    if (options->public_url || !options->public_address)
        return origin_of(options->public_url);
    WebOrigin url;
    snprintf(url.text, sizeof url.text, "%s://%.*s%s", options->certificate ? "https" : "http",
             (int)strcspn(options->public_address, ":"), options->public_address,
             strrchr(link->link.address.text, ':'));
    return origin_of(url.text);
}

void web_link_enter_fleet(Link *link, const char *url)
{
    WebFleet *fleet = &((WebLink *)link)->fleet;
    fleet->invited = invited_origin((WebLink *)link);
    fleet->page_roams = strcasecmp(fleet->invited.text, origin_of(url).text) != 0;
}

/* Its place, or else the count. */
static size_t find(const WebFleet *fleet, const char *origin)
{
    size_t index = 0;
    while (index < fleet->origins.count &&
           strcasecmp(fleet->origins.items[index].text, origin) != 0)
        index++;
    return index;
}

void web_link_meet(Link *link, const char *url)
{
    WebFleet *fleet = &((WebLink *)link)->fleet;
    WebOrigin origin = origin_of(url);
    if (!*origin.text)
        return;
    size_t index = find(fleet, origin.text);
    if (index < fleet->origins.count)
        ARRAY_REMOVE(fleet->origins, index);
    else if (fleet->origins.count == MAX_FLEET_ORIGINS)
        ARRAY_REMOVE(fleet->origins, 0);
    ARRAY_PUSH(fleet->origins, origin);
}

bool web_fleet_includes(const WebFleet *fleet, const char *origin)
{
    return *origin && (strcasecmp(fleet->invited.text, origin) == 0 ||
                       find(fleet, origin) < fleet->origins.count);
}
