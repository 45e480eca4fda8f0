/* A Tiled file as a tree shaped like its XML. JSON is put into the same shape, so that one reader
 * serves both. */
#pragma once

#include "server/content/source.h"

enum { MAX_TILED_ELEMENTS = 500000, MAX_TILED_NESTING = 64 };

typedef struct Attribute {
    const char *name, *value;
} Attribute;

typedef struct Document {
    Origin origin;
    const char *relative; /* its path from the world's folder */
    const struct Element *root;
    Arena arena;
} Document;

typedef struct Element {
    const Document *document;
    const char *tag;
    const char *text; /* "" if it has children */
    size_t line;      /* 0 in JSON */
    Attribute *attributes;
    size_t attribute_count;
    struct Element *first, *last, *next;
    bool guessed; /* a class's member in JSON, whose type only the project knows */
} Element;

/* Each sets the document's root, or reports why not and returns false. */
bool document_parse_xml(Document *document, const Source *source);
bool document_parse_json(Document *document, const Source *source);

/* A new last child of `parent`, or the root for NULL. It borrows `tag`. */
Element *element_add(Document *document, Element *parent, const char *tag, size_t attribute_room);

/* These accept NULL, and give NULL for what is absent. */
const char *element_get(const Element *element, const char *name);
const Element *element_child(const Element *element, const char *tag);
const Element *element_next(const Element *element);

size_t element_count(const Element *element, const char *tag);

#define EACH_CHILD(child, parent, tag) \
    for (const Element *child = element_child(parent, tag); child; child = element_next(child))
