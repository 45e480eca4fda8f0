/* Binary JMP: a header, a record for each field, and rows of one size. */
#include <string.h>

#include "server/content/tables/cells.h"

enum { HEADER_BYTES = 16, FIELD_BYTES = 12, WORD_BYTES = 4, WORD_BITS = 32 };

typedef enum FieldType {
    FIELD_INTEGER,
    FIELD_STRING,
    FIELD_FLOAT,
    FIELD_UNSIGNED, /* this and the rest are the later games' */
    FIELD_SHORT,
    FIELD_BYTE,
    FIELD_POOLED_STRING, /* an offset into the bytes after the rows */
    FIELD_TYPE_COUNT,
} FieldType;

/* A string has at least one byte, and runs up to the next field. */
static const uint8_t LEAST_WIDTHS[FIELD_TYPE_COUNT] = {4, 1, 4, 4, 2, 1, 4};

typedef struct Field {
    uint32_t hash, mask, offset, shift, type, width;
    bool repeated;
} Field;

typedef struct Jmp {
    Table *table;
    FileBytes file;
    bool little_endian;
    uint32_t rows, field_count, data_offset, row_size;
    Field fields[MAX_TABLE_COLUMNS];
    Arena scratch;
} Jmp;

static uint32_t unpack(const char *bytes, size_t size, bool little_endian)
{
    uint32_t value = 0;
    for (size_t i = 0; i < size; i++)
        value = value << 8 | (unsigned char)bytes[little_endian ? size - 1 - i : i];
    return value;
}

static uint32_t number_at(const Jmp *jmp, size_t offset, size_t size)
{
    return unpack(jmp->file.bytes + offset, size, jmp->little_endian);
}

/* The header's numbers are small in the right order. They vote, so that a damaged one is reported
 * as it was written. */
static bool is_little_endian(const char *header)
{
    int votes = 0;
    for (size_t at = 0; at < HEADER_BYTES; at += WORD_BYTES) {
        uint32_t little = unpack(header + at, WORD_BYTES, true);
        uint32_t big = unpack(header + at, WORD_BYTES, false);
        votes += (little < big) - (big < little);
    }
    return votes > 0;
}

static uint64_t rows_end(const Jmp *jmp)
{
    return jmp->data_offset + (uint64_t)jmp->rows * jmp->row_size;
}

static bool check_header(const Jmp *jmp)
{
    Origin origin = jmp->table->origin;
    size_t size = jmp->file.size;
    uintmax_t fields_end = HEADER_BYTES + (uintmax_t)jmp->field_count * FIELD_BYTES;
    if (jmp->field_count > MAX_TABLE_COLUMNS)
        report_error(origin,
                     "not a JMP table, or damaged: it claims %u fields, and the limit is %d",
                     jmp->field_count, MAX_TABLE_COLUMNS);
    else if (fields_end > size)
        report_error(origin, "truncated: %u field records need %ju bytes, but the file has %zu",
                     jmp->field_count, fields_end, size);
    else if (jmp->data_offset < fields_end)
        report_error(origin,
                     "the data offset %u is inside the header and %u field records, "
                     "which end at %ju",
                     jmp->data_offset, jmp->field_count, fields_end);
    else if (jmp->data_offset > size)
        report_error(origin, "the data offset %u is past the end of the file's %zu bytes",
                     jmp->data_offset, size);
    else if (rows_end(jmp) > size)
        report_error(origin,
                     "truncated, or the row count or size is wrong: %u rows of %u bytes "
                     "end at %ju, but the file has %zu bytes",
                     jmp->rows, jmp->row_size, (uintmax_t)rows_end(jmp), size);
    else if (jmp->rows > 0 && jmp->field_count == 0)
        report_error(origin, "it claims %u rows but no fields", jmp->rows);
    else
        return true;
    return false;
}

static bool read_header(Jmp *jmp)
{
    Origin origin = jmp->table->origin;
    const char *bytes = jmp->file.bytes;
    if (jmp->file.size < HEADER_BYTES) {
        report_error(origin, "truncated: a JMP header has %d bytes, but the file has %zu",
                     HEADER_BYTES, jmp->file.size);
        return false;
    }
    if (!memcmp(bytes, "Yaz0", 4) || !memcmp(bytes, "Yay0", 4) || !memcmp(bytes, "RARC", 4) ||
        !memcmp(bytes, "PK\3\4", 4)) {
        report_error(origin,
                     "this is an archive or a workbook; extract the table or save it as CSV");
        return false;
    }
    jmp->little_endian = is_little_endian(bytes);
    jmp->rows = number_at(jmp, 0, WORD_BYTES);
    jmp->field_count = number_at(jmp, 4, WORD_BYTES);
    jmp->data_offset = number_at(jmp, 8, WORD_BYTES);
    jmp->row_size = number_at(jmp, 12, WORD_BYTES);
    return check_header(jmp);
}

