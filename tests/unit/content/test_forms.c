/* Holds the tables of server/content/schema/ against the readers, by listening while they read. */
#include <json.h>
#include <math.h>
#include <stdio.h>
#include <string.h>

#include "server/content/json/listener.h"
#include "server/content/schema/form.h"
#include "server/sim/vocabulary.h"
#include "tests/test.h"

#define TABLES "server/content/schema/"
#define SPECIMEN "tests/worlds/every-key"

/* What the readers have done with one key of one object. */
typedef struct Heard {
    Key key;
    bool asked, required, typed, defaulted;
    double min, max;
} Heard;

typedef struct Described {
    const Form *form;
    ARRAY(Heard) keys;
} Described;

static ARRAY(Described) objects;
static NameTable complaints;
static Arena arena;

__attribute__((format(printf, 1, 2))) static void complain(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    char *text = arena_vformat(&arena, format, arguments);
    va_end(arguments);
    if (!name_table_get(&complaints, text))
        fprintf(stderr, "%s\n", text);
    name_table_put(&complaints, text, text);
}

static Described *described(const Form *form)
{
    ARRAY_EACH (Described, object, objects)
        if (object->form == form)
            return object;
    return NULL;
}

static void collect(const Form *form)
{
    if (!form || described(form))
        return;
    collect(form->of);
    collect(form->other);
    if (!form->keys)
        return;
    KeyArray keys = form_keys(form);
    Described object = {.form = form};
    ARRAY_EACH (const Key, key, keys)
        if (form->kind == FORM_OBJECT)
            ARRAY_PUSH(object.keys, (Heard){*key, .min = INFINITY, .max = -INFINITY});
    ARRAY_PUSH(objects, object);
    ARRAY_EACH (const Key, key, keys)
        collect(key->form);
    ARRAY_FREE(keys);
}

static bool fits(const Form *form, Json *value)
{
    bool is_object = json_object_is_type(value, json_type_object);
    if (form->kind == FORM_TAGGED)
        return json_loose_member(value, "type") != NULL;
    if (form->kind != FORM_OBJECT)
        return (form->kind == FORM_TABLE) == is_object &&
               !json_object_is_type(value, json_type_array);
    ARRAY_EACH (const Heard, heard, described(form)->keys)
        is_object &= !heard->key.required || json_loose_member(value, heard->key.name);
    return is_object;
}

/* The one alternative that a value is read as. */
static const Form *settle(const Form *form, Json *value)
{
    if (form->kind == FORM_EITHER)
        return settle(fits(form->of, value) ? form->of : form->other, value);
    if (form->kind == FORM_LIST && !json_object_is_type(value, json_type_array))
        return settle(form->of, value);
    const char *tag = json_scalar(json_loose_member(value, "type"));
    for (const Key *type = form->keys; form->kind == FORM_TAGGED && tag && type->name; type++)
        if (text_equal_loosely(type->name, tag))
            return type->form;
    return form;
}

/* A Tiled map has no JSON of its own to follow, and the built-in art lies in no world. */
static const Form *form_of_file(const char *path)
{
    static const Form COMPANIONS_BY_ID = {FORM_TABLE, .of = &COMPANION_FORM};
    const char *within = strstr(path, SOURCE_ROOT) ? path + strlen(SOURCE_ROOT) : "";
    return !strstr(within, ".json")         ? NULL
           : strstr(within, "/world.json")  ? &WORLD_FORM
           : strstr(within, "/companions/") ? &COMPANIONS_BY_ID
           : strstr(within, "recipes")      ? &RECIPES_FORM
           : strstr(within, "/items/")      ? &ITEMS_FORM
           : strstr(within, "/art/")        ? &PICTURE_FORM
           : strstr(within, "/maps/")       ? &MAP_FORM
                                            : NULL;
}

static Heard *find_key(const Form *object, const char *name)
{
    ARRAY_EACH (Heard, heard, described(object)->keys)
        if (text_equal_loosely(heard->key.name, name) ||
            (heard->key.alias && text_equal_loosely(heard->key.alias, name)))
            return heard;
    if (!object->open)
        complain("The reader of \"%s\" asks for \"%s\". Add a KEY for it in " TABLES, object->name,
                 name);
    return NULL;
}

static bool has_choices(const Form *form, const char *const *choices)
{
    size_t i = 0;
    while (choices[i] && text_equal(form->choices[i], choices[i]))
        i++;
    return !choices[i] && !form->choices[i];
}

/* Whether the form allows all that the reader does. */
static bool allows(const Form *form, Question question)
{
    bool numeric = question.asking == ASK_WHOLE || question.asking == ASK_REAL;
    switch (form->kind) {
    case FORM_EITHER:
        return allows(form->of, question) || allows(form->other, question);
    case FORM_LIST:
        return allows(form->of, question);
    case FORM_WHOLE:
    case FORM_REAL:
        return numeric && form->min <= question.min && form->max >= question.max;
    case FORM_BOOL:
        return question.asking == ASK_BOOL;
    case FORM_CHOICE:
        return question.choices && has_choices(form, question.choices);
    case FORM_NAME:
        return question.asking != ASK_BOOL;
    default:
        return form->kind == FORM_ANY;
    }
}

