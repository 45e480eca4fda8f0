/* Tiled's JSON, put into the shape of its XML. */
#include <json.h>
#include <string.h>

#include "server/content/json/parse.h"
#include "server/content/tiled/files/element.h"
#include "server/content/tiled/read.h"

#define BLANKS " \t\r\n"

enum { OFFSET_DIGITS = 9, ADDED_ATTRIBUTES = 4 };

typedef struct Converter {
    Document *document;
    const Source *source;
    size_t elements;
} Converter;

/* Lists, and the element that each of their items becomes. A layer's is its type. */
static const struct {
    const char *key, *wrapper, *tag;
} LISTS[] = {
    {"tilesets", NULL, "tileset"},       {"tiles", NULL, "tile"},
    {"objects", NULL, "object"},         {"layers", NULL, NULL},
    {"animation", "animation", "frame"}, {"propertyTypes", NULL, "propertytype"},
    {"values", NULL, "value"},
};
static const char *const OBJECTS[] = {"tileset", "object", "objectgroup", "tileoffset", "text"};
static const char *const SHAPE_FLAGS[] = {"point", "ellipse", "capsule"};
static const char *const OUTLINES[] = {"polygon", "polyline"};

static Json *member(Json *object, const char *key)
{
    Json *value = NULL;
    json_object_object_get_ex(object, key, &value);
    return value;
}

static size_t length_of(Json *list)
{
    return json_object_is_type(list, json_type_array) ? json_object_array_length(list) : 0;
}

/* A million cells as JSON values would take a second and 100 MB. So each list of cells is replaced
 * by its offset in the source, to be read as CSV. Lines and columns stay where they were. */
static Source without_cells(const Source *source, Arena *arena)
{
    char *text = arena_slice(arena, source->text, source->size);
    for (char *at = text; (at = strstr(at, "\"data\""));) {
        at += strlen("\"data\"");
        at += strspn(at, BLANKS ":");
        size_t length = *at == '[' ? 1 + strspn(at + 1, BLANKS "0123456789,") : 0;
        if (length == 0 || at[length] != ']')
            continue;
        char *room = at;
        while (room + OFFSET_DIGITS < at + length &&
               (memchr(room, '\n', OFFSET_DIGITS) || memchr(room, '\r', OFFSET_DIGITS)))
            room++;
        if (room + OFFSET_DIGITS >= at + length)
            continue;
        for (size_t i = 0; i <= length; i++)
            if (at[i] != '\n' && at[i] != '\r')
                at[i] = ' ';
        memcpy(room, arena_format(arena, "%*td", OFFSET_DIGITS, at - text), OFFSET_DIGITS);
    }
    return (Source){source->origin, text, source->size};
}

static const char *cells_text(Converter *converter, Json *data)
{
    Arena *arena = &converter->document->arena;
    const char *list = json_object_get_string(data);
    if (json_object_is_type(data, json_type_int) && json_object_get_int64(data) > 0 &&
        json_object_get_uint64(data) < converter->source->size)
        list = converter->source->text + json_object_get_uint64(data);
    else if (!json_object_is_type(data, json_type_array))
        return arena_text(arena, list ? list : "");
    return *list == '[' ? arena_slice(arena, list + 1, strcspn(list + 1, "]")) : "";
}

static void set(Converter *converter, Element *element, const char *name, const char *value)
{
    Arena *arena = &converter->document->arena;
    if (value)
        element->attributes[element->attribute_count++] =
            (Attribute){arena_text(arena, name), arena_text(arena, value)};
}

/* An element whose attributes are the object's texts, numbers and booleans. */
static Element *add(Converter *converter, Element *parent, const char *tag, Json *object)
{
    size_t room = ADDED_ATTRIBUTES;
    JSON_EACH (entry, object)
        room++;
    converter->elements++;
    Element *element = element_add(converter->document, parent, tag, room);
    JSON_EACH (entry, object)
        if (!text_equal(lh_entry_k(entry), "data"))
            set(converter, element, lh_entry_k(entry), json_scalar(lh_entry_v(entry)));
    return element;
}

static bool has_room(const Converter *converter)
{
    return converter->elements <= MAX_TILED_ELEMENTS;
}

static const char *guess_type(Json *value)
{
    static const char *const TYPES[] = {
        [json_type_null] = "string",   [json_type_boolean] = "bool", [json_type_double] = "float",
        [json_type_int] = "float",     [json_type_object] = "class", [json_type_array] = "list",
        [json_type_string] = "string",
    };
    return TYPES[json_object_get_type(value)];
}

static void add_property_list(Converter *converter, Element *parent, const char *tag, Json *list);

/* What a class or a list holds. */
static void add_contents(Converter *converter, Element *property, Json *value)
{
    add_property_list(converter, property, "item", value);
    if (!json_object_is_type(value, json_type_object))
        return;
    Element *members = add(converter, property, "properties", NULL);
    JSON_EACH (entry, value) {
        if (!has_room(converter))
            return;
        Element *element = add(converter, members, "property", NULL);
        element->guessed = true;
        set(converter, element, "name", lh_entry_k(entry));
        set(converter, element, "type", guess_type(lh_entry_v(entry)));
        set(converter, element, "value", json_scalar(lh_entry_v(entry)));
        add_contents(converter, element, lh_entry_v(entry));
    }
}

