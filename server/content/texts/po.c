#include "server/content/texts/po.h"

#include <errno.h>
#include <gettext-po.h>
#include <pthread.h>
#include <setjmp.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

/* The library keeps its state in globals, and gives its handlers no context. */
static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static Origin current;
static jmp_buf escape;

/* po_file_free forgets each entry's context, and what a syntax error cut short. Nothing outside the
 * library may free those, so the leak checker, if there is one, is told to pass over them. */
/* NOLINTBEGIN(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp,readability-identifier-naming)
 */
__attribute__((weak)) void __lsan_disable(void);
__attribute__((weak)) void __lsan_enable(void);
/* NOLINTEND(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp,readability-identifier-naming)
 */

static void enter_library(Origin origin)
{
    pthread_mutex_lock(&lock);
    current = origin;
    if (__lsan_disable)
        __lsan_disable();
}

static void leave_library(void)
{
    if (__lsan_enable)
        __lsan_enable();
    current = (Origin){0};
    pthread_mutex_unlock(&lock);
}

static void complain(int severity, po_message_t message, const char *file, size_t line,
                     size_t column, int multiline, const char *cause)
{
    (void)message, (void)column, (void)multiline;
    /* Its warnings are about the header's charset, and the text is known to be UTF-8. */
    if (severity == PO_SEVERITY_WARNING)
        return;
    char place[32] = "";
    if (file && line != (size_t)-1)
        snprintf(place, sizeof place, "line %zu", line);
    report_error((Origin){current.diagnostics, current.file, place}, "%s", cause);
    if (severity == PO_SEVERITY_FATAL_ERROR)
        longjmp(escape, 1);
}

/* NOLINTNEXTLINE(readability-function-size): the library chose the parameters */
static void complain_of_two(int severity, po_message_t message, const char *file, size_t line,
                            size_t column, int multiline, const char *cause, po_message_t other,
                            const char *other_file, size_t other_line, size_t other_column,
                            int other_multiline, const char *other_cause)
{
    (void)other, (void)other_file, (void)other_column, (void)other_multiline, (void)other_cause;
    (void)other_line; /* it is 0 for a duplicate, the only such fault */
    complain(severity, message, file, line, column, multiline, cause);
}

static const struct po_xerror_handler HANDLER = {complain, complain_of_two};

/* Reads the file at `path`, or writes one that is given. NULL if the library gave up. */
static po_file_t transfer(po_file_t written, const char *path)
{
    po_file_t volatile file = NULL;
    if (setjmp(escape) == 0)
        file = written ? po_file_write(written, path, &HANDLER) : po_file_read(path, &HANDLER);
    return file;
}

static bool write_with_newlines(int file, const Source *source)
{
    char *text = memory_copy_text(source->text);
    for (char *at = text; (at = strchr(at, '\r')); at++)
        *at = at[1] == '\n' ? ' ' : '\n';
    bool written = write(file, text, source->size) == (ssize_t)source->size;
    free(text);
    return written;
}

/* The library reads only from a path, and knows no byte order mark or lone CR, so it gets a clean
 * copy. */
static po_file_t read_copy(const Source *source)
{
    int copy = memfd_create("po", MFD_CLOEXEC);
    po_file_t file = NULL;
    if (copy >= 0 && write_with_newlines(copy, source)) {
        char path[32];
        snprintf(path, sizeof path, "/proc/self/fd/%d", copy);
        enter_library(source->origin);
        file = transfer(NULL, path);
        leave_library();
    } else {
        report_error(source->origin, "cannot read this file: %s", strerror(errno));
    }
    if (copy >= 0)
        close(copy);
    return file;
}

static bool says_machine_made(const char *header)
{
    char *value = po_header_field(header, "X-Machine-Translated");
    bool yes = value && (text_equal_loosely(value, "yes") || text_equal_loosely(value, "true"));
    free(value);
    return yes;
}

static PoFile copy_entries(po_file_t file, Arena *arena)
{
    ARRAY(PoEntry) entries = {0};
    bool machine_made = false;
    po_message_iterator_t messages = po_message_iterator(file, NULL);
    for (po_message_t message; (message = po_next_message(messages));) {
        if (!*po_message_msgid(message))
            machine_made = says_machine_made(po_message_msgstr(message));
        if (po_message_is_obsolete(message) || !*po_message_msgid(message))
            continue;
        const char *translation = po_message_is_fuzzy(message) ? "" : po_message_msgstr(message);
        ARRAY_PUSH(entries, (PoEntry){arena_text(arena, po_message_msgctxt(message)),
                                      arena_text(arena, po_message_msgid(message)),
                                      arena_text(arena, translation)});
    }
    po_message_iterator_free(messages);
    PoFile read = {
        {arena_copy(arena, entries.items, entries.count, sizeof(PoEntry)), entries.count},
        machine_made};
    ARRAY_FREE(entries);
    return read;
}

PoFile po_parse(const Source *source, Arena *arena)
{
    size_t errors = source->origin.diagnostics->errors;
    po_file_t file = read_copy(source);
    if (!file)
        return (PoFile){0};
    bool sound = source->origin.diagnostics->errors == errors;
    PoFile read = sound ? copy_entries(file, arena) : (PoFile){0};
    po_file_free(file);
    return read;
}

static po_message_t message_of(const Text *text)
{
    po_message_t message = po_message_create();
    po_message_set_msgid(message, text->source);
    po_message_set_msgstr(message, "");
    if (text->uses & USE_PAGE)
        po_message_set_msgctxt(message, PAGE_CONTEXT);
    if (text->note)
        po_message_set_extracted_comments(message, text->note);
    if (text->file)
        po_message_add_filepos(message, text->file, (size_t)-1);
    return message;
}

bool po_write_template(const Texts *texts, const char *project, Origin file)
{
    TextBuffer fields = {0};
    text_append(&fields, "Project-Id-Version: ");
    text_append_printable(&fields, project);
    text_append(&fields, "\nLanguage: \nMIME-Version: 1.0\n"
                         "Content-Type: text/plain; charset=UTF-8\n"
                         "Content-Transfer-Encoding: 8bit\n");
    po_message_t header = message_of(&(Text){.source = ""});
    po_message_set_msgstr(header, text_of(&fields));
    ARRAY_FREE(fields);

    enter_library(file);
    po_file_t template = po_file_create();
    po_message_iterator_t end = po_message_iterator(template, NULL);
    po_message_insert(end, header);
    ARRAY_EACH (Text *const, text, texts->all)
        po_message_insert(end, message_of(*text));
    po_message_iterator_free(end);
    size_t errors = file.diagnostics->errors;
    transfer(template, file.file);
    po_file_free(template);
    leave_library();
    return file.diagnostics->errors == errors;
}
