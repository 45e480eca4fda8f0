#include "server/content/source.h"

#include <iconv.h>
#include <string.h>

#include "server/content/folder.h"

enum { SNIFFED_BYTES = 16, MAX_GROWTH = 3 };

static const char *const UTF8_MARKS[] = {"\xEF\xBB\xBF", NULL};
static const char *const UTF16_MARKS[] = {"\xFF\xFE", "\xFE\xFF", NULL};

size_t prefix_length(const char *text, const char *const *choices)
{
    for (; *choices; choices++)
        if (*text == **choices && strncmp(text, *choices, strlen(*choices)) == 0)
            return strlen(*choices);
    return 0;
}

static bool is_continuation(char byte)
{
    return ((unsigned char)byte & 0xC0) == 0x80;
}

bool source_error(const Source *source, size_t offset, const char *format, ...)
{
    size_t line = 1;
    size_t column = 1;
    for (size_t i = 0; i < offset; i++) {
        char byte = source->text[i];
        bool ends_line = byte == '\n' || (byte == '\r' && source->text[i + 1] != '\n');
        line += ends_line;
        column = ends_line ? 1 : column + !is_continuation(byte);
    }
    Arena scratch = {0};
    Origin origin = source->origin;
    origin.place = arena_format(&scratch, "line %zu, column %zu", line, column);
    va_list arguments;
    va_start(arguments, format);
    report_error(origin, "%s", arena_vformat(&scratch, format, arguments));
    va_end(arguments);
    arena_free(&scratch);
    return false;
}

/* Whether all of `bytes` is valid. `out` gets what is, unless this system lacks the encoding. */
static bool convert(FileBytes bytes, const char *from, Arena *arena, FileBytes *out)
{
    iconv_t converter = iconv_open("UTF-8", from);
    if ((intptr_t)converter == -1)
        return false;
    size_t room = bytes.size * MAX_GROWTH;
    char *end = out->bytes = arena_alloc(arena, room + 1, 1);
    bool whole = iconv(converter, &bytes.bytes, &bytes.size, &end, &room) != (size_t)-1;
    iconv_close(converter);
    out->size = (size_t)(end - out->bytes);
    return whole;
}

static bool convert_utf16(Source *source, FileBytes file, Arena *arena)
{
    FileBytes converted = {0};
    bool whole = convert(file, "UTF-16", arena, &converted);
    if (!converted.bytes)
        return source_error(source, 0, "this system cannot read UTF-16; save the file as UTF-8");
    *source = (Source){source->origin, converted.bytes, converted.size};
    return whole || source_error(source, source->size, "this is not valid UTF-16");
}

static bool check_utf8(const Source *source)
{
    for (size_t at = 0; at < source->size;) {
        uint32_t character = 0;
        size_t size = text_decode(source->text + at, source->size - at, &character);
        if (size == 0)
            return source_error(source, at, "byte 0x%02X is not UTF-8; save the file as UTF-8",
                                (unsigned char)source->text[at]);
        if (character == 0)
            return source_error(source, at, "a NUL byte is not text; save the file as UTF-8");
        at += size;
    }
    return true;
}

bool source_decode(Source *source, FileBytes file, Origin origin, Arena *arena)
{
    size_t skipped = prefix_length(file.bytes, UTF8_MARKS);
    *source = (Source){origin, file.bytes + skipped, file.size - skipped};
    return (!prefix_length(file.bytes, UTF16_MARKS) || convert_utf16(source, file, arena)) &&
           check_utf8(source);
}

FileRecord *source_record(Origin origin)
{
    Diagnostics *diagnostics = origin.diagnostics;
    const char *identity = path_identity(origin.file, &diagnostics->arena);
    if (!identity)
        identity = arena_text(&diagnostics->arena, origin.file);
    FileRecord *record = name_table_get(&diagnostics->files, identity);
    if (!record) {
        record = ARENA_NEW(&diagnostics->arena, FileRecord);
        name_table_put(&diagnostics->files, identity, record);
    }
    return record;
}

bool source_read_bytes(FileBytes *file, Origin origin, Arena *arena)
{
    Error error;
    source_record(origin)->read = true;
    if (file_read(origin.file, MAX_CONTENT_FILE_BYTES, arena, file, &error))
        return true;
    report_error(origin, "%s", error.message);
    return false;
}

bool source_read(Source *source, Origin origin, Arena *arena)
{
    FileBytes file;
    return source_read_bytes(&file, origin, arena) && source_decode(source, file, origin, arena);
}

static size_t sniffed_size(FileBytes file)
{
    return file.size < SNIFFED_BYTES ? file.size : SNIFFED_BYTES;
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
    return memchr(file.bytes, 0, sniffed_size(file)) && !prefix_length(file.bytes, UTF16_MARKS) &&
           !is_bare_utf16(file, 0) && !is_bare_utf16(file, 1);
}

FileBytes encoding_convert(FileBytes bytes, const char *from, Arena *arena)
{
    FileBytes converted = {0};
    return convert(bytes, from, arena, &converted) ? converted : (FileBytes){0};
}

const char *encoding_assumed(FileBytes file)
{
    if (prefix_length(file.bytes, UTF16_MARKS) || prefix_length(file.bytes, UTF8_MARKS))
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
