/* What the JSON files of a world may hold, described for editors. The JSON Schemas and the classes
 * of the Tiled project are both made from these tables, and tests/unit/content/test_forms.c holds
 * them against what the readers ask for. */
#pragma once

#include <stdbool.h>
#include <stddef.h>

#include "base/memory.h"

typedef enum FormKind {
    FORM_ANY,
    FORM_NULL,
    FORM_BOOL,
    FORM_WHOLE,
    FORM_REAL,
    FORM_TEXT,
    FORM_NAME, /* a name or a number, as of a flag or an item */
    FORM_CHOICE,
    FORM_COLOR,
    FORM_VECTOR,
    FORM_OBJECT,
    FORM_TAGGED, /* an object whose "type" says which of `keys` gives its form */
    FORM_LIST,   /* or one lone element */
    FORM_TABLE,  /* an object whose keys are the author's own */
    FORM_EITHER,
} FormKind;

typedef struct Form {
    FormKind kind;
    double min, max;
    const char *name;           /* of an object or choice: unique, and shown in editors */
    const char *const *choices; /* NULL-terminated */
    const struct Key *keys;     /* ends with {0} */
    const struct Form *of;      /* the elements, or the first alternative */
    const struct Form *other;
    bool open;      /* an object whose other keys are not described */
    bool any_case;  /* an object whose keys the manual spells in more than one way */
    bool reference; /* in Tiled, one points at an object for it */
} Form;

typedef struct Key {
    const char *name;
    const Form *form;
    const char *about;
    const char *usual; /* the default, as JSON */
    const char *alias;
    const struct Key *group; /* a row without a name stands for all of these */
    bool required;
    bool sometimes; /* it applies only beside some other key, so Tiled must give it no default */
    bool json_only; /* it is left out of Tiled's classes */
} Key;

#define KEY(key, its_form, ...)                                 \
    {                                                           \
        .name = (key), .form = (its_form), .about = __VA_ARGS__ \
    }
#define KEYS(...) ((const Key[]){__VA_ARGS__, {0}})

#define FORM(...) (&(const Form){.kind = __VA_ARGS__})
#define WHOLE(least, most) FORM(FORM_WHOLE, .min = (least), .max = (most))
#define REAL(least, most) FORM(FORM_REAL, .min = (least), .max = (most))
#define CHOICE_OF(title, names) FORM(FORM_CHOICE, .name = (title), .choices = (names))
#define CHOICE(title, ...) CHOICE_OF(title, ((const char *const[]){__VA_ARGS__, NULL}))
#define OBJECT(title, ...) FORM(FORM_OBJECT, .name = (title), .keys = KEYS(__VA_ARGS__))
#define LIST_OF(element) FORM(FORM_LIST, .of = (element))
#define TABLE_OF(member) FORM(FORM_TABLE, .of = (member))
#define EITHER(first, second) FORM(FORM_EITHER, .of = (first), .other = (second))

#define ANYTHING FORM(FORM_ANY)
#define NOTHING FORM(FORM_NULL)
#define BOOLEAN FORM(FORM_BOOL)
#define STRING FORM(FORM_TEXT)
#define NAME FORM(FORM_NAME)
#define COLOR FORM(FORM_COLOR)
#define VECTOR FORM(FORM_VECTOR)
#define POINT FORM(FORM_VECTOR, .reference = true)
#define LENGTH REAL(-100000, 100000)
#define SCRIPT LIST_OF(STRING)

/* Whole files. */
extern const Form WORLD_FORM, MAP_FORM, ITEMS_FORM, RECIPES_FORM, PICTURE_FORM, COMPANIONS_FORM;

/* Parts that several of them have. */
extern const Form ENTITY_FORM, LINES_FORM, RULES_FORM, AMOUNTS_FORM, COMPANION_FORM;

typedef ARRAY(Key) KeyArray;

/* An object's keys with its groups spelt out. Of two with one name, the first counts. */
KeyArray form_keys(const Form *object);
