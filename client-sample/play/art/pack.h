/* The built-in art as a server would list it. The build writes this table from deploy/art. */
#pragma once

#include <springberry.h>

typedef struct PackFile {
    SbArt art;
    const char *bytes; /* followed by a NUL */
} PackFile;

extern const PackFile PACK_FILES[];
extern const size_t PACK_FILE_COUNT;
