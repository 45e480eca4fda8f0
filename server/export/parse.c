#include "server/export/parse.h"

#include <sys/mman.h>

#include "server/content/json/value.h"

/* Far above any frame, time or total, and exact as a double. */
static const double MAX_LONG = 1e13;
enum { MAX_SAVED_TEXT_BYTES = 1 << 16 };

const Field LEDGER_FIELD = {EXPORT_LEDGER_KEY, FIELD_STRUCT, .shape = &LEDGER_ROW_SHAPE,
                            .list = true};

static void read_struct(Parser *parser, Node node, const Shape *shape, void *value);

static int64_t read_long(Node node)
{
    double number = node_real(node, -MAX_LONG, MAX_LONG, 0);
    if (number != (double)(int64_t)number)
        node_expected(node, "a whole number");
    return (int64_t)number;
}

static Vec3 read_vector(Node node)
{
    int32_t parts[3] = {0};
    if (node_is_list(node) && node_count(node, SIZE_MAX) == COUNT_OF(parts))
        for (size_t i = 0; i < COUNT_OF(parts); i++) {
            Node part = node_at(node, i);
            if (!node_given(part))
                report_error(node_origin(part), "cannot be null");
            parts[i] = node_int(part, -MAX_COORDINATE, MAX_COORDINATE, 0);
        }
    else if (node_given(node))
        node_expected(node, "[x, y, z] in %dths of a unit", UNIT);
    return (Vec3){parts[0], parts[1], parts[2]};
}

static void read_element(Parser *parser, Node node, const Field *field, void *element)
{
    switch (field->type) {
    case FIELD_BOOL:
        *(bool *)element = node_bool(node, false);
        break;
    case FIELD_INT:
        *(int32_t *)element = node_int(node, INT32_MIN, INT32_MAX, 0);
        break;
    case FIELD_LONG:
        *(int64_t *)element = read_long(node);
        break;
    case FIELD_TEXT:
        *(const char **)element = node_text(node, MAX_SAVED_TEXT_BYTES, NULL);
        break;
    case FIELD_VEC:
        *(Vec3 *)element = read_vector(node);
        break;
    case FIELD_ENUM:
        *(int *)element = node_choice(node, field->names, 0);
        break;
    case FIELD_STRUCT:
        read_struct(parser, node, field->shape, element);
        break;
    }
}

static void read_field(Parser *parser, Node object, const Field *field, void *value)
{
    bool may_be_absent = field->optional || field->type == FIELD_TEXT;
    Node node = (may_be_absent ? node_get : node_require)(object, field->name);
    if (!field->list) {
        read_element(parser, node, field, (char *)value + field->offset);
        return;
    }
    size_t count = node_count(node, SIZE_MAX);
    size_t size = field_element_size(field);
    char *items = arena_alloc(node.file->keep, count, size);
    for (size_t i = 0; i < count; i++) {
        Node item = node_at(node, i);
        if (!node_given(item))
            report_error(node_origin(item), "cannot be null");
        read_element(parser, item, field, items + i * size);
    }
    field_set_list(field, value, (AnyList){items, count});
}

static bool read_tag(Node object, const Shape *shape, int *tag)
{
    Node node = node_require(object, "type");
    const char *name = node_name(node, NULL);
    for (size_t i = 1; name && i < shape->case_count; i++)
        if (text_equal_loosely(shape->cases[i].name, name))
            *tag = (int)i;
    if (name && !*tag)
        node_expected(node, "a type of record that this Springberry knows");
    return *tag != 0;
}

/* A field that could not be read holds a stand-in, which is not worth checking. */
static void read_struct(Parser *parser, Node node, const Shape *shape, void *value)
{
    if (!node_object(node) || (shape->cases && !read_tag(node, shape, value)))
        return;
    size_t errors = node.file->origin.diagnostics->errors;
    FieldWalk walk = shape_walk(shape, value);
    for (const Field *field; (field = shape_next_field(&walk));)
        read_field(parser, node, field, value);
    if (node.file->origin.diagnostics->errors == errors)
        export_check(&parser->checker, node, shape, value);
    node_finish(node);
}

static bool read_format(Node root)
{
    if (!node_is_object(root) ||
        !text_equal(node_name(node_get(root, "format"), NULL), EXPORT_FORMAT)) {
        report_error(root.file->origin, "not a session from `springberry save export`: it lacks "
                                        "\"format\": \"" EXPORT_FORMAT "\"");
        return false;
    }
    Node node = node_require(root, "version");
    int version = node_int(node, 1, INT32_MAX, 0);
    if (version > EXPORT_VERSION)
        report_error(node_origin(node), "version %d is from a newer Springberry; this one reads %d",
                     version, EXPORT_VERSION);
    return version >= 1 && version <= EXPORT_VERSION;
}

/* One piece of JSON, whose faults are gathered apart so that they can be given its place. */
typedef struct Fragment {
    JsonFile file;
    bool parsed;
    Diagnostics faults;
} Fragment;

static bool fragment_open(Fragment *fragment, TextBuffer *text, Arena *arena)
{
    *fragment = (Fragment){0};
    text_of(text);
    Origin origin = {&fragment->faults, "", ""};
    Source source;
    fragment->parsed =
        source_decode(&source, (FileBytes){text->items, text->count}, origin, arena) &&
        json_file_parse(&fragment->file, &source, arena);
    return fragment->parsed;
}

/* True if it had no fault. The line of a fault in its syntax is not the file's, so it is left out.
 */
static bool fragment_close(Fragment *fragment, Origin origin, const char *place)
{
    Diagnostics *faults = &fragment->faults;
    ARRAY_EACH (const Diagnostic, fault, faults->list) {
        const char *within = fragment->parsed ? fault->place : "";
        origin.place =
            arena_format(&faults->arena, "%s%s%s", place, *place && *within ? "." : "", within);
        (fault->severity == SEVERITY_ERROR ? report_error : report_warning)(origin, "%s",
                                                                            fault->cause);
    }
    bool clean = faults->list.count == 0;
    if (fragment->parsed)
        json_file_close(&fragment->file);
    diagnostics_free(faults);
    return clean;
}

bool parse_entry(Parser *parser, const Field *list, size_t index, TextBuffer *text, Arena *arena,
                 void *value)
{
    parser->state_bytes += list == &LEDGER_FIELD ? 0 : text->count;
    Fragment entry;
    if (fragment_open(&entry, text, arena))
        read_struct(parser, json_file_root(&entry.file), list->shape, value);
    char place[64];
    snprintf(place, sizeof place, "%s[%zu]", list->name, index);
    return fragment_close(&entry, parser->origin, place);
}

bool parse_heading(Parser *parser, TextBuffer *text, Arena *arena, WholeSession *session)
{
    Fragment heading;
    bool known = fragment_open(&heading, text, arena) && read_format(json_file_root(&heading.file));
    if (known) {
        Node root = json_file_root(&heading.file);
        read_field(parser, root, &LEDGER_FIELD, &(AnyList){0});
        read_struct(parser, root, &WHOLE_SESSION_SHAPE, session);
    }
    fragment_close(&heading, parser->origin, "");
    return known;
}

bool parse_has_memory(size_t bytes)
{
    enum { VALUE_BYTES_PER_BYTE = 64, SPARE_BYTES = 1 << 20 };
    size_t size = bytes * VALUE_BYTES_PER_BYTE + SPARE_BYTES;
    void *room = mmap(NULL, size, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    return room != MAP_FAILED && munmap(room, size) == 0;
}
