#include "server/content/source.h"

#include <iconv.h>
#include <string.h>

#include "base/text.h"
#include "server/content/folder.h"

static bool starts_with(FileBytes file, const char *mark)
{
    return strncmp(file.bytes, mark, strlen(mark)) == 0;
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

static bool convert_utf16(Source *source, FileBytes file, Arena *arena)
{
    iconv_t converter = iconv_open("UTF-8", "UTF-16");
    if ((intptr_t)converter == -1)
        return source_error(source, 0, "this system cannot read UTF-16; save the file as UTF-8");
    size_t room = file.size / 2 * 3;
    char *end = arena_alloc(arena, room + 1, 1);
    source->text = end;
    bool whole = iconv(converter, &file.bytes, &file.size, &end, &room) != (size_t)-1;
    iconv_close(converter);
    source->size = (size_t)(end - source->text);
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
    static const char UTF8_MARK[] = "\xEF\xBB\xBF";
    size_t skipped = starts_with(file, UTF8_MARK) ? strlen(UTF8_MARK) : 0;
    *source = (Source){origin, file.bytes + skipped, file.size - skipped};
    bool utf16 = starts_with(file, "\xFF\xFE") || starts_with(file, "\xFE\xFF");
    return (!utf16 || convert_utf16(source, file, arena)) && check_utf8(source);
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
