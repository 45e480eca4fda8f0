/* CSV: finds the separator and the header, and reads the rows below it. */
#include <string.h>
#include <strings.h>

#include "server/content/tables/cells.h"

enum { MAX_TITLE_ROWS = 50 };

/* A header's cell: a name, or pyjmap's name:Type:default. */
typedef struct Heading {
    Column column;
    const char *fallback; /* what an empty cell means */
    bool typed;
    size_t position;
} Heading;

typedef struct Layout {
    char separator;
    size_t header; /* its index among the records */
    size_t score;  /* how many of its cells are certainly headings */
} Layout;

typedef struct Csv {
    Table *table;
    const Source *source;
    char separator;
    Record header;
    Heading headings[MAX_TABLE_COLUMNS]; /* one for each of the table's columns */
    Arena scratch;
} Csv;

static ColumnType pyjmap_type(const char *name)
{
    static const char *const INTEGERS[] = {"Int", "UnsignedInt", "Short", "Char", NULL};
    static const char *const TEXTS[] = {"String", "EmbeddedString", NULL};
    if (text_find_loosely(INTEGERS, name) >= 0)
        return COLUMN_INTEGER;
    if (text_find_loosely(TEXTS, name) >= 0)
        return COLUMN_TEXT;
    return text_equal_loosely(name, "Float") ? COLUMN_FLOAT : COLUMN_ANY;
}

static Heading parse_heading(const char *text, Arena *arena)
{
    size_t name_length = strcspn(text, ":");
    const char *rest = text + name_length + (text[name_length] == ':');
    size_t type_length = strcspn(rest, ":");
    ColumnType type = pyjmap_type(arena_slice(arena, rest, type_length));
    if (type == COLUMN_ANY)
        return (Heading){.column = column_named(text, arena), .fallback = ""};
    Heading heading = {.column = column_named(arena_slice(arena, text, name_length), arena),
                       .fallback = rest + type_length + (rest[type_length] == ':'),
                       .typed = true};
    heading.column.type = type;
    if (type == COLUMN_TEXT && text_equal(heading.fallback, "0")) /* pyjmap's word for no text */
        heading.fallback = "";
    return heading;
}

static size_t header_score(const Record *record, Arena *arena)
{
    size_t score = 0;
    for (size_t i = 0; i < record->filled && i < MAX_TABLE_COLUMNS; i++) {
        Heading heading = parse_heading(record->cells[i], arena);
        score += heading.typed || heading.column.recognised;
    }
    return score;
}

/* Excel's first line may say "sep=;". Like any title, it is then passed over. */
static const char *possible_separators(const char *text, Arena *arena)
{
    text += *text == '"';
    bool declared = strncasecmp(text, "sep=", 4) == 0 && !strchr("\r\n", text[4]);
    return declared ? arena_slice(arena, text + 4, 1) : ",;\t|";
}

/* The header is the early row that names the most columns, under the separator that shows it. */
static Layout find_layout(Csv *csv)
{
    const char *separator = possible_separators(csv->source->text, &csv->scratch);
    Layout best = {.separator = *separator};
    for (; *separator; separator++) {
        Arena trial = {0};
        Records records = records_split(csv->source->text, *separator, MAX_TITLE_ROWS + 1, &trial);
        for (size_t i = 0; i < records.list.count; i++) {
            size_t score = header_score(&records.list.items[i], &trial);
            if (score > best.score)
                best = (Layout){*separator, i, score};
        }
        ARRAY_FREE(records.list);
        arena_free(&trial);
    }
    return best;
}

static Origin line_origin(Csv *csv, size_t line)
{
    Origin origin = csv->table->origin;
    origin.place = arena_format(&csv->scratch, "line %zu", line);
    return origin;
}

static const char *cell_at(const Record *record, size_t position)
{
    return position < record->filled ? record->cells[position] : "";
}

static void warn_if_used(Csv *csv, size_t position, const Record *rows, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        if (*cell_at(&rows[i], position)) {
            report_warning(line_origin(csv, rows[i].line),
                           "column %zu has no name in the header, and is ignored", position + 1);
            return;
        }
    }
}

static bool read_header(Csv *csv, const Record *rows, size_t count)
{
    Origin origin = line_origin(csv, csv->header.line);
    for (size_t i = 0; i < csv->header.filled; i++) {
        if (!*csv->header.cells[i]) {
            warn_if_used(csv, i, rows, count);
            continue;
        }
        Heading heading = parse_heading(csv->header.cells[i], &csv->scratch);
        heading.position = i;
        if (!table_add_column(csv->table, heading.column, origin))
            return false;
        csv->headings[csv->table->column_count - 1] = heading;
    }
    return true;
}

