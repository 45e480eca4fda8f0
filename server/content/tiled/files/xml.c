/* Tiled's XML, through expat. */
#include <expat.h>
#include <string.h>

#include "server/content/tiled/files/element.h"

typedef struct Builder {
    XML_Parser parser;
    Document *document;
    Element *open[MAX_TILED_NESTING]; /* NULL for a <tile> that stands for a cell */
    size_t depth, elements;
    size_t blank_lines; /* before the XML */
    TextBuffer text;
    const char *refusal;
} Builder;

static void refuse(Builder *builder, const char *cause)
{
    builder->refusal = cause;
    XML_StopParser(builder->parser, XML_FALSE);
}

/* The oldest encoding has an element for each cell. They are gathered as CSV, which is far smaller.
 */
static bool gather_cell(Builder *builder, const Element *parent, const char *tag,
                        const char **attributes)
{
    if (!parent || !text_equal(tag, "tile") ||
        (!text_equal(parent->tag, "data") && !text_equal(parent->tag, "chunk")))
        return false;
    while (*attributes && !text_equal(*attributes, "gid"))
        attributes += 2;
    text_append(&builder->text, *attributes ? attributes[1] : "0");
    text_append(&builder->text, ",");
    return true;
}

static Element *add(Builder *builder, Element *parent, const char *tag, const char **attributes)
{
    Arena *arena = &builder->document->arena;
    size_t count = (size_t)XML_GetSpecifiedAttributeCount(builder->parser) / 2;
    Element *element = element_add(builder->document, parent, arena_text(arena, tag), count);
    element->line = XML_GetCurrentLineNumber(builder->parser) + builder->blank_lines;
    for (; element->attribute_count < count; attributes += 2)
        element->attributes[element->attribute_count++] =
            (Attribute){arena_text(arena, attributes[0]), arena_text(arena, attributes[1])};
    builder->text.count = 0;
    return element;
}

static void on_start(void *context, const char *tag, const char **attributes)
{
    Builder *builder = context;
    Arena *arena = &builder->document->arena;
    Element *parent = builder->depth > 0 ? builder->open[builder->depth - 1] : NULL;
    if (builder->depth == MAX_TILED_NESTING)
        refuse(builder,
               arena_format(arena, "elements are nested more than %d deep", MAX_TILED_NESTING));
    else if (builder->depth > 0 && !parent)
        refuse(builder, "a layer's <tile> holds nothing");
    else if (gather_cell(builder, parent, tag, attributes))
        builder->open[builder->depth++] = NULL;
    else if (++builder->elements > MAX_TILED_ELEMENTS)
        refuse(builder,
               arena_format(arena, "a file holds at most %d elements", MAX_TILED_ELEMENTS));
    else
        builder->open[builder->depth++] = add(builder, parent, tag, attributes);
}

static void on_end(void *context, const char *tag)
{
    (void)tag;
    Builder *builder = context;
    Element *element = builder->refusal ? NULL : builder->open[--builder->depth];
    if (element && !element->first && builder->text.count > 0)
        element->text =
            arena_slice(&builder->document->arena, builder->text.items, builder->text.count);
}

static void on_text(void *context, const char *text, int length)
{
    text_append_slice(&((Builder *)context)->text, text, (size_t)length);
}

/* Old maps name a DTD, which is never fetched. Declarations of the file's own could expand. */
static void on_doctype(void *context, const char *name, const char *system, const char *public_id,
                       int has_declarations)
{
    (void)name, (void)system, (void)public_id;
    if (has_declarations)
        refuse(context, "XML entities and other declarations are not allowed; remove the DOCTYPE");
}

static void on_unknown_entity(void *context, const char *name, int is_parameter)
{
    (void)name, (void)is_parameter;
    refuse(context, "XML entities are not allowed");
}

static void report_fault(Builder *builder)
{
    Origin origin = builder->document->origin;
    origin.place = arena_format(&builder->document->arena, "line %zu, column %zu",
                                XML_GetCurrentLineNumber(builder->parser) + builder->blank_lines,
                                (size_t)XML_GetCurrentColumnNumber(builder->parser) + 1);
    enum XML_Error error = XML_GetErrorCode(builder->parser);
    if (builder->refusal)
        report_error(origin, "%s", builder->refusal);
    else if (error == XML_ERROR_NO_ELEMENTS || error == XML_ERROR_UNCLOSED_TOKEN)
        report_error(origin, "the file ends too soon; save it again from Tiled");
    else
        report_error(origin, "this is not valid XML: %s", XML_ErrorString(error));
}

bool document_parse_xml(Document *document, const Source *source)
{
    /* The source is UTF-8 by now, whatever it declares. */
    Builder builder = {.parser = XML_ParserCreate("UTF-8"), .document = document};
    if (!builder.parser)
        abort();
    size_t start = strspn(source->text, " \t\r\n");
    for (size_t i = 0; i < start; i++)
        builder.blank_lines += source->text[i] == '\n';
    XML_SetUserData(builder.parser, &builder);
    XML_SetElementHandler(builder.parser, on_start, on_end);
    XML_SetCharacterDataHandler(builder.parser, on_text);
    XML_SetStartDoctypeDeclHandler(builder.parser, on_doctype);
    XML_SetSkippedEntityHandler(builder.parser, on_unknown_entity);
    bool parsed = XML_Parse(builder.parser, source->text + start, (int)(source->size - start),
                            XML_TRUE) == XML_STATUS_OK;
    if (!parsed)
        report_fault(&builder);
    XML_ParserFree(builder.parser);
    ARRAY_FREE(builder.text);
    return parsed;
}
