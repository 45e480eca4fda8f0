#include "server/host/admin/answer.h"

#include <inttypes.h>
#include <string.h>

#include "base/vec.h"

static const char *const SEVERITY_NAMES[] = {"warning", "error", NULL};

static const Shape FAULT_SHAPE = {
    .size = sizeof(Diagnostic),
    .fields = FIELDS(FIELD(Diagnostic, severity, "severity", FIELD_ENUM, .names = SEVERITY_NAMES),
                     FIELD(Diagnostic, file, "file", FIELD_TEXT),
                     FIELD(Diagnostic, place, "place", FIELD_TEXT),
                     FIELD(Diagnostic, cause, "cause", FIELD_TEXT))};

static const void *row_at(const Shape *shape, AnyList rows, size_t index)
{
    return (const char *)rows.items + index * shape->size;
}

static void append_json_list(TextBuffer *out, const char *name, const Shape *shape, AnyList rows)
{
    text_append_format(out, "\"%s\": [", name);
    for (size_t i = 0; i < rows.count; i++) {
        text_append(out, i ? ", " : "");
        shape_append_json(out, shape, row_at(shape, rows, i));
    }
    text_append(out, "]");
}

void answer_outcome(TextBuffer *out, bool json, bool succeeded, const char *message,
                    const Diagnostics *faults)
{
    if (json) {
        text_append(out,
                    succeeded ? "{\"ok\": true, \"message\": " : "{\"ok\": false, \"error\": ");
        text_append_json(out, message);
        if (faults) {
            text_append(out, ", ");
            append_json_list(out, "faults", &FAULT_SHAPE,
                             (AnyList){faults->list.items, faults->list.count});
        }
        text_append(out, "}\n");
        return;
    }
    if (faults)
        diagnostics_append(out, faults);
    text_append(out, succeeded ? "" : "error: ");
    text_append_printable(out, message);
    text_append(out, "\n");
}

static void append_value(TextBuffer *out, const Field *field, const void *record)
{
    const void *value = (const char *)record + field->offset;
    if (field->type == FIELD_TEXT) {
        const char *text = *(const char *const *)value;
        text_append_printable(out, text ? text : "-");
    } else if (field->type == FIELD_BOOL) {
        text_append(out, *(const bool *)value ? "yes" : "no");
    } else if (field->type == FIELD_VEC) {
        const Vec3 *at = value;
        text_append_format(out, "%.2f %.2f %.2f", (double)at->x / UNIT, (double)at->y / UNIT,
                           (double)at->z / UNIT);
    } else if (field->type == FIELD_LONG) {
        text_append_format(out, "%" PRId64, *(const int64_t *)value);
    } else {
        text_append_format(out, "%d", *(const int32_t *)value);
    }
}

void answer_record(TextBuffer *out, bool json, const Shape *shape, const void *record)
{
    if (json) {
        shape_append_json(out, shape, record);
        text_append(out, "\n");
        return;
    }
    int width = 0;
    for (const Field *field = shape->fields; field->name; field++)
        width = (int)strlen(field->name) > width ? (int)strlen(field->name) : width;
    for (const Field *field = shape->fields; field->name; field++) {
        text_append_format(out, "%-*s  ", width, field->name);
        append_value(out, field, record);
        text_append(out, "\n");
    }
}

/* Appends a row's value, or the heading if `row` is NULL. Returns how many characters that was. */
static size_t append_cell(TextBuffer *out, const Field *field, const void *row)
{
    size_t start = out->count;
    if (row)
        append_value(out, field, row);
    else
        text_append(out, field->name);
    size_t characters = 0;
    for (size_t i = start; i < out->count; i++)
        characters += (out->items[i] & 0xC0) != 0x80;
    return characters;
}

static size_t column_width(const Field *field, const Shape *shape, AnyList rows)
{
    TextBuffer cell = {0};
    size_t widest = strlen(field->name);
    for (size_t i = 0; i < rows.count; i++, cell.count = 0) {
        size_t width = append_cell(&cell, field, row_at(shape, rows, i));
        widest = width > widest ? width : widest;
    }
    ARRAY_FREE(cell);
    return widest;
}

static void append_line(TextBuffer *out, const Shape *shape, const size_t *widths, const void *row)
{
    for (const Field *field = shape->fields; field->name; field++) {
        size_t width = append_cell(out, field, row);
        if (field[1].name)
            text_append_format(out, "%*s", (int)(*widths++ - width) + 2, "");
    }
    text_append(out, "\n");
}

static void append_columns(TextBuffer *out, const Shape *shape, AnyList rows)
{
    ARRAY(size_t) widths = {0};
    for (const Field *field = shape->fields; field->name; field++)
        ARRAY_PUSH(widths, column_width(field, shape, rows));
    append_line(out, shape, widths.items, NULL);
    for (size_t i = 0; i < rows.count; i++)
        append_line(out, shape, widths.items, row_at(shape, rows, i));
    ARRAY_FREE(widths);
}

void answer_table(TextBuffer *out, bool json, Listing listing)
{
    if (json) {
        text_append(out, "{");
        append_json_list(out, listing.name, listing.shape, listing.rows);
        if (listing.scope) {
            text_append(out, ", \"scope\": ");
            text_append_json(out, listing.scope);
        }
        text_append(out, "}\n");
        return;
    }
    if (listing.rows.count == 0)
        text_append_format(out, "no %s\n", listing.name);
    else
        append_columns(out, listing.shape, listing.rows);
    if (listing.scope) {
        text_append(out, "(");
        text_append_printable(out, listing.scope);
        text_append(out, ")\n");
    }
}
