/* Everything that `springberry serve` can be told. docs/host/hosting.md describes each setting. */
#pragma once

#include "server/cli/invitation.h"
#include "server/cli/options.h"
#include "server/host/backups.h"
#include "server/host/recording/recorder.h"
#include "server/host/server.h"

typedef struct ServeSettings {
    const char *config;
    const char *world;
    int log_level, log_format;
    BackupOptions backup; /* without a folder there are none; the interval is `backup_minutes` */
    int backup_minutes;
    bool author;
    HostOptions host;
    Invitation invitation;
    RecorderOptions record;
    Arena arena; /* holds what the config file gave */
} ServeSettings;

/* Ends the program as options_parse does. */
void serve_settings_parse(ServeSettings *settings, int argc, char **argv);

/* The folder of the page that came with this program, or NULL. */
const char *installed_page(Arena *arena);