static void note_decimal_marks(Csv *csv, const Record *rows, size_t count)
{
    for (size_t column = 0; column < csv->table->column_count; column++) {
        const Heading *heading = &csv->headings[column];
        for (size_t i = 0; heading->column.type == COLUMN_FLOAT && i < count; i++)
            number_note_mark(cell_at(&rows[i], heading->position), &csv->table->marks);
    }
}

/* Where spreadsheets separate with semicolons, they also write 1800 as 1.800. */
static void warn_of_unsettled_point(Csv *csv, const Record *rows, size_t count)
{
    if (csv->separator != ';' || csv->table->marks.point || csv->table->marks.comma)
        return;
    for (size_t i = 0; i < count; i++) {
        for (size_t column = 0; column < csv->table->column_count; column++) {
            const Heading *heading = &csv->headings[column];
            const char *text = cell_at(&rows[i], heading->position);
            if (heading->column.type == COLUMN_FLOAT && strchr(text, '.') &&
                number_is_unclear(text)) {
                report_warning(line_origin(csv, rows[i].line),
                               "%s and its like are read with decimals; remove the points if they "
                               "group thousands, or else add a 0 at the end",
                               text);
                return;
            }
        }
    }
}

static void check_width(Csv *csv, const Record *record, bool last)
{
    Origin origin = line_origin(csv, record->line);
    size_t width = csv->header.filled;
    bool cut = last && !strchr("\r\n", csv->source->text[csv->source->size - 1]);
    if (record->filled > width)
        report_error(origin,
                     "it has %zu cells, but the header has %zu; put quotes round a cell "
                     "that holds the separator",
                     record->filled, width);
    else if (record->count < width && cut)
        report_error(origin, "truncated: the file ends after %zu of this row's %zu cells",
                     record->count, width);
    else if (record->count < width)
        report_warning(origin, "it has %zu of %zu cells; the rest count as empty", record->count,
                       width);
}

static void read_row(Csv *csv, size_t row, const Record *record)
{
    Table *table = csv->table;
    table->row_places[row] = arena_format(table->arena, "line %zu", record->line);
    check_width(csv, record, row + 1 == table->row_count);
    if (record->filled > csv->header.filled)
        return;
    for (size_t column = 0; column < table->column_count; column++) {
        const Heading *heading = &csv->headings[column];
        const char *text = cell_at(record, heading->position);
        slot_parse((Slot){table, row, column}, *text ? text : heading->fallback);
    }
}

/* Files that were joined end to end have a header each. */
static size_t drop_repeated_headers(const Record *header, Record *rows, size_t count)
{
    size_t kept = 0;
    for (size_t i = 0; i < count; i++) {
        bool same = rows[i].filled == header->filled;
        for (size_t j = 0; same && j < header->filled; j++)
            same = text_equal(rows[i].cells[j], header->cells[j]);
        if (!same)
            rows[kept++] = rows[i];
    }
    return kept;
}

static bool is_totals(const Record *record)
{
    static const char *const LABELS[] = {"total", "total:", "totals", "grand total", "sum", NULL};
    size_t first = 0;
    while (!*record->cells[first])
        first++;
    return text_find_loosely(LABELS, record->cells[first]) >= 0;
}

static void read_rows(Csv *csv, Record *rows, size_t count)
{
    count = drop_repeated_headers(&csv->header, rows, count);
    if (count > 1 && is_totals(&rows[count - 1]))
        report_warning(line_origin(csv, rows[--count].line), "this row of totals is ignored");
    if (!read_header(csv, rows, count) || !table_make_rows(csv->table, count))
        return;
    note_decimal_marks(csv, rows, count);
    warn_of_unsettled_point(csv, rows, count);
    for (size_t i = 0; i < count; i++)
        read_row(csv, i, &rows[i]);
}

void csv_read(Table *table, const Source *source)
{
    Csv csv = {.table = table, .source = source};
    Layout layout = find_layout(&csv);
    size_t first = layout.header + 1;
    Records records =
        records_split(source->text, layout.separator, first + MAX_TABLE_ROWS + 1, &csv.scratch);
    if (records.fault) {
        report_error(line_origin(&csv, records.line), "%s", records.fault);
    } else if (records.list.count == 0) {
        report_error(table->origin, "the file is empty");
    } else if (layout.score == 0) {
        report_error(table->origin, "this is not JMP or JSON, and as CSV it has no header row "
                                    "that names a column, such as name or pos_x");
    } else if (records.list.count - first > MAX_TABLE_ROWS) {
        report_error(table->origin, "a table has at most %d rows", MAX_TABLE_ROWS);
    } else {
        csv.separator = layout.separator;
        csv.header = records.list.items[layout.header];
        read_rows(&csv, records.list.items + first, records.list.count - first);
    }
    ARRAY_FREE(records.list);
    arena_free(&csv.scratch);
}
