/* Tells the operator, at each moment when it matters, that no backup holds the server's key. */
#pragma once

#include "server/host/host.h"

/* Which of its files a server has before it opens, and so makes, them. */
typedef struct FilesFound {
    bool save, key;
} FilesFound;

FilesFound key_advice_look(const HostOptions *options);

/* Logs that a key was made, and warns if only one of the save and its key was there. */
void key_advise_on_start(const HostOptions *options, FilesFound found, bool makes_backups);

/* These print, for `save backup` and `save restore`, which know only the key's default place. */
void key_advise_on_backup(const char *database);
void key_advise_on_restore(const char *database);
