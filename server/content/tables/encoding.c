#include "server/content/tables/encoding.h"

#include <iconv.h>
#include <string.h>

#include "base/text.h"

enum { SNIFFED_BYTES = 16, MAX_GROWTH = 3 };

static size_t sniffed_size(FileBytes file)
{
    return file.size < SNIFFED_BYTES ? file.size : SNIFFED_BYTES;
}

static bool starts_with(FileBytes file, const char *mark)
{
    return strncmp(file.bytes, mark, strlen(mark)) == 0;
}

static bool has_utf16_mark(FileBytes file)
{
    return starts_with(file, "\xFF\xFE") || starts_with(file, "\xFE\xFF");
}

/* Whether the file starts as ASCII does in UTF-16, with the zero of each pair at `zero`. */
static bool is_bare_utf16(FileBytes file, size_t zero)
{
    for (size_t i = 0; i < sniffed_size(file); i++)
        if ((file.bytes[i] == 0) != (i % 2 == zero))
            return false;
    return file.size >= SNIFFED_BYTES;
}

bool encoding_is_binary(FileBytes file)
{
    return memchr(file.bytes, 0, sniffed_size(file)) && !has_utf16_mark(file) &&
           !is_bare_utf16(file, 0) && !is_bare_utf16(file, 1);
}

FileBytes encoding_convert(FileBytes bytes, const char *from, Arena *arena)
{
    iconv_t converter = iconv_open("UTF-8", from);
    if ((intptr_t)converter == -1)
        return (FileBytes){0};
    size_t room = bytes.size * MAX_GROWTH;
    char *start = arena_alloc(arena, room + 1, 1);
    char *end = start;
    bool whole = iconv(converter, &bytes.bytes, &bytes.size, &end, &room) != (size_t)-1;
    iconv_close(converter);
    return whole ? (FileBytes){start, (size_t)(end - start)} : (FileBytes){0};
}

const char *encoding_assumed(FileBytes file)
{
    if (has_utf16_mark(file) || starts_with(file, "\xEF\xBB\xBF"))
        return NULL;
    if (is_bare_utf16(file, 0))
        return "UTF-16BE";
    if (is_bare_utf16(file, 1))
        return "UTF-16LE";
    return text_is_utf8(file.bytes, file.size) ? NULL : "Windows-1252";
}

bool encoding_decode(Source *source, FileBytes file, Origin origin, Arena *arena)
{
    const char *from = encoding_assumed(file);
    FileBytes converted = from ? encoding_convert(file, from, arena) : file;
    return source_decode(source, converted.bytes ? converted : file, origin, arena);
}
