/* Attributes as numbers, texts and colours, with faults that say where to look in Tiled. */
#include <math.h>
#include <string.h>

#include "server/content/tiled/files/reading.h"

enum { LONGEST_QUOTED = 60 };

Part part_within(Part outer, const Element *element, const char *format, ...)
{
    Arena *arena = &outer.reader->arena;
    va_list arguments;
    va_start(arguments, format);
    const char *label = arena_vformat(arena, format, arguments);
    va_end(arguments);
    if (*outer.label)
        label = arena_format(arena, "%s, %s", outer.label, label);
    return (Part){outer.reader, element, label};
}

Part part_child(Part part, const char *tag)
{
    return (Part){part.reader, element_child(part.element, tag), part.label};
}

Origin part_origin(Part part)
{
    Origin origin = part.element->document->origin;
    origin.place = part.label;
    if (part.element->line > 0)
        origin.place = part_within(part, part.element, "line %zu", part.element->line).label;
    return origin;
}

const char *part_quote(Part part, const char *name)
{
    name = name ? name : "";
    size_t length = strnlen(name, LONGEST_QUOTED);
    while (length > 0 && ((unsigned char)name[length] & 0xC0) == 0x80)
        length--;
    return arena_format(&part.reader->arena, "\"%.*s%s\"", (int)length, name,
                        name[length] ? "..." : "");
}

static const char *given(Part part, const char *name)
{
    const char *text = element_get(part.element, name);
    return text && *text ? text : NULL;
}

static void expected(Part part, const char *name, const char *what)
{
    report_error(part_origin(part), "expected %s for \"%s\", but found %s", what, name,
                 part_quote(part, given(part, name)));
}

const char *part_text(Part part, const char *name, const char *fallback)
{
    const char *text = given(part, name);
    if (text && strlen(text) > MAX_TILED_NAME) {
        expected(part, name, arena_format(&part.reader->arena, "at most %d bytes", MAX_TILED_NAME));
        return fallback;
    }
    return text ? arena_text(&part.reader->arena, text) : fallback;
}

/* Tiled 1.9 alone says "class" for objects and tiles. Elsewhere "type" is the kind of element. */
const char *part_class(Part part, const char *fallback)
{
    bool typed = text_equal(part.element->tag, "object") || text_equal(part.element->tag, "tile");
    return part_text(part, "class", typed ? part_text(part, "type", fallback) : fallback);
}

int32_t part_int(Part part, const char *name, int32_t min, int32_t max, int32_t fallback)
{
    const char *text = given(part, name);
    double number = 0;
    if (!text)
        return fallback;
    if (text_to_real(text, &number) && number >= min && number <= max && number == floor(number))
        return (int32_t)number;
    expected(part, name,
             arena_format(&part.reader->arena, "a whole number from %d to %d", min, max));
    return fallback;
}

int32_t part_required_int(Part part, const char *name, int32_t min, int32_t max)
{
    if (!given(part, name))
        report_error(part_origin(part), "\"%s\" is missing", name);
    return part_int(part, name, min, max, min);
}

double part_real(Part part, const char *name, double fallback)
{
    const char *text = given(part, name);
    double number = 0;
    if (!text)
        return fallback;
    if (text_to_real(text, &number) && fabs(number) <= MAX_TILED_PIXELS)
        return number;
    expected(part, name,
             arena_format(&part.reader->arena, "a number within %d of 0", MAX_TILED_PIXELS));
    return fallback;
}

bool part_bool(Part part, const char *name, bool fallback)
{
    const char *text = given(part, name);
    if (!text)
        return fallback;
    if (text_equal(text, "1") || text_equal_loosely(text, "true"))
        return true;
    if (!text_equal(text, "0") && !text_equal_loosely(text, "false"))
        expected(part, name, "true or false");
    return false;
}

bool part_colour(Part part, const char *name, uint32_t *colour)
{
    const char *text = given(part, name);
    if (!text)
        return false;
    text += *text == '#';
    size_t digits = strspn(text, "0123456789abcdefABCDEF");
    if (text[digits] || (digits != 6 && digits != 8)) {
        expected(part, name, "a colour such as #40a0ff");
        return false;
    }
    *colour = (uint32_t)strtoul(text, NULL, 16) | (digits == 6 ? 0xFF000000 : 0);
    return true;
}

const char *part_colour_text(Part part, const char *name)
{
    uint32_t colour = 0;
    return part_colour(part, name, &colour)
               ? arena_format(&part.reader->arena, "#%06x", colour & 0xFFFFFF)
               : NULL;
}

bool part_spend(Part part, size_t values)
{
    TiledReader *reader = part.reader;
    bool reported = reader->values > MAX_TILED_VALUES;
    reader->values += values;
    if (reader->values <= MAX_TILED_VALUES)
        return true;
    if (!reported)
        report_error(part_origin(part),
                     "the maps hold more than %d properties and points, counting inherited ones",
                     MAX_TILED_VALUES);
    reader->spoiled = true;
    return false;
}
