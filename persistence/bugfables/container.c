#include "persistence/bugfables/container.h"

#include <string.h>

#include "base/text.h"

enum {
    PC_KEY = 543,
    MAX_LENGTH_BYTES = 3, /* of a counted string's length, which allows 2 MiB */
    FIRST_ASTRAL = 0x10000,
    HIGH_SURROGATE = 0xD800,
    LOW_SURROGATE = 0xDC00,
    SURROGATE_BITS = 10,
};

static const char XBOX_MARK[] = {4, 0, 0, 0};
static const char UNDECODABLE[] = "\xFF";

typedef struct Bytes {
    const uint8_t *at;
    size_t left;
} Bytes;

static void advance(Bytes *bytes, size_t count)
{
    bytes->at += count;
    bytes->left -= count;
}

static bool skip(Bytes *bytes, const char *prefix, size_t size)
{
    if (bytes->left < size || memcmp(bytes->at, prefix, size) != 0)
        return false;
    advance(bytes, size);
    return true;
}

static bool is_padding(Bytes bytes)
{
    while (bytes.left && !*bytes.at)
        advance(&bytes, 1);
    return !bytes.left;
}

static FileBytes keep(const void *text, size_t size, Arena *arena)
{
    return (FileBytes){arena_slice(arena, text, size), size};
}

static FileBytes finish(TextBuffer *text, Arena *arena)
{
    const char *bytes = text_of(text);
    FileBytes kept = keep(bytes, text->count, arena);
    ARRAY_FREE(*text);
    return kept;
}

static void append_character(TextBuffer *text, uint32_t character)
{
    static const uint8_t LEADS[] = {0, 0xC0, 0xE0, 0xF0};
    int tail = (character >= 0x80) + (character >= 0x800) + (character >= FIRST_ASTRAL);
    ARRAY_PUSH(*text, (char)(LEADS[tail] | character >> 6 * tail));
    while (tail-- > 0)
        ARRAY_PUSH(*text, (char)(0x80 | (character >> 6 * tail & 0x3F)));
}

/* The key is applied to UTF-16 units, so to both halves of a surrogate pair. */
static uint32_t unscramble(uint32_t character)
{
    if (character < FIRST_ASTRAL)
        return character ^ PC_KEY;
    return ((character - FIRST_ASTRAL) ^ (PC_KEY << SURROGATE_BITS | PC_KEY)) + FIRST_ASTRAL;
}

static FileBytes decode_pc(Bytes bytes, Arena *arena)
{
    /* A line end that is not scrambled was added by an editor. */
    while (bytes.left && (bytes.at[bytes.left - 1] == '\n' || bytes.at[bytes.left - 1] == '\r'))
        bytes.left--;
    TextBuffer text = {0};
    while (bytes.left) {
        uint32_t character = 0;
        size_t size = *bytes.at ? text_decode((const char *)bytes.at, bytes.left, &character) : 1;
        if (size)
            append_character(&text, unscramble(character));
        else
            text_append(&text, UNDECODABLE);
        advance(&bytes, size ? size : 1);
    }
    return finish(&text, arena);
}

static uint32_t unit_at(Bytes bytes, bool big_endian)
{
    return bytes.left < 2 ? 0 : (uint32_t)bytes.at[!big_endian] << 8 | bytes.at[big_endian];
}

static FileBytes decode_utf16(Bytes bytes, bool big_endian, Arena *arena)
{
    TextBuffer text = {0};
    while (bytes.left >= 2) {
        uint32_t character = unit_at(bytes, big_endian);
        advance(&bytes, 2);
        uint32_t high = character - HIGH_SURROGATE;
        uint32_t low = unit_at(bytes, big_endian) - LOW_SURROGATE;
        if ((high | low) >> SURROGATE_BITS == 0) {
            character = FIRST_ASTRAL + (high << SURROGATE_BITS | low);
            advance(&bytes, 2);
        }
        append_character(&text, character);
    }
    if (bytes.left)
        text_append(&text, UNDECODABLE);
    return finish(&text, arena);
}

