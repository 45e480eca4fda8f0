/* The folder of recordings, kept within a size by removing the oldest. Its calls wait for the disk.
 *
 * No file stays open, so thousands of sessions use no more descriptors than one. */
#pragma once

#include "protocol/wire/message.h"

typedef struct ArchiveFile {
    char *name;
    uint64_t size;
    bool growing; /* it is not removed to make space */
} ArchiveFile;

typedef struct Archive {
    int folder;
    uint64_t size, limit;
    ARRAY(ArchiveFile *) files; /* oldest first */
} Archive;

/* Makes the folder if it is missing, and takes stock of the recordings that earlier runs left. */
bool archive_open(Archive *archive, const char *folder, uint64_t limit, Error *error);
void archive_close(Archive *archive);

/* A new name from the time and the session's name, in letters, digits and "-_.". Free it. */
char *archive_name_for(const char *session);

/* Makes an empty, growing file. The caller may use it for as long as it is growing. */
ArchiveFile *archive_create(Archive *archive, const char *name, Error *error);
bool archive_append(Archive *archive, ArchiveFile *file, Slice bytes, Error *error);

/* The file will grow no more. One that is still empty is removed. */
void archive_finish(Archive *archive, ArchiveFile *file);
