/* libcsv is fed a line at a time, which gives records their line and lets comments hold quotes. */
#include <csv.h>
#include <ctype.h>
#include <string.h>

#include "server/content/tables/cells.h"

/* Above the table's own limits, because spreadsheets pad their rows with empty cells. */
enum { MAX_RECORD_CELLS = 16384, MAX_KEPT_CELLS = 2 * MAX_TABLE_CELLS };

typedef struct Splitter {
    Records records;
    ARRAY(const char *) cells;
    size_t kept_cells;
    bool in_record;
    Arena *arena;
} Splitter;

static const char NO_BREAK_SPACE[] = "\u00A0";

static const char *tidy(const char *start, size_t size, Arena *arena)
{
    const char *end = start + size;
    while (start < end) {
        if (isspace((unsigned char)*start))
            start++;
        else if (isspace((unsigned char)end[-1]))
            end--;
        else if (end - start >= 2 && !memcmp(start, NO_BREAK_SPACE, 2))
            start += 2;
        else if (end - start >= 2 && !memcmp(end - 2, NO_BREAK_SPACE, 2))
            end -= 2;
        else
            break;
    }
    /* ="007" is how a spreadsheet is kept from dropping the zeroes. */
    if (end - start >= 3 && !memcmp(start, "=\"", 2) && end[-1] == '"')
        return arena_slice(arena, start + 2, (size_t)(end - start) - 3);
    return start == end ? "" : arena_slice(arena, start, (size_t)(end - start));
}

/* A Markdown fence comes along when a table is copied from a page. */
static bool is_comment(const char *text)
{
    return *text == '#' || strncmp(text, "//", 2) == 0 || strncmp(text, "```", 3) == 0;
}

/* A lone # before other cells heads a column of row numbers. */
static bool is_comment_line(const char *line, char separator)
{
    line += strspn(line, " ");
    return is_comment(line) && !(line[1] == separator && line[2] != separator);
}

static void on_cell(void *bytes, size_t size, void *context)
{
    Splitter *splitter = context;
    if (splitter->cells.count < MAX_RECORD_CELLS)
        ARRAY_PUSH(splitter->cells, size ? tidy(bytes, size, splitter->arena) : "");
    else
        splitter->records.fault = "this row has more columns than a table can";
}

static void on_record(int terminator, void *context)
{
    (void)terminator;
    Splitter *splitter = context;
    const char **cells = splitter->cells.items;
    Record record = {NULL, splitter->cells.count, splitter->cells.count, splitter->records.line};
    while (record.filled > 0 && !*cells[record.filled - 1])
        record.filled--;
    splitter->cells.count = 0;
    splitter->in_record = false;
    if (record.filled == 0 || (record.filled == 1 && is_comment(cells[0])))
        return;
    splitter->kept_cells += record.filled;
    if (splitter->kept_cells > MAX_KEPT_CELLS)
        splitter->records.fault = "the file has more cells than a table can";
    record.cells = arena_copy(splitter->arena, cells, record.filled, sizeof *cells);
    ARRAY_PUSH(splitter->records.list, record);
}

/* libcsv's own test counts the tab, which may be the separator. */
static int is_space(unsigned char byte)
{
    return byte == ' ';
}

static void feed(Splitter *splitter, struct csv_parser *parser, const char *line, size_t length)
{
    splitter->in_record = true;
    if (csv_parse(parser, line, length, on_cell, on_record, splitter) != length ||
        csv_parse(parser, "\n", 1, on_cell, on_record, splitter) != 1)
        splitter->records.fault = csv_strerror(csv_error(parser));
}

Records records_split(const char *text, char separator, size_t limit, Arena *arena)
{
    Splitter splitter = {.arena = arena};
    Records *records = &splitter.records;
    struct csv_parser parser;
    csv_init(&parser, CSV_REPALL_NL);
    csv_set_delim(&parser, (unsigned char)separator);
    csv_set_space_func(&parser, is_space);
    csv_set_blk_size(&parser, 1 << 16);
    for (size_t line = 1; *text && !records->fault && records->list.count < limit; line++) {
        size_t length = strcspn(text, "\r\n");
        if (!splitter.in_record)
            records->line = line;
        if (splitter.in_record || !is_comment_line(text, separator))
            feed(&splitter, &parser, text, length);
        text += length;
        text += strncmp(text, "\r\n", 2) == 0 ? 2 : *text != '\0';
    }
    if (splitter.in_record && !records->fault)
        records->fault = "a quote opened in this row is never closed";
    csv_free(&parser);
    ARRAY_FREE(splitter.cells);
    return *records;
}