static void hear_types(const char *const *names)
{
    for (; *names; names++) {
        const Key *type = ENTITY_FORM.keys;
        while (type->name && !text_equal(type->name, *names))
            type++;
        if (!type->name)
            complain("There is a type of entity \"%s\". Add it to " TABLES "entity_form.c", *names);
    }
}

static bool is_usual(const Key *key, double value)
{
    Json *usual = key->usual ? json_tokener_parse(key->usual) : NULL;
    bool same = usual && json_object_get_double(usual) == value;
    json_object_put(usual);
    return same;
}

static void note(const Form *object, Heard *heard, const Form *form, Question question)
{
    static const char *const AS[] = {[ASK_BOOL] = "BOOLEAN",
                                     [ASK_WHOLE] = "WHOLE",
                                     [ASK_REAL] = "REAL",
                                     [ASK_CHOICE] = "a CHOICE of other names"};
    heard->asked = true;
    heard->required |= question.asking == ASK_REQUIRED;
    if (!AS[question.asking])
        return;
    if (question.choices && form->kind == FORM_TEXT && text_equal(heard->key.name, "type"))
        hear_types(question.choices);
    else if (!allows(form, question))
        complain("\"%s\" of \"%s\" is read as %s (%.10g, %.10g). Say so in " TABLES,
                 heard->key.name, object->name, AS[question.asking], question.min, question.max);
    heard->typed |= form->kind != FORM_WHOLE || question.asking == ASK_WHOLE;
    heard->defaulted |= is_usual(&heard->key, question.fallback);
    heard->min = fmin(heard->min, question.min);
    heard->max = fmax(heard->max, question.max);
}

static void hear(Question question)
{
    const Form *form = form_of_file(question.node.file->origin.file), *object = NULL;
    Json *value = question.node.file->root;
    Heard *heard = NULL;
    NodePath path = {0};
    node_path(question.node, &path);
    for (size_t i = 0; form && i < path.count; i++) {
        NodeTurn turn = path.items[i];
        form = settle(form, value);
        if (turn.key && form->kind == FORM_OBJECT) {
            heard = find_key(object = form, turn.key);
            form = heard ? heard->key.form : NULL;
        } else {
            form = form->kind == (turn.key ? FORM_TABLE : FORM_LIST) ? form->of : NULL;
        }
        value = turn.key ? json_loose_member(value, turn.key)
                : form   ? json_object_array_get_idx(value, turn.index)
                         : NULL;
    }
    if (form && heard)
        note(object, heard, form, question);
    ARRAY_FREE(path);
}

static void listen_to(const char *folder)
{
    Diagnostics diagnostics = {0};
    node_listener = hear;
    World *world = world_load(folder, &diagnostics);
    node_listener = NULL;
    if (!world) {
        diagnostics_print(&diagnostics, stderr);
        complain("%s does not load", folder);
    }
    world_free(world);
    diagnostics_free(&diagnostics);
}

static void check_claims(const Form *object, const Heard *heard)
{
    const Key *key = &heard->key;
    const Form *form = key->form;
    bool numeric = form->kind == FORM_WHOLE || form->kind == FORM_REAL;
    bool exact = numeric || form->kind == FORM_BOOL;
    const char *fault = !heard->asked                       ? "no reader asks for it"
                        : key->required && !heard->required ? "no reader requires it"
                        : exact && !heard->typed            ? "no reader takes it as that type"
                        : key->usual && !heard->defaulted   ? "no reader has that default"
                        : numeric && (heard->min != form->min || heard->max != form->max)
                            ? "its reader has a narrower range"
                            : NULL;
    if (fault && !object->open)
        complain("\"%s\" of \"%s\": %s. Mend it in " TABLES ", or use it in " SPECIMEN, key->name,
                 object->name, fault);
}

TEST(the_forms_say_what_the_readers_do)
{
    const Form *const files[] = {&WORLD_FORM,   &MAP_FORM,     &ITEMS_FORM,
                                 &RECIPES_FORM, &PICTURE_FORM, &COMPANIONS_FORM};
    for (size_t i = 0; i < COUNT_OF(files); i++)
        collect(files[i]);
    listen_to(SOURCE_ROOT "/" SPECIMEN);
    listen_to(SOURCE_ROOT "/deploy/worlds/demo");
    listen_to(SOURCE_ROOT "/deploy/worlds/starter");
    ARRAY_EACH (Described, object, objects) {
        ARRAY_EACH (const Heard, heard, object->keys)
            check_claims(object->form, heard);
        ARRAY_FREE(object->keys);
    }
    size_t count = complaints.count;
    ARRAY_FREE(objects);
    name_table_free(&complaints);
    arena_free(&arena);
    assert_int_equal(count, 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(the_forms_say_what_the_readers_do)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
