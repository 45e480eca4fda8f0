/* Custom properties, and the project's classes and enums that complete them. A value that is unset
 * is JSON's null until the end, so that it still hides an inherited one. */
#include <json.h>
#include <string.h>

#include "server/content/loose_table.h"
#include "server/content/tiled/files/reading.h"

enum { MAX_VALUE_DEPTH = 12, MAX_FLAGS = 32 };

typedef struct CustomType {
    Part part;
    bool is_class, flags, numbered;
    NameTable members; /* a class's <property> elements */
    Json *defaults;    /* NULL until they are needed */
    Json *names;       /* an enum's */
} CustomType;

static Json *read_value(Part part, const Element *declared);

static Json *own(TiledReader *reader, Json *value)
{
    json_object_array_add(reader->owned, value);
    return value;
}

static const char *type_key(const char *name, char key[static MAX_TILED_NAME + 1])
{
    size_t i = 0;
    for (; name && name[i] && i < MAX_TILED_NAME; i++)
        key[i] = (char)(name[i] >= 'A' && name[i] <= 'Z' ? name[i] - 'A' + 'a' : name[i]);
    key[i] = '\0';
    return key;
}

/* By its exact name, or else in any letter case. */
static CustomType *find_type(const TiledReader *reader, const char *name)
{
    char key[MAX_TILED_NAME + 1];
    if (!name || !*name || strnlen(name, sizeof key) == sizeof key)
        return NULL;
    CustomType *type = name_table_get(&reader->types, name);
    return type ? type : name_table_get(&reader->types, type_key(name, key));
}

/* A shared value costs nothing here, but whoever reads the map pays for each use of it. */
static size_t weigh(Json *value)
{
    size_t weight = 1 + (size_t)json_object_get_string_len(value) / BYTES_PER_VALUE;
    JSON_EACH (entry, value)
        weight += weigh(lh_entry_v(entry));
    if (json_object_is_type(value, json_type_array))
        for (size_t i = 0; i < json_object_array_length(value); i++)
            weight += weigh(json_object_array_get_idx(value, i));
    return weight;
}

/* Adds the members of `from` that `to` and `hidden` lack, in any spelling: "Once" is "once". */
static void inherit_except(Part part, Json *to, Json *from, Json *hidden)
{
    if (!json_first_entry(from) || !part_spend(part, 0))
        return;
    LooseTable taken = {0};
    JSON_EACH (entry, to)
        loose_table_put(&taken, lh_entry_k(entry), to);
    JSON_EACH (entry, hidden)
        loose_table_put(&taken, lh_entry_k(entry), to);
    JSON_EACH (entry, from) {
        if (!part_spend(part, 0) || !part_spend(part, weigh(lh_entry_v(entry))))
            break;
        if (!loose_table_get(&taken, lh_entry_k(entry)))
            json_object_object_add(to, lh_entry_k(entry), json_object_get(lh_entry_v(entry)));
    }
    loose_table_free(&taken);
}

static void inherit(Part part, Json *to, Json *from)
{
    inherit_except(part, to, from, NULL);
}

static void drop_unset(Json *object)
{
    for (struct lh_entry *entry = json_first_entry(object), *next = NULL; entry; entry = next) {
        next = lh_entry_next(entry);
        if (!lh_entry_v(entry))
            json_object_object_del(object, lh_entry_k(entry));
    }
}

/* `type` is the class whose members they are, or NULL. */
static Json *read_members(Part part, const CustomType *type)
{
    Json *members = json_object_new_object();
    EACH_CHILD (element, element_child(part.element, "properties"), "property") {
        if (!part_spend(part, 1))
            break;
        const char *name = element_get(element, "name");
        Part property = part_within(part, element, "property %s", part_quote(part, name));
        if (!name || strlen(name) > MAX_TILED_NAME) {
            report_error(part_origin(property), "a property needs a name of at most %d bytes",
                         MAX_TILED_NAME);
            continue;
        }
        const Element *declared =
            type && element->guessed ? name_table_get(&type->members, name) : NULL;
        json_object_object_add(members, name, read_value(property, declared ? declared : element));
    }
    return members;
}

