/* The folder of recordings, kept within a size by removing the oldest. Its calls wait for the disk.
 *
 * No file stays open, so thousands of sessions use no more descriptors than one. */
#pragma once

#include "protocol/wire/message.h"

typedef struct ShelfFile {
    char *name;
    uint64_t size;
    bool growing; /* it is not removed to make space */
} ShelfFile;

typedef struct Shelf {
    int folder;
    uint64_t size, limit;
    ARRAY(ShelfFile *) files; /* oldest first */
} Shelf;

/* Makes the folder if it is missing, and takes stock of the recordings that earlier runs left. */
bool shelf_open(Shelf *shelf, const char *folder, uint64_t limit, Error *error);
void shelf_close(Shelf *shelf);

/* A new name from the time and the session's name, in letters, digits and "-_.". Free it. */
char *shelf_name_for(const char *session);

/* Makes an empty, growing file. The caller may use it for as long as it is growing. */
ShelfFile *shelf_create(Shelf *shelf, const char *name, Error *error);
bool shelf_append(Shelf *shelf, ShelfFile *file, Slice bytes, Error *error);

/* The file will grow no more. One that is still empty is removed. */
void shelf_finish(Shelf *shelf, ShelfFile *file);
