/* Text files as editors save them, turned into plain UTF-8. */
#pragma once

#include "base/file.h"
#include "server/content/diagnostics.h"

enum { MAX_CONTENT_FILE_BYTES = 16 << 20 };

typedef struct Source {
    Origin origin;
    const char *text; /* terminated, valid UTF-8, with no byte order mark and no NUL */
    size_t size;
} Source;

/* Decodes UTF-8, or UTF-16 with a byte order mark. Reports why not and returns false. */
bool source_decode(Source *source, FileBytes file, Origin origin, Arena *arena);

/* Reads and decodes the file that `origin` names. */
bool source_read(Source *source, Origin origin, Arena *arena);

/* Reports an error at the line and column of a byte, and returns false. */
bool source_error(const Source *source, size_t offset, const char *format, ...)
    __attribute__((format(printf, 3, 4)));

/* What has become of a file, as far as one list of diagnostics knows. */
typedef struct FileRecord {
    bool read;
    bool broken; /* its syntax error has been reported, and must not be again */
} FileRecord;

FileRecord *source_record(Origin origin);

/* The bytes of the origin's file, which then counts as read. False after an error. */
bool source_read_bytes(FileBytes *file, Origin origin, Arena *arena);

/* Tables may also be binary, or in an older encoding. */
bool encoding_is_binary(FileBytes file);

/* `bytes` in UTF-8, or no bytes at all if they are not valid in the iconv encoding `from`. */
FileBytes encoding_convert(FileBytes bytes, const char *from, Arena *arena);

/* The encoding that encoding_decode takes a file to be in. NULL for UTF-8, or if the file says. */
const char *encoding_assumed(FileBytes file);

/* Like source_decode, but it also reads Windows-1252, and UTF-16 that has no byte order mark. */
bool encoding_decode(Source *source, FileBytes file, Origin origin, Arena *arena);

/* The length of the choice that `text` starts with, or 0. The choices end with NULL. */
size_t prefix_length(const char *text, const char *const *choices);
