#include <string.h>

#include "server/export/parse.h"
#include "server/export/pieces.h"

typedef struct Reader {
    Origin origin;
    Imported *imported;
    TextBuffer heading; /* the export with its lists left empty */
    Parser parser;
    Diagnostics entry_faults; /* told once the format and version, which may come last, are known */
    const Field *list;        /* being read; NULL under an unknown key */
    size_t index;
    ARRAY(char) entries; /* of that list, unless it is the ledger */
    Arena scratch;
} Reader;

static const Field *find_list(const char *key)
{
    for (const Field *field = WHOLE_SESSION_SHAPE.fields; field->name; field++)
        if (field->list && text_equal_loosely(field->name, key))
            return field;
    return text_equal_loosely(LEDGER_FIELD.name, key) ? &LEDGER_FIELD : NULL;
}

static void end_list(Reader *reader)
{
    Imported *imported = reader->imported;
    if (reader->list && reader->list != &LEDGER_FIELD) {
        void *items = arena_copy(&imported->arena, reader->entries.items, reader->entries.count, 1);
        field_set_list(reader->list, &imported->session,
                       (AnyList){items, reader->entries.count / reader->list->shape->size});
    }
    reader->list = NULL;
    reader->index = reader->entries.count = 0;
}

static bool fail(const Reader *reader, const char *cause)
{
    report_error(reader->origin, "%s", cause);
    return false;
}

static bool take_ledger_row(Reader *reader, TextBuffer *text)
{
    LedgerRow row = {0};
    arena_reset(&reader->scratch);
    if (!parse_entry(&reader->parser, &LEDGER_FIELD, reader->index++, text, &reader->scratch, &row))
        return true;
    reader->imported->ledger_rows++;
    Error error;
    return ledger_append(reader->imported->session.ledger, &row, &error) ||
           fail(reader, error.message);
}

static bool take_entry(Reader *reader, TextBuffer *text)
{
    if (!reader->list)
        return true;
    if (reader->list == &LEDGER_FIELD)
        return take_ledger_row(reader, text);
    size_t size = reader->list->shape->size;
    ARRAY_RESERVE(reader->entries, reader->entries.count + size);
    void *entry = memset(reader->entries.items + reader->entries.count, 0, size);
    if (parse_entry(&reader->parser, reader->list, reader->index++, text, &reader->imported->arena,
                    entry))
        reader->entries.count += size;
    if (reader->parser.state_bytes <= MAX_EXPORT_STATE_BYTES)
        return true;
    report_error(reader->origin, "it is over an export's %d MiB, without its ledger",
                 MAX_EXPORT_STATE_BYTES >> 20);
    return false;
}

static bool add_to_heading(Reader *reader, const char *key, const char *value)
{
    text_append_json(&reader->heading, key);
    text_append_format(&reader->heading, ": %s\n,", value);
    return reader->heading.count <= MAX_EXPORT_ENTRY_BYTES ||
           fail(reader, "too much of it is outside its lists for an export");
}

static bool take_piece(void *context, Piece piece)
{
    Reader *reader = context;
    if (piece.type == PIECE_ENTRY)
        return take_entry(reader, piece.text);
    end_list(reader);
    const Field *list = find_list(piece.key);
    /* Some tools write a list of one as that one. */
    bool lone = piece.type == PIECE_VALUE && list && *text_of(piece.text) == '{';
    if (piece.type == PIECE_VALUE && !lone)
        return add_to_heading(reader, piece.key, text_of(piece.text));
    reader->list = list;
    return add_to_heading(reader, piece.key, "[]") && (!lone || take_entry(reader, piece.text));
}

static void tell_entry_faults(const Reader *reader)
{
    Origin origin = reader->origin;
    const Diagnostics *faults = &reader->entry_faults;
    size_t errors = origin.diagnostics->errors + faults->errors;
    ARRAY_EACH (const Diagnostic, fault, faults->list) {
        origin.place = fault->place;
        (fault->severity == SEVERITY_ERROR ? report_error : report_warning)(origin, "%s",
                                                                            fault->cause);
    }
    origin.diagnostics->errors = errors; /* with those that were counted but not kept */
}

static void finish(Reader *reader)
{
    Imported *imported = reader->imported;
    end_list(reader);
    text_append(&reader->heading, "}");
    reader->parser.origin = reader->origin;
    WholeSession lists = imported->session;
    if (!parse_has_memory(reader->heading.count))
        fail(reader, "out of memory");
    else if (parse_heading(&reader->parser, &reader->heading, &imported->arena, &imported->session))
        tell_entry_faults(reader);
    for (const Field *field = WHOLE_SESSION_SHAPE.fields; field->name; field++)
        if (field->list)
            field_set_list(field, &imported->session, field_elements(field, &lists));
}

bool export_read(FILE *stream, Origin origin, Imported *imported)
{
    *imported = (Imported){0};
    const Diagnostics *diagnostics = origin.diagnostics;
    size_t errors = diagnostics->errors;
    size_t warnings = diagnostics->warnings;
    Reader reader = {.origin = origin, .imported = imported};
    reader.parser.origin = (Origin){&reader.entry_faults, origin.file, ""};
    text_append(&reader.heading, "{");
    Error error;
    if (!ledger_open_temporary(&imported->session.ledger, &error))
        fail(&reader, error.message);
    else if (pieces_walk(stream, origin, take_piece, &reader))
        finish(&reader);
    ARRAY_FREE(reader.heading);
    ARRAY_FREE(reader.entries);
    export_checker_free(&reader.parser.checker);
    diagnostics_free(&reader.entry_faults);
    arena_free(&reader.scratch);
    /* A misspelt "password_hash" must not leave a session open. */
    if (diagnostics->errors == errors && diagnostics->warnings > warnings)
        report_error(origin, "what the warnings name would be lost; correct or remove it");
    return diagnostics->errors == errors;
}

void imported_free(Imported *imported)
{
    if (imported->session.ledger.database)
        ledger_close_temporary(imported->session.ledger);
    arena_free(&imported->arena);
}

static bool look_for_format(void *context, Piece piece)
{
    bool *found = context;
    *found = piece.type == PIECE_VALUE && text_equal_loosely(piece.key, "format") &&
             strstr(text_of(piece.text), "\"" EXPORT_FORMAT "\"");
    return !*found;
}

bool export_recognise(FILE *stream)
{
    Diagnostics ignored = {0};
    bool found = false;
    pieces_walk(stream, (Origin){&ignored, "", ""}, look_for_format, &found);
    diagnostics_free(&ignored);
    return found;
}
