/* The cells of a tile layer, in every encoding. Nothing unpacks to more than the layer holds. */
#define ZLIB_CONST
#include <sodium.h>
#include <string.h>
#include <zlib.h>
#include <zstd.h>
#include <zstd_errors.h>

#include "server/content/tiled/files/reading.h"

#define BLANKS " \t\r\n"

enum { GID_BYTES = 4, FARTHEST_CHUNK = 1000000 };

/* What a decoder gives in place of a size. */
#define TOO_MUCH SIZE_MAX
#define DAMAGED (SIZE_MAX - 1)

typedef size_t Unpack(const uint8_t *packed, size_t size, uint8_t *out, size_t room);

static size_t unpack_plain(const uint8_t *packed, size_t size, uint8_t *out, size_t room)
{
    if (size > room)
        return TOO_MUCH;
    memcpy(out, packed, size);
    return size;
}

static size_t unpack_zlib(const uint8_t *packed, size_t size, uint8_t *out, size_t room)
{
    enum { EITHER_HEADER = 32 };
    z_stream stream = {.next_in = packed, .avail_in = (uInt)size, .avail_out = (uInt)room};
    stream.next_out = out;
    if (inflateInit2(&stream, MAX_WBITS + EITHER_HEADER) != Z_OK)
        abort();
    int status = inflate(&stream, Z_FINISH);
    inflateEnd(&stream);
    if (status == Z_STREAM_END)
        return room - stream.avail_out;
    return status == Z_BUF_ERROR && stream.avail_in > 0 ? TOO_MUCH : DAMAGED;
}

static size_t unpack_zstd(const uint8_t *packed, size_t size, uint8_t *out, size_t room)
{
    size_t result = ZSTD_decompress(out, room, packed, size);
    if (!ZSTD_isError(result))
        return result;
    return ZSTD_getErrorCode(result) == ZSTD_error_dstSize_tooSmall ? TOO_MUCH : DAMAGED;
}

/* The decoders give the number of cells. */
static size_t decode_base64(const char *text, Unpack *unpack, uint32_t *gids, size_t count)
{
    size_t length = strlen(text);
    size_t size = 0;
    uint8_t *packed = NEW_ARRAY(uint8_t, length + 1);
    uint8_t *bytes = (uint8_t *)gids;
    bool decoded = sodium_base642bin(packed, length, text, length, BLANKS, &size, NULL,
                                     sodium_base64_VARIANT_ORIGINAL) == 0;
    size = decoded ? unpack(packed, size, bytes, count * GID_BYTES) : DAMAGED;
    free(packed);
    if (size >= DAMAGED)
        return size;
    for (size_t i = 0; i < size / GID_BYTES; i++, bytes += GID_BYTES)
        gids[i] = bytes[0] | (uint32_t)bytes[1] << 8 | (uint32_t)bytes[2] << 16 |
                  (uint32_t)bytes[3] << 24;
    return size / GID_BYTES;
}

static bool is_blank(char character)
{
    return character == ' ' || character == '\n' || character == '\r' || character == '\t';
}

static size_t decode_csv(const char *text, uint32_t *gids, size_t count)
{
    for (size_t found = 0;; found++) {
        while (is_blank(*text))
            text++;
        if (!*text)
            return found;
        const char *start = text;
        uint64_t gid = 0;
        while (*text >= '0' && *text <= '9' && gid <= UINT32_MAX)
            gid = gid * 10 + (uint64_t)(*text++ - '0');
        if (text == start || gid > UINT32_MAX)
            return DAMAGED;
        if (found == count)
            return TOO_MUCH;
        gids[found] = (uint32_t)gid;
        while (is_blank(*text))
            text++;
        text += *text == ',';
    }
}

/* Sets `unpack` to NULL for CSV. */
static bool read_encoding(Part data, Unpack **unpack)
{
    static const char *const COMPRESSIONS[] = {"none", "zlib", "gzip", "zstd", NULL};
    static Unpack *const UNPACKERS[] = {unpack_plain, unpack_zlib, unpack_zlib, unpack_zstd};
    const char *encoding = part_text(data, "encoding", "csv");
    const char *compression = part_text(data, "compression", "none");
    bool csv = text_equal_loosely(encoding, "csv");
    int index = text_find_loosely(COMPRESSIONS, compression);
    if (!csv && !text_equal_loosely(encoding, "base64")) {
        report_error(part_origin(data), "the encoding %s is unknown; use csv or base64",
                     part_quote(data, encoding));
        return false;
    }
    if (index < 0) {
        report_error(part_origin(data), "the compression %s is unknown; use zlib, gzip or zstd",
                     part_quote(data, compression));
        return false;
    }
    *unpack = csv ? NULL : UNPACKERS[index];
    return true;
}

static bool decode(Part part, Unpack *unpack, TiledArea area, uint32_t *gids)
{
    size_t count = (size_t)area.width * (size_t)area.height;
    const char *text = part.element->text;
    size_t found =
        unpack ? decode_base64(text, unpack, gids, count) : decode_csv(text, gids, count);
    if (found == DAMAGED)
        report_error(part_origin(part), "its tiles are damaged: %s",
                     unpack ? "they cannot be unpacked" : "they are not all whole numbers");
    else if (found == TOO_MUCH)
        report_error(part_origin(part), "it has more tiles than its size of %d by %d", area.width,
                     area.height);
    else if (found != count)
        report_error(part_origin(part), "it has %zu tiles, but its size of %d by %d needs %zu",
                     found, area.width, area.height, count);
    return found == count;
}

