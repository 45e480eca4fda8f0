#include "server/content/art/media.h"

#include <math.h>
#include <string.h>
#include <strings.h>

#define HAS_AT(file, offset, mark) has_at(file, offset, mark, sizeof(mark) - 1)

static bool has_at(FileBytes file, size_t offset, const char *mark, size_t length)
{
    return file.size >= offset + length && memcmp(file.bytes + offset, mark, length) == 0;
}

static bool require(bool holds, Origin origin, const char *what)
{
    if (!holds)
        report_error(origin, "this is not %s, whatever its name says; export it as one", what);
    return holds;
}

bool media_set_pixels(ArtInfo *info, double width, double height, Origin origin)
{
    if (!(width > 0 && height > 0 && width <= MAX_PICTURE_PIXELS && height <= MAX_PICTURE_PIXELS)) {
        report_error(origin, "it is %.0f by %.0f pixels, and each side must be from 1 to %d", width,
                     height, MAX_PICTURE_PIXELS);
        return false;
    }
    info->width = (int32_t)fmax(1, round(width));
    info->height = (int32_t)fmax(1, round(height));
    return true;
}

static uint32_t big_endian(const char *at)
{
    const uint8_t *bytes = (const uint8_t *)at;
    return (uint32_t)bytes[0] << 24 | (uint32_t)bytes[1] << 16 | (uint32_t)bytes[2] << 8 | bytes[3];
}

static bool png_inspect(FileBytes file, Origin origin, ArtInfo *info)
{
    enum { WIDTH_AT = 16, HEIGHT_AT = 20, HEADER_BYTES = 33 };
    bool marked = HAS_AT(file, 0, "\x89PNG\r\n\x1a\n\0\0\0\rIHDR") && file.size > HEADER_BYTES;
    static const char END[] = "\0\0\0\0IEND";
    return require(marked, origin, "a PNG picture") &&
           require(memmem(file.bytes, file.size, END, sizeof END - 1) != NULL, origin,
                   "a whole PNG picture") &&
           media_set_pixels(info, big_endian(file.bytes + WIDTH_AT),
                            big_endian(file.bytes + HEIGHT_AT), origin);
}

static bool ogg_inspect(FileBytes file, Origin origin, ArtInfo *info)
{
    (void)info;
    enum { FIRST_PACKET_AT = 28 };
    bool sound =
        HAS_AT(file, FIRST_PACKET_AT, "\x01vorbis") || HAS_AT(file, FIRST_PACKET_AT, "OpusHead");
    return require(HAS_AT(file, 0, "OggS") && sound, origin, "an Ogg Vorbis or Opus sound");
}

static bool wav_inspect(FileBytes file, Origin origin, ArtInfo *info)
{
    (void)info;
    return require(HAS_AT(file, 0, "RIFF") && HAS_AT(file, 8, "WAVE"), origin, "a WAV sound");
}

static bool font_inspect(FileBytes file, Origin origin, ArtInfo *info)
{
    (void)info;
    return require(HAS_AT(file, 0, "\0\1\0\0") || HAS_AT(file, 0, "OTTO") ||
                       HAS_AT(file, 0, "true\0"),
                   origin, "a TrueType or OpenType font");
}

static const MediaType TYPES[] = {
    {"png", "image/png", MEDIUM_PICTURE, MAX_ART_FILE_BYTES, png_inspect},
    {"svg", "image/svg+xml", MEDIUM_PICTURE, MAX_SVG_BYTES, svg_inspect},
    {"ogg", "audio/ogg", MEDIUM_SOUND, MAX_ART_FILE_BYTES, ogg_inspect},
    {"wav", "audio/wav", MEDIUM_SOUND, MAX_ART_FILE_BYTES, wav_inspect},
    {"ttf", "font/ttf", MEDIUM_FONT, MAX_ART_FILE_BYTES, font_inspect},
    {"otf", "font/otf", MEDIUM_FONT, MAX_ART_FILE_BYTES, font_inspect},
};

static const char *ending_of(const char *path)
{
    const char *dot = strrchr(path, '.');
    return dot ? dot + 1 : "";
}

const MediaType *media_type_of(const char *path)
{
    for (size_t i = 0; i < COUNT_OF(TYPES); i++)
        if (strcasecmp(ending_of(path), TYPES[i].ending) == 0)
            return &TYPES[i];
    return NULL;
}

bool media_is_foreign(const char *path)
{
    static const char *const ENDINGS[] = {"jpg",  "jpeg",  "gif", "webp", "bmp",  "avif",
                                          "svgz", "mp3",   "m4a", "flac", "opus", "mid",
                                          "woff", "woff2", "ttc", NULL};
    return text_find_loosely(ENDINGS, ending_of(path)) >= 0;
}

Medium medium_of(ArtKind kind)
{
    if (kind == ART_FONT)
        return MEDIUM_FONT;
    return kind == ART_SOUND || kind == ART_MUSIC ? MEDIUM_SOUND : MEDIUM_PICTURE;
}

const char *medium_advice(Medium medium)
{
    static const char *const ADVICE[] = {[MEDIUM_PICTURE] = "a .png or .svg file",
                                         [MEDIUM_SOUND] = "an .ogg or .wav file",
                                         [MEDIUM_FONT] = "a .ttf or .otf file"};
    return ADVICE[medium];
}

void media_label(const MediaType *type, ArtBlob *blob, ArtInfo *info, Arena *arena)
{
    info->type = blob->type = type->ending;
    blob->media_type = type->media_type;
    info->hash = arena_text(arena, blob->hash);
    info->bytes = (int32_t)blob->size;
}