/* Seven bits to a byte, the lowest first. */
static bool take_length(Bytes *bytes, size_t *length)
{
    *length = 0;
    for (int i = 0; i < MAX_LENGTH_BYTES && bytes->left; i++) {
        uint8_t byte = *bytes->at;
        advance(bytes, 1);
        *length |= (size_t)(byte & 0x7F) << 7 * i;
        if (byte < 0x80)
            return true;
    }
    return false;
}

static bool take_string(Bytes *bytes, const char *what, Arena *arena, FileBytes *text, Error *error)
{
    size_t length = 0;
    if (!take_length(bytes, &length))
        return error_set(error, "the length of %s is missing or damaged", what);
    if (length > bytes->left)
        return error_set(error, "cut short: %s should have %zu bytes, but only %zu follow", what,
                         length, bytes->left);
    *text = keep(bytes->at, length, arena);
    advance(bytes, length);
    return true;
}

static bool check_padding(Bytes bytes, Error *error)
{
    return is_padding(bytes) ||
           error_set(error, "damaged: more than zeroes follows the stated length of the save");
}

static bool unpack_xbox(Bytes bytes, Arena *arena, BugFablesFile *file, Error *error)
{
    *file = (BugFablesFile){.form = "Xbox", .slot_count = BUGFABLES_MAX_SLOTS};
    FileBytes settings;
    if (!take_string(&bytes, "the Xbox settings", arena, &settings, error))
        return false;
    for (int slot = 0; slot < BUGFABLES_MAX_SLOTS; slot++)
        if (!take_string(&bytes, arena_format(arena, "Xbox slot %d", slot), arena,
                         &file->slots[slot], error))
            return false;
    return check_padding(bytes, error);
}

/* A length of several bytes and then ASCII, which none of the other forms can begin with. */
static bool looks_like_switch(Bytes bytes)
{
    size_t length = 0;
    return is_padding(bytes) || (take_length(&bytes, &length) && length >= 0x80 && bytes.at[-1] &&
                                 bytes.left && *bytes.at && *bytes.at < 0x80);
}

static void unpack_text(Bytes bytes, Arena *arena, BugFablesFile *file)
{
    *file = (BugFablesFile){.form = "plain text", .slot_count = 1};
    if (skip(&bytes, "\xFF\xFE", 2) || (bytes.left >= 2 && !bytes.at[1])) {
        file->slots[0] = decode_utf16(bytes, false, arena);
    } else if (skip(&bytes, "\xFE\xFF", 2) || (bytes.left >= 2 && !bytes.at[0])) {
        file->slots[0] = decode_utf16(bytes, true, arena);
    } else {
        skip(&bytes, "\xEF\xBB\xBF", 3);
        bool scrambled = bytes.left && (*bytes.at == 0xC8 || *bytes.at == 0xC9); /* as ASCII is */
        if (scrambled)
            file->form = "PC";
        file->slots[0] = scrambled ? decode_pc(bytes, arena) : keep(bytes.at, bytes.left, arena);
    }
}

bool bugfables_unpack(FileBytes whole, Arena *arena, BugFablesFile *file, Error *error)
{
    Bytes bytes = {(const uint8_t *)whole.bytes, whole.size};
    if (!bytes.left)
        return error_set(error, "the file is empty");
    if (skip(&bytes, XBOX_MARK, sizeof XBOX_MARK))
        return unpack_xbox(bytes, arena, file, error);
    if (looks_like_switch(bytes)) {
        *file = (BugFablesFile){.form = "Switch", .slot_count = 1};
        return take_string(&bytes, "the Switch save", arena, &file->slots[0], error) &&
               check_padding(bytes, error);
    }
    unpack_text(bytes, arena, file);
    return true;
}