TiledArea area_join(TiledArea a, TiledArea b)
{
    if (a.width == 0 || b.width == 0)
        return a.width == 0 ? b : a;
    int32_t left = a.column < b.column ? a.column : b.column;
    int32_t top = a.row < b.row ? a.row : b.row;
    int32_t right =
        a.column + a.width > b.column + b.width ? a.column + a.width : b.column + b.width;
    int32_t bottom = a.row + a.height > b.row + b.height ? a.row + a.height : b.row + b.height;
    return (TiledArea){left, top, right - left, bottom - top};
}

bool area_check(Part part, TiledArea area)
{
    if (area.width <= MAX_TILED_SIDE && area.height <= MAX_TILED_SIDE &&
        area.width * area.height <= MAX_TILED_AREA)
        return true;
    report_error(part_origin(part),
                 "it is %d by %d tiles, which is too large: the limit is %d along a side and %d "
                 "in all",
                 area.width, area.height, MAX_TILED_SIDE, MAX_TILED_AREA);
    return false;
}

static bool reserve(Part part, TiledArea area)
{
    if (!area_check(part, area))
        return false;
    size_t count = (size_t)area.width * (size_t)area.height;
    if (part.reader->cells + count > MAX_TILED_CELLS) {
        report_error(part_origin(part), "the layers of all maps hold more than %d tiles",
                     MAX_TILED_CELLS);
        return false;
    }
    part.reader->cells += count;
    return true;
}

static TiledArea chunk_area(Part chunk)
{
    TiledArea area;
    area.column = part_required_int(chunk, "x", -FARTHEST_CHUNK, FARTHEST_CHUNK);
    area.row = part_required_int(chunk, "y", -FARTHEST_CHUNK, FARTHEST_CHUNK);
    area.width = part_required_int(chunk, "width", 1, MAX_TILED_SIDE);
    area.height = part_required_int(chunk, "height", 1, MAX_TILED_SIDE);
    return area;
}

static bool read_chunk(Part data, const Element *element, Unpack *unpack, TiledArea whole,
                       uint32_t *gids)
{
    TiledArea area = chunk_area((Part){data.reader, element, data.label});
    Part chunk = part_within(data, element, "chunk at %d, %d", area.column, area.row);
    if (!reserve(chunk, area))
        return false;
    size_t width = (size_t)area.width;
    uint32_t *cells = NEW_ARRAY(uint32_t, width * (size_t)area.height);
    bool decoded = decode(chunk, unpack, area, cells);
    for (int32_t row = 0; decoded && row < area.height; row++) {
        int32_t start = (area.row + row - whole.row) * whole.width + area.column - whole.column;
        memcpy(gids + start, cells + (size_t)row * width, width * sizeof *cells);
    }
    free(cells);
    return decoded;
}

/* Only the first fault, since a lost tileset would make thousands. */
static void check_gids(Part part, const Palette *palette, TiledArea area, uint32_t *gids)
{
    uint32_t known = 0;
    for (int32_t i = 0; i < area.width * area.height; i++) {
        if ((gids[i] & TILED_GID_MASK) == 0) {
            gids[i] = 0;
        } else if (gids[i] == known || palette_find(palette, gids[i])) {
            known = gids[i];
        } else {
            Part cell = part_within(part, part.element, "column %d, row %d",
                                    area.column + i % area.width, area.row + i / area.width);
            palette_report_missing(palette, cell, gids[i]);
            return;
        }
    }
}

static TiledArea layer_area(Part part, Part data, const TiledMap *map)
{
    TiledArea area = {0};
    EACH_CHILD (chunk, data.element, "chunk")
        area = area_join(area, chunk_area((Part){part.reader, chunk, part.label}));
    if (area.width > 0 ||
        (map->infinite && !data.element->text[strspn(data.element->text, BLANKS)]))
        return area;
    area.width = part_int(part, "width", 1, MAX_TILED_PIXELS, map->area.width);
    area.height = part_int(part, "height", 1, MAX_TILED_PIXELS, map->area.height);
    return area;
}

void cells_read(Part part, const TiledMap *map, const Palette *palette, TiledLayer *layer)
{
    size_t errors = part.reader->diagnostics->errors;
    Part data = part_child(part, "data");
    if (!data.element) {
        report_error(part_origin(part), "this layer has no <data>");
        return;
    }
    Unpack *unpack = NULL;
    TiledArea area = layer_area(part, data, map);
    if (part.reader->diagnostics->errors > errors || !read_encoding(data, &unpack) ||
        !reserve(part, area))
        return;
    size_t count = (size_t)area.width * (size_t)area.height;
    uint32_t *gids = ARENA_ARRAY(&part.reader->arena, uint32_t, count);
    EACH_CHILD (chunk, data.element, "chunk")
        if (!read_chunk(data, chunk, unpack, area, gids))
            return;
    if (count > 0 && !element_child(data.element, "chunk") && !decode(data, unpack, area, gids))
        return;
    check_gids(part, palette, area, gids);
    layer->area = area;
    layer->gids = gids;
}