static Field field_at(const Jmp *jmp, size_t index)
{
    size_t at = HEADER_BYTES + index * FIELD_BYTES;
    return (Field){.hash = number_at(jmp, at, WORD_BYTES),
                   .mask = number_at(jmp, at + 4, WORD_BYTES),
                   .offset = number_at(jmp, at + 8, 2),
                   .shift = number_at(jmp, at + 10, 1),
                   .type = number_at(jmp, at + 11, 1)};
}

static uint32_t string_width(const Jmp *jmp, uint32_t offset)
{
    uint32_t end = jmp->row_size;
    for (size_t i = 0; i < jmp->field_count; i++) {
        uint32_t other = field_at(jmp, i).offset;
        if (other > offset && other < end)
            end = other;
    }
    return end - offset;
}

static bool check_field(const Jmp *jmp, Field field, Origin origin)
{
    bool masked = field.type != FIELD_STRING && field.type != FIELD_FLOAT;
    if (field.type >= FIELD_TYPE_COUNT)
        report_error(origin, "its type is %u, and only 0 to %d exist", field.type,
                     FIELD_TYPE_COUNT - 1);
    else if (jmp->rows > 0 && field.offset + LEAST_WIDTHS[field.type] > jmp->row_size)
        report_error(origin, "at offset %u it does not fit the row size of %u bytes", field.offset,
                     jmp->row_size);
    else if (masked && field.shift >= WORD_BITS)
        report_error(origin, "its shift is %u, but a word has %d bits", field.shift, WORD_BITS);
    else
        return true;
    return false;
}

static bool read_field(Jmp *jmp, size_t index)
{
    Field *field = &jmp->fields[index];
    *field = field_at(jmp, index);
    Column column = column_hashed(field->hash, &jmp->scratch);
    Origin origin = jmp->table->origin;
    origin.place = arena_format(&jmp->scratch, "field %zu (%s)", index, column.name);
    if (!check_field(jmp, *field, origin))
        return false;
    field->width =
        field->type == FIELD_STRING ? string_width(jmp, field->offset) : LEAST_WIDTHS[field->type];
    field->repeated = table_column_index(jmp->table, column) < jmp->table->column_count;
    if (field->repeated)
        report_warning(origin, "an earlier field has the same name, so this one is ignored");
    return field->repeated || table_add_column(jmp->table, column, origin);
}

static bool read_string(Jmp *jmp, Slot slot, size_t at, size_t width)
{
    FileBytes raw = {jmp->file.bytes + at, strnlen(jmp->file.bytes + at, width)};
    const char *text = arena_slice(&jmp->scratch, raw.bytes, raw.size);
    /* The little-endian games write UTF-8. Shift-JIS is almost never valid as that. */
    if (!text_is_utf8(raw.bytes, raw.size))
        text = encoding_convert(raw, "CP932", &jmp->scratch).bytes;
    if (!text)
        report_error(slot_origin(slot), "the text at byte %zu is not Shift-JIS", at);
    return text && slot_set_text(slot, text);
}

static bool read_pooled_string(Jmp *jmp, Slot slot, uint32_t offset)
{
    uint64_t at = rows_end(jmp) + offset;
    if (at < jmp->file.size && memchr(jmp->file.bytes + at, 0, jmp->file.size - at))
        return read_string(jmp, slot, at, jmp->file.size - at);
    report_error(slot_origin(slot), "truncated: the string at offset %u runs past the file's end",
                 offset);
    return false;
}

static bool read_cell(Jmp *jmp, Slot slot, const Field *field)
{
    size_t at = jmp->data_offset + slot.row * jmp->row_size + field->offset;
    if (field->type == FIELD_STRING)
        return read_string(jmp, slot, at, field->width);
    uint32_t bits = number_at(jmp, at, field->width);
    if (field->type == FIELD_POOLED_STRING)
        return read_pooled_string(jmp, slot, bits);
    if (field->type == FIELD_FLOAT) {
        float value = 0;
        memcpy(&value, &bits, sizeof value);
        slot_set_float(slot, value);
        return true;
    }
    int64_t value = (bits & field->mask) >> field->shift;
    int64_t sign = field->type == FIELD_UNSIGNED ? 0 : (int64_t)1 << (field->width * 8 - 1);
    slot_set_integer(slot, (value ^ sign) - sign);
    return true;
}

static bool read_row(Jmp *jmp, size_t row)
{
    Slot slot = {jmp->table, row, 0};
    jmp->table->row_places[row] = arena_format(jmp->table->arena, "row %zu", row);
    arena_reset(&jmp->scratch);
    for (size_t i = 0; i < jmp->field_count; i++) {
        if (jmp->fields[i].repeated)
            continue;
        if (!read_cell(jmp, slot, &jmp->fields[i]))
            return false;
        slot.column++;
    }
    return true;
}

void jmp_read(Table *table, FileBytes file)
{
    Jmp jmp = {.table = table, .file = file};
    bool ok = read_header(&jmp);
    for (size_t i = 0; ok && i < jmp.field_count; i++)
        ok = read_field(&jmp, i);
    ok = ok && table_make_rows(table, jmp.rows);
    for (size_t row = 0; ok && row < jmp.rows; row++)
        ok = read_row(&jmp, row);
    arena_free(&jmp.scratch);
}
