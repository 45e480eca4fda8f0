#include <errno.h>
#include <inttypes.h>
#include <sodium.h>
#include <string.h>

#include "protocol/model/request.h"
#include "server/export/parse.h"

/* Vectors stay in subunits, which no rounding can touch. */
static void append_subunits(TextBuffer *out, int32_t subunits)
{
    text_append_format(out, "%" PRId32, subunits);
}

/* A session is walked twice: to read back each piece, and then to write it. */
typedef struct Writer {
    Parser *parser; /* on the first walk */
    FILE *stream;   /* on the second */
    const char *label;
    TextBuffer frame; /* around the entries; all of it on the first walk, else what is unwritten */
    TextBuffer entry;
    size_t index; /* of the next entry in its list */
    Arena scratch;
} Writer;

static bool cannot_write(const Writer *writer, Error *error)
{
    return error_set(error, "%s: %s", writer->label, strerror(errno));
}

static bool put(Writer *writer, TextBuffer *text, Error *error)
{
    bool ok = fwrite(text_of(text), 1, text->count, writer->stream) == text->count;
    text->count = 0;
    return ok || cannot_write(writer, error);
}

static bool check_entry(Writer *writer, const Field *list, size_t index, Error *error)
{
    Parser *parser = writer->parser;
    if (writer->entry.count > MAX_EXPORT_ENTRY_BYTES)
        return error_set(error, "%s[%zu] is over an entry's %d MiB", list->name, index,
                         MAX_EXPORT_ENTRY_BYTES >> 20);
    if ((index == 0 || writer->entry.count > BUFSIZ) && !parse_has_memory(writer->entry.count))
        return error_set(error, "out of memory");
    arena_reset(&writer->scratch);
    parse_entry(parser, list, index, &writer->entry, &writer->scratch,
                arena_alloc(&writer->scratch, 1, list->shape->size));
    return parser->state_bytes <= MAX_EXPORT_STATE_BYTES ||
           error_set(error, "the session is over an export's %d MiB, without its ledger",
                     MAX_EXPORT_STATE_BYTES >> 20);
}

static bool write_entry(Writer *writer, const Field *list, const void *value, Error *error)
{
    size_t index = writer->index++;
    writer->entry.count = 0;
    shape_append_json_with(&writer->entry, list->shape, value, append_subunits);
    if (writer->parser)
        return check_entry(writer, list, index, error);
    text_append(&writer->frame, index ? ",\n    " : "\n    ");
    return put(writer, &writer->frame, error) && put(writer, &writer->entry, error);
}

static bool write_ledger_row(void *writer, const LedgerRow *row, Error *error)
{
    return write_entry(writer, &LEDGER_FIELD, row, error);
}

static bool write_list(Writer *writer, const Field *list, const WholeSession *session, Error *error)
{
    text_append_format(&writer->frame, ",\n  \"%s\": [", list->name);
    writer->index = 0;
    bool ok = true;
    if (list == &LEDGER_FIELD) {
        ok = ledger_each(session->ledger, write_ledger_row, writer, error);
    } else {
        AnyList entries = field_elements(list, session);
        for (size_t i = 0; ok && i < entries.count; i++)
            ok = write_entry(writer, list, field_element(list, entries, i), error);
    }
    text_append(&writer->frame, writer->index ? "\n  ]" : "]");
    return ok;
}

static bool is_hash_of_key(const char *hex)
{
    char mark[2 * sizeof LOGIN_KEY_MARK];
    sodium_bin2hex(mark, sizeof mark, (const uint8_t *)LOGIN_KEY_MARK, strlen(LOGIN_KEY_MARK));
    return strncmp(hex, mark, strlen(mark)) == 0;
}

/* The oldest that can hold it, so that the first release takes what it can and refuses the rest. */
static int version_for(const WholeSession *session)
{
    ARRAY_EACH (const LoginRow, login, session->logins)
        if (login->typed_session || login->typed_player || is_hash_of_key(login->token_hash))
            return 2;
    ARRAY_EACH (const SaveRecord, record, session->records)
        if (record->type > RECORD_OBJECT)
            return 2;
    ARRAY_EACH (const BanRow, ban, session->bans)
        if (ban->until)
            return 2;
    return session->former_names.count + session->mutes.count > 0 ? 2 : 1;
}

static bool write_session(Writer *writer, const WholeSession *session, Error *error)
{
    writer->frame.count = 0;
    text_append_format(&writer->frame, "{\n  \"format\": \"" EXPORT_FORMAT "\",\n  \"version\": %d",
                       version_for(session));
    FieldWalk walk = shape_walk(&WHOLE_SESSION_SHAPE, session);
    bool ok = true;
    for (const Field *field; ok && (field = shape_next_field(&walk));) {
        if (field_is_absent(field, session))
            continue;
        if (field->list) {
            ok = write_list(writer, field, session, error);
        } else {
            text_append(&writer->frame, ",\n  ");
            field_append_json(&writer->frame, field, session, append_subunits);
        }
    }
    ok = ok && write_list(writer, &LEDGER_FIELD, session, error);
    text_append(&writer->frame, "\n}\n");
    return ok;
}

/* Nobody should learn that an export is useless only once the save is gone. */
static bool check_importable(Writer *writer, const WholeSession *session, Error *error)
{
    Diagnostics faults = {0};
    Parser parser = {.origin = {&faults, "", ""}};
    writer->parser = &parser;
    bool ok = write_session(writer, session, error);
    if (ok)
        parse_heading(&parser, &writer->frame, &writer->scratch, &(WholeSession){0});
    if (ok && faults.list.count > 0)
        ok = error_set(
            error, "nothing was exported, since it could not be imported: %s: %s (faults: %zu)",
            faults.list.items->place, faults.list.items->cause, faults.errors + faults.warnings);
    writer->parser = NULL;
    export_checker_free(&parser.checker);
    diagnostics_free(&faults);
    return ok;
}

bool export_write(FILE *stream, const char *label, const WholeSession *session, Error *error)
{
    Writer writer = {.stream = stream, .label = label};
    bool ok = check_importable(&writer, session, error) && write_session(&writer, session, error) &&
              put(&writer, &writer.frame, error) &&
              (fflush(stream) == 0 || cannot_write(&writer, error));
    ARRAY_FREE(writer.frame);
    ARRAY_FREE(writer.entry);
    arena_free(&writer.scratch);
    return ok;
}