static Json *class_defaults(CustomType *type)
{
    if (!type || !type->is_class)
        return NULL;
    if (!type->defaults) {
        TiledReader *reader = type->part.reader;
        /* Tiled cuts short a class that holds itself, and so does this. */
        type->defaults = reader->no_values;
        type->defaults = own(reader, read_members(type->part, NULL));
        drop_unset(type->defaults);
    }
    return type->defaults;
}

static Json *read_class(Part part, CustomType *type)
{
    Json *members = read_members(part, type);
    inherit(part, members, class_defaults(type));
    drop_unset(members);
    return members;
}

static Json *read_list(Part part)
{
    Json *list = json_object_new_array_ext(1);
    EACH_CHILD (item, part.element, "item") {
        if (!part_spend(part, 1))
            break;
        Json *value = read_value((Part){part.reader, item, part.label}, item);
        if (value)
            json_object_array_add(list, value);
    }
    return list;
}

static Json *read_number(Part part, const char *text)
{
    int64_t whole = 0;
    double number = 0;
    if (!*text || text_to_integer(text, INT64_MIN, INT64_MAX, &whole))
        return json_object_new_int64(whole);
    if (text_to_real(text, &number))
        return json_object_new_double_s(number, arena_format(&part.reader->arena, "%.15g", number));
    report_error(part_origin(part), "expected a number, but found %s", part_quote(part, text));
    return NULL;
}

static Json *read_named_flags(Part part, const char *text)
{
    Json *list = json_object_new_array_ext(1);
    while (*(text += strspn(text, ",")) && part_spend(part, 1)) {
        size_t length = strcspn(text, ",");
        json_object_array_add(list, json_object_new_string_len(text, (int)length));
        text += length;
    }
    return list;
}

static Json *read_enum(Part part, const CustomType *type, const char *text)
{
    int64_t number = 0;
    if (!type->numbered || !text_to_integer(text, INT32_MIN, UINT32_MAX, &number))
        return type->flags ? read_named_flags(part, text) : json_object_new_string(text);
    size_t count = json_object_array_length(type->names);
    if (!type->flags)
        return number >= 0 && (size_t)number < count
                   ? json_object_get(json_object_array_get_idx(type->names, (size_t)number))
                   : json_object_new_int64(number);
    Json *list = json_object_new_array_ext(1);
    for (size_t i = 0; i < count && i < MAX_FLAGS; i++)
        if ((uint64_t)number >> i & 1)
            json_object_array_add(list, json_object_get(json_object_array_get_idx(type->names, i)));
    return list;
}

static Json *read_reference(Part part)
{
    int32_t id = part_int(part, "value", 0, INT32_MAX, 0);
    Json *reference = id ? json_object_new_object() : NULL;
    if (reference)
        json_object_object_add(reference, "$object", json_object_new_int(id));
    return reference;
}

static Json *read_file(Part part, const char *text)
{
    const char *path = *text ? path_required(part, text) : NULL;
    return path ? json_object_new_string(path) : NULL;
}

static Json *read_scalar(Part part, const char *kind, const char *text)
{
    if (text_equal(kind, "int") || text_equal(kind, "float"))
        return read_number(part, text);
    if (text_equal(kind, "bool"))
        return json_object_new_boolean(part_bool(part, "value", false));
    if (text_equal(kind, "object"))
        return read_reference(part);
    if (text_equal(kind, "file"))
        return read_file(part, text);
    if (text_equal(kind, "color")) {
        const char *colour = part_colour_text(part, "value");
        return colour ? json_object_new_string(colour) : NULL;
    }
    if (kind && !text_equal(kind, "string"))
        report_warning(part_origin(part), "the type %s is unknown, so this is read as text",
                       part_quote(part, kind));
    return json_object_new_string(text);
}

