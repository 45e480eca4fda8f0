#include "server/cli/replay_web.h"

#include <string.h>

#include "server/cli/invitation.h"

/* `?watch` has the page skip its join screen. */
static void print_link(ViewerAddress address)
{
    TextBuffer link = {0};
    invitation_append_link(&link, &(Invitation){.session = address.secret}, "http", address.bound,
                           address.key);
    const char *text = text_of(&link);
    int before_key = (int)strcspn(text, "#");
    printf("watch: %.*s?watch%s\nPress Ctrl-C to stop.\n", before_key, text, text + before_key);
    fflush(stdout);
    ARRAY_FREE(link);
}

bool replay_web_serve(Reel *reel, const ViewerOptions *options, Error *error)
{
    if (!options->web.page)
        return error_set(error, "the page is not installed; name a built one with --web-page");
    Log log = {.stream = stderr, .least = LOG_WARNING};
    Viewer *viewer = viewer_open(reel, options, &log, error);
    if (!viewer)
        return false;
    print_link(viewer_address(viewer));
    viewer_run(viewer);
    viewer_close(viewer);
    return true;
}
