/* Whether a file is an SVG picture and nothing more, and how large. */
#include <expat.h>
#include <string.h>

#include "server/content/art/media.h"
#include "server/content/json/value.h"

#define SVG_NAMESPACE "http://www.w3.org/2000/svg"

static const char *const ACTIVE_ELEMENTS[] = {"script", "foreignObject", "iframe", NULL};
static const char *const BROWSER_ELEMENTS[] = {"text",  "filter", "clipPath", "mask", "use",
                                               "image", "style",  "pattern",  NULL};

typedef struct Inspection {
    XML_Parser parser;
    Origin origin;
    ArtInfo *info;
    bool rooted, refused, warned;
    Arena arena;
} Inspection;

static Origin here(Inspection *svg)
{
    Origin origin = svg->origin;
    origin.place = arena_format(&svg->arena, "line %lu", XML_GetCurrentLineNumber(svg->parser));
    return origin;
}

/* Expat gives a name as "NAMESPACE NAME". */
static const char *local_name(const char *name)
{
    const char *space = strrchr(name, ' ');
    return space ? space + 1 : name;
}

static const char *attribute(const char **attributes, const char *name)
{
    for (; *attributes; attributes += 2)
        if (text_equal(*attributes, name))
            return attributes[1];
    return NULL;
}

/* 0 for a length that is missing or relative. */
static double pixels(const char *length, Arena *arena)
{
    static const char *const UNITS[] = {"", "px", "pt", "pc", "mm", "cm", "in", NULL};
    static const double SCALES[] = {1, 1, 96 / 72.0, 16, 96 / 25.4, 96 / 2.54, 96};
    if (!length)
        return 0;
    size_t digits = strspn(length, " +0123456789.");
    int unit = text_find_loosely(UNITS, length + digits);
    double number = 0;
    return unit >= 0 && text_to_real(arena_slice(arena, length, digits), &number)
               ? number * SCALES[unit]
               : 0;
}

static bool read_root(Inspection *svg, const char *name, const char **attributes)
{
    if (!text_equal(name, SVG_NAMESPACE " svg")) {
        report_error(here(svg), "an SVG picture starts with <svg xmlns=\"" SVG_NAMESPACE "\">");
        return false;
    }
    double width = pixels(attribute(attributes, "width"), &svg->arena);
    double height = pixels(attribute(attributes, "height"), &svg->arena);
    if (width > 0 && height > 0)
        return media_set_pixels(svg->info, width, height, svg->origin);
    double box[4];
    if (split_numbers(arena_text(&svg->arena, attribute(attributes, "viewBox")), ", ", 1e9, box, 4))
        return media_set_pixels(svg->info, box[2], box[3], svg->origin);
    report_error(here(svg), "<svg> needs a width and a height, or a viewBox");
    return false;
}

/* What would run code or reach outside the file, or NULL. */
static const char *find_activity(const char *name, const char **attributes)
{
    if (text_find_loosely(ACTIVE_ELEMENTS, name) >= 0)
        return name;
    for (; *attributes; attributes += 2) {
        const char *key = local_name(*attributes);
        bool inward = *attributes[1] == '#' || strncmp(attributes[1], "data:image/", 11) == 0;
        bool handler = key == *attributes && strncmp(key, "on", 2) == 0;
        if (handler || (text_equal(key, "href") && !inward))
            return key;
    }
    return NULL;
}

static bool read_element(Inspection *svg, const char *name, const char **attributes)
{
    const char *activity = find_activity(name, attributes);
    if (activity) {
        report_error(here(svg), "a picture may not run code or refer to other files; remove \"%s\"",
                     activity);
        return false;
    }
    if (!svg->warned && text_find_loosely(BROWSER_ELEMENTS, name) >= 0) {
        report_warning(here(svg), "the window does not draw <%s>; use plain shapes, or a PNG",
                       name);
        svg->warned = true;
    }
    return true;
}

static void on_element(void *context, const char *name, const char **attributes)
{
    Inspection *svg = context;
    if ((!svg->rooted && !read_root(svg, name, attributes)) ||
        !read_element(svg, local_name(name), attributes)) {
        svg->refused = true;
        XML_StopParser(svg->parser, XML_FALSE);
    }
    svg->rooted = true;
}

bool svg_inspect(FileBytes file, Origin origin, ArtInfo *info)
{
    /* Clients recolour the bytes as text. */
    if (memchr(file.bytes, 0, file.size)) {
        report_error(origin, "this is not an SVG picture in UTF-8; save it as one");
        return false;
    }
    Inspection svg = {XML_ParserCreateNS(NULL, ' '), origin, .info = info};
    if (!svg.parser)
        abort();
    XML_SetUserData(svg.parser, &svg);
    XML_SetStartElementHandler(svg.parser, on_element);
    bool parsed = XML_Parse(svg.parser, file.bytes, (int)file.size, XML_TRUE) == XML_STATUS_OK;
    if (!parsed && !svg.refused)
        report_error(here(&svg), "this is not an SVG picture: %s",
                     XML_ErrorString(XML_GetErrorCode(svg.parser)));
    XML_ParserFree(svg.parser);
    arena_free(&svg.arena);
    return parsed;
}