static void add_property_list(Converter *converter, Element *parent, const char *tag, Json *list)
{
    for (size_t i = 0; i < length_of(list) && has_room(converter); i++) {
        Json *item = json_object_array_get_idx(list, i);
        bool bare = !json_object_is_type(item, json_type_object);
        Json *value = bare ? item : member(item, "value");
        Element *element = add(converter, parent, tag, item);
        set(converter, element, "propertytype", json_scalar(member(item, "propertyType")));
        set(converter, element, "type", guess_type(value));
        if (bare)
            set(converter, element, "value", json_scalar(value));
        add_contents(converter, element, value);
    }
}

static void add_properties(Converter *converter, Element *element, Json *properties)
{
    if (json_object_is_type(properties, json_type_array))
        add_property_list(converter, add(converter, element, "properties", NULL), "property",
                          properties);
    else /* by name, as before Tiled 1.2 */
        add_contents(converter, element, properties);
}

static void add_image(Converter *converter, Element *parent, Json *object)
{
    const char *source = json_scalar(member(object, "image"));
    if (!source)
        return;
    Element *image = add(converter, parent, "image", NULL);
    set(converter, image, "source", source);
    set(converter, image, "width", json_scalar(member(object, "imagewidth")));
    set(converter, image, "height", json_scalar(member(object, "imageheight")));
    set(converter, image, "trans", json_scalar(member(object, "transparentcolor")));
}

static void add_cells(Converter *converter, Element *layer, Json *object)
{
    Element *data = add(converter, layer, "data", NULL);
    set(converter, data, "encoding", element_get(layer, "encoding"));
    set(converter, data, "compression", element_get(layer, "compression"));
    data->text = cells_text(converter, member(object, "data"));
    Json *chunks = member(object, "chunks");
    for (size_t i = 0; i < length_of(chunks) && has_room(converter); i++) {
        Json *chunk = json_object_array_get_idx(chunks, i);
        add(converter, data, "chunk", chunk)->text = cells_text(converter, member(chunk, "data"));
    }
}

static void add_shape(Converter *converter, Element *element, Json *object)
{
    for (size_t i = 0; i < COUNT_OF(SHAPE_FLAGS); i++)
        if (json_object_get_boolean(member(object, SHAPE_FLAGS[i])))
            add(converter, element, SHAPE_FLAGS[i], NULL);
    for (size_t i = 0; i < COUNT_OF(OUTLINES); i++) {
        Json *points = member(object, OUTLINES[i]);
        if (!points)
            continue;
        TextBuffer text = {0};
        for (size_t j = 0; j < length_of(points); j++) {
            const char *x = json_scalar(member(json_object_array_get_idx(points, j), "x"));
            const char *y = json_scalar(member(json_object_array_get_idx(points, j), "y"));
            text_append_format(&text, "%s,%s ", x ? x : "?", y ? y : "?");
        }
        set(converter, add(converter, element, OUTLINES[i], NULL), "points", text_of(&text));
        ARRAY_FREE(text);
    }
}

static const char *tag_of(Converter *converter, Json *object, const char *fallback)
{
    const char *type = json_scalar(member(object, "type"));
    if (text_equal(type, "tilelayer"))
        return "layer";
    return type ? arena_text(&converter->document->arena, type) : fallback;
}

static void convert(Converter *converter, Element *parent, const char *tag, Json *object)
{
    Element *element = add(converter, parent, tag, object);
    const char *text = json_scalar(text_equal(tag, "text") ? member(object, "text") : object);
    element->text = text ? arena_text(&converter->document->arena, text) : "";
    add_properties(converter, element, member(object, "properties"));
    add_properties(converter, element, member(object, "members"));
    add_image(converter, element, object);
    add_shape(converter, element, object);
    if (text_equal(tag, "layer"))
        add_cells(converter, element, object);
    for (size_t i = 0; i < COUNT_OF(OBJECTS); i++)
        if (json_object_is_type(member(object, OBJECTS[i]), json_type_object))
            convert(converter, element, OBJECTS[i], member(object, OBJECTS[i]));
    for (size_t i = 0; i < COUNT_OF(LISTS); i++) {
        Json *list = member(object, LISTS[i].key);
        Element *holder =
            list && LISTS[i].wrapper ? add(converter, element, LISTS[i].wrapper, NULL) : element;
        for (size_t j = 0; j < length_of(list) && has_room(converter); j++) {
            Json *item = json_object_array_get_idx(list, j);
            convert(converter, holder,
                    LISTS[i].tag ? LISTS[i].tag : tag_of(converter, item, "layer"), item);
        }
    }
}

bool tiled_json_is_map(Json *root)
{
    return json_object_is_type(member(root, "layers"), json_type_array) &&
           member(root, "tilewidth");
}

bool tiled_json_is_part(Json *root)
{
    const char *type = json_scalar(member(root, "type"));
    return !tiled_json_is_map(root) &&
           (text_equal(type, "tileset") || text_equal(type, "template") ||
            (member(root, "tilewidth") && member(root, "tilecount")));
}

bool document_parse_json(Document *document, const Source *source)
{
    Source shorter = without_cells(source, &document->arena);
    Json *root = NULL;
    if (!json_source_parse(&shorter, &root))
        return false;
    Converter converter = {.document = document, .source = source};
    const char *likely = tiled_json_is_map(root)     ? "map"
                         : member(root, "tilewidth") ? "tileset"
                         : member(root, "object")    ? "template"
                                                     : "project";
    convert(&converter, NULL, tag_of(&converter, root, likely), root);
    json_object_put(root);
    if (!has_room(&converter))
        report_error(document->origin, "a file holds at most %d elements", MAX_TILED_ELEMENTS);
    return has_room(&converter);
}
