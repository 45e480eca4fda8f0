#include "server/content/tiled/files/element.h"

Element *element_add(Document *document, Element *parent, const char *tag, size_t attribute_room)
{
    Element *element = ARENA_NEW(&document->arena, Element);
    *element = (Element){.document = document, .tag = tag, .text = ""};
    element->attributes = ARENA_ARRAY(&document->arena, Attribute, attribute_room);
    if (!parent) {
        document->root = element;
        return element;
    }
    *(parent->last ? &parent->last->next : &parent->first) = element;
    parent->last = element;
    return element;
}

const char *element_get(const Element *element, const char *name)
{
    for (size_t i = 0; element && i < element->attribute_count; i++)
        if (text_equal(element->attributes[i].name, name))
            return element->attributes[i].value;
    return NULL;
}

static const Element *find(const Element *from, const char *tag)
{
    while (from && !text_equal(from->tag, tag))
        from = from->next;
    return from;
}

const Element *element_child(const Element *element, const char *tag)
{
    return element ? find(element->first, tag) : NULL;
}

const Element *element_next(const Element *element)
{
    return element ? find(element->next, element->tag) : NULL;
}

size_t element_count(const Element *element, const char *tag)
{
    size_t count = 0;
    EACH_CHILD (child, element, tag)
        count++;
    return count;
}