/* `declared` is the element that gives the value's type. */
static Json *read_value(Part part, const Element *declared)
{
    TiledReader *reader = part.reader;
    const char *kind = element_get(declared, "type");
    CustomType *type = find_type(reader, element_get(declared, "propertytype"));
    bool list = text_equal(kind, "list");
    if (!list && !text_equal(kind, "class")) {
        /* A text of several lines is the element's content. */
        const char *text = element_get(part.element, "value");
        text = text ? text : part.element->text;
        if (!type || type->is_class)
            return read_scalar(part, kind, text);
        Json *names = read_enum(part, type, text);
        part_spend(part, weigh(names));
        return names;
    }
    if (reader->open_values == MAX_VALUE_DEPTH) {
        report_error(part_origin(part), "classes and lists are nested more than %d deep",
                     MAX_VALUE_DEPTH);
        return NULL;
    }
    reader->open_values++;
    Json *value = list ? read_list(part) : read_class(part, type);
    reader->open_values--;
    return value;
}

void properties_add_defaults(Part part, TiledProperties *properties, Json *defaults)
{
    if (!json_first_entry(defaults) || !part_spend(part, 1))
        return;
    Json *values = own(part.reader, json_object_new_object());
    Json *used = own(part.reader, json_object_new_object());
    inherit_except(part, used, properties->defaults, properties->given);
    inherit_except(part, used, defaults, properties->given);
    inherit(part, values, properties->values);
    inherit(part, values, used);
    properties->values = values;
    properties->defaults = used;
}

TiledProperties properties_read(Part part, const char *class_name, Json *nearer, Json *farther)
{
    TiledReader *reader = part.reader;
    TiledProperties properties = {reader->no_values, reader->no_values, reader->no_values};
    if (!part_spend(part, 0))
        return properties;
    if (element_child(part.element, "properties") || json_first_entry(nearer) ||
        json_first_entry(farther)) {
        properties.values = properties.given = own(reader, read_members(part, NULL));
        inherit(part, properties.given, nearer);
        inherit(part, properties.given, farther);
    }
    JSON_EACH (entry, properties.given) {
        if (lh_entry_v(entry))
            continue;
        properties.values = own(reader, json_object_new_object());
        inherit(part, properties.values, properties.given);
        drop_unset(properties.values);
        break;
    }
    properties_add_defaults(part, &properties, class_defaults(find_type(reader, class_name)));
    return properties;
}

static void read_type(Part part, const char *name)
{
    TiledReader *reader = part.reader;
    CustomType *type = ARENA_NEW(&reader->arena, CustomType);
    *type = (CustomType){
        .part = part,
        .is_class = text_equal(element_get(part.element, "type"), "class"),
        .flags = part_bool(part, "valuesAsFlags", false),
        .numbered = text_equal(element_get(part.element, "storageType"), "int"),
        .names = own(reader, json_object_new_array()),
    };
    EACH_CHILD (value, part.element, "value")
        json_object_array_add(type->names, json_object_new_string(value->text));
    EACH_CHILD (member, element_child(part.element, "properties"), "property")
        if (element_get(member, "name"))
            name_table_put(&type->members, element_get(member, "name"), (void *)member);
    ARRAY_PUSH(reader->all_types, type);
    name_table_put(&reader->types, name, type);
    char *key = arena_alloc(&reader->arena, MAX_TILED_NAME + 1, 1);
    if (!name_table_get(&reader->types, type_key(name, key)))
        name_table_put(&reader->types, key, type);
}

void project_read(TiledReader *reader, const char *relative)
{
    const char *path = folder_path(&reader->listings, reader->folder, relative);
    if (!document_open(&reader->project, reader, path, relative, "project"))
        return;
    Part project = {reader, reader->project.root, ""};
    EACH_CHILD (element, project.element, "propertytype") {
        const char *name = element_get(element, "name");
        if (name)
            read_type(part_within(project, element, "type %s", part_quote(project, name)), name);
    }
}

void project_free(TiledReader *reader)
{
    ARRAY_EACH (CustomType *, type, reader->all_types)
        name_table_free(&(*type)->members);
    ARRAY_FREE(reader->all_types);
    name_table_free(&reader->types);
    arena_free(&reader->project.arena);
}
