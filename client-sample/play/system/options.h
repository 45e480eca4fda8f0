/* The command line. See docs/play/playing.md. */
#pragma once

#include <springberry.h>

enum { OPTIONS_KEEP_GOING = -1, EXIT_USAGE = 2 };

typedef struct Options {
    const char *connect, *session, *name;
    const char *identity, *password_file, *font; /* NULL unless given */
    const char *language;                        /* or NULL */
    char invited_session[SB_NAME_SIZE];          /* `session` may point here */
    bool fullscreen, mute;
    bool own_font;       /* the player gave `font`, so a world's is not used */
    bool damaged_invite; /* `connect` is one */
} Options;

/* Returns OPTIONS_KEEP_GOING, or the exit status once it has printed what there is to say. */
int options_parse(Options *options, int argc, char **argv);
