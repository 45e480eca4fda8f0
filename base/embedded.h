/* Files that springberry_embed_folder has compiled in. */
#pragma once

typedef struct EmbeddedFile {
    const char *path;        /* within the folder; NULL ends the list */
    const char *start, *end; /* a NUL follows the bytes */
} EmbeddedFile;
