#include "server/content/schema/tiled_project.h"

#include "base/text.h"
#include "server/content/schema/building.h"
#include "server/content/schema/form.h"

/* A tick box cannot be left empty, so a boolean without a sure default is a choice. */
static const Form *const YES_OR_NO = CHOICE("yes_or_no", "yes", "no");
static const Form *const TYPED_NUMBER = STRING;

static const Key LIFT = KEY("y", LENGTH, "How far it is lifted");
static const Key HEIGHT = KEY("height", LENGTH, "The height of its box");
static const Key LAYER_KEYS[] = {
    KEY("above", BOOLEAN, "Whether it covers everyone"),
    KEY("flat", BOOLEAN, "Whether it covers nobody"),
    KEY("height", LENGTH, "The height of its ledges"),
    KEY("pit", BOOLEAN, "Whether what is in it is a pit"),
};

static const char *const COLORS[] = {"#ffe6a817", "#ff3a8f4b", "#ff3b7dd8", "#ffc8453b",
                                     "#ff9357c9", "#ff1fa3a3", "#ffd9712b"};

typedef struct Class {
    const char *name;
    const char *const *uses;
    KeyArray keys;
} Class;

typedef ARRAY(Class) Classes;

static void add_key(Class *class, Key key)
{
    ARRAY_EACH (const Key, other, class->keys)
        if (text_equal(other->name, key.name))
            return;
    if (key.form->kind == FORM_BOOL && (!key.usual || key.sometimes))
        key.form = YES_OR_NO;
    /* A number left at 0 counts as left out, which a required one must not seem to be. */
    if (key.form->kind == FORM_WHOLE && key.required)
        key.form = TYPED_NUMBER;
    if (!key.json_only)
        ARRAY_PUSH(class->keys, key);
}

static Class class_of(const char *name, const char *const *uses, const Form *form)
{
    Class class = {name, .uses = uses};
    KeyArray keys = form ? form_keys(form) : (KeyArray){0};
    ARRAY_EACH (const Key, key, keys)
        add_key(&class, *key);
    ARRAY_FREE(keys);
    return class;
}

static Classes list_classes(void)
{
    static const char *const THINGS[] = {"object", "tile", NULL};
    static const char *const GROUND[] = {"object", "tile", "layer", NULL};
    static const char *const MAPS[] = {"map", NULL};
    static const char *const LAYERS[] = {"layer", NULL};
    Classes classes = {0};
    for (const Key *type = ENTITY_FORM.keys; type->name; type++) {
        Class class = class_of(type->name, THINGS, type->form);
        add_key(&class, LIFT);
        add_key(&class, HEIGHT);
        ARRAY_PUSH(classes, class);
    }
    Class collision = class_of("collision", GROUND, NULL);
    add_key(&collision, HEIGHT);
    ARRAY_PUSH(classes, collision);
    ARRAY_PUSH(classes, class_of("pit", GROUND, NULL));
    ARRAY_PUSH(classes, class_of("start", THINGS, NULL));
    ARRAY_PUSH(classes, class_of("place", THINGS, NULL));
    ARRAY_PUSH(classes, class_of("map", MAPS, &MAP_FORM));
    /* These stay tick boxes: one that is left alone counts as not given. */
    Class layer = class_of("layer", LAYERS, NULL);
    for (size_t i = 0; i < COUNT_OF(LAYER_KEYS); i++)
        ARRAY_PUSH(layer.keys, LAYER_KEYS[i]);
    ARRAY_PUSH(classes, layer);
    return classes;
}

static void classes_free(Classes *classes)
{
    ARRAY_EACH (Class, class, *classes)
        ARRAY_FREE(class->keys);
    ARRAY_FREE(*classes);
}

static Json *list_in(Json *object, const char *key)
{
    Json *list = json_object_object_get(object, key);
    return json_object_is_type(list, json_type_array) ? list
                                                      : put(object, key, json_object_new_array());
}

/* The element that is that text or has that name, or NULL. */
static Json *find_named(Json *list, const char *name)
{
    for (size_t i = 0; i < json_object_array_length(list); i++) {
        Json *element = json_object_array_get_idx(list, i);
        Json *label = json_scalar(element) ? element : json_object_object_get(element, "name");
        if (json_scalar(label) && text_equal_loosely(json_scalar(label), name))
            return element;
    }
    return NULL;
}

static Json *add_named(Json *list, const char *name)
{
    return append(list, pair("name", json_object_new_string(name)));
}

static const char *type_in_tiled(const Form *form)
{
    return form->reference            ? "object"
           : form->kind == FORM_BOOL  ? "bool"
           : form->kind == FORM_WHOLE ? "int"
           : form->kind == FORM_REAL  ? "float"
           : form->kind == FORM_COLOR ? "color"
                                      : "string";
}

static Json *default_in_tiled(const Key *key)
{
    FormKind kind = key->form->kind;
    bool numeric = kind == FORM_WHOLE || kind == FORM_REAL;
    if ((numeric || kind == FORM_BOOL) && key->usual && !key->sometimes)
        return json_tokener_parse(key->usual);
    if (kind == FORM_BOOL)
        return json_object_new_boolean(false);
    return numeric || key->form->reference ? json_object_new_int(0) : json_object_new_string("");
}

/* The two files spell the key that names an enum differently. */
static void add_members(Json *members, const Class *class, const char *enum_key)
{
    ARRAY_EACH (const Key, key, class->keys) {
        if (find_named(members, key->name))
            continue;
        Json *member = add_named(members, key->name);
        if (key->form->kind == FORM_CHOICE)
            put_text(member, enum_key, key->form->name);
        put_text(member, "type", type_in_tiled(key->form));
        put(member, "value", default_in_tiled(key));
    }
}

static Json *add_type(Json *types, const char *name, const char *kind)
{
    int64_t last = 0;
    for (size_t i = 0; i < json_object_array_length(types); i++) {
        int id =
            json_object_get_int(json_object_object_get(json_object_array_get_idx(types, i), "id"));
        last = id > last ? id : last;
    }
    Json *type = add_named(types, name);
    put(type, "id", json_object_new_int64(last + 1));
    put_text(type, "type", kind);
    return type;
}

static bool is_a(Json *type, const char *kind)
{
    return text_equal(json_scalar(json_object_object_get(type, "type")), kind);
}

static void complete_enum(Json *types, const Form *choice)
{
    Json *type = find_named(types, choice->name);
    if (!type) {
        type = add_type(types, choice->name, "enum");
        put_text(type, "storageType", "string");
        put(type, "valuesAsFlags", json_object_new_boolean(false));
        append(list_in(type, "values"), json_object_new_string(""));
    }
    for (const char *const *name = choice->choices; is_a(type, "enum") && *name; name++)
        if (!find_named(list_in(type, "values"), *name))
            append(list_in(type, "values"), json_object_new_string(*name));
}

static void complete_class(Json *types, const Class *class, const char *color)
{
    ARRAY_EACH (const Key, key, class->keys)
        if (key->form->kind == FORM_CHOICE)
            complete_enum(types, key->form);
    Json *type = find_named(types, class->name);
    if (!type)
        type = add_type(types, class->name, "class");
    if (!is_a(type, "class"))
        return;
    /* Tiled 1.8 drops these two when it saves the project. */
    if (!json_object_object_get(type, "useAs")) {
        put(type, "useAs", list_of_texts(class->uses));
        put_text(type, "color", color);
    }
    add_members(list_in(type, "members"), class, "propertyType");
}

Json *tiled_project_complete(Json *project, const char *object_types)
{
    if (!project) {
        project = pair("folders", list_of_texts((const char *[]){".", NULL}));
        put_text(project, "objectTypesFile", "");
    }
    /* Tiled 1.9 and later drop the key, and would lay that file over the project's own classes. */
    if (text_equal(json_scalar(json_object_object_get(project, "objectTypesFile")), ""))
        put_text(project, "objectTypesFile", object_types);
    Classes classes = list_classes();
    for (size_t i = 0; i < classes.count; i++)
        complete_class(list_in(project, "propertyTypes"), &classes.items[i],
                       COLORS[i % COUNT_OF(COLORS)]);
    classes_free(&classes);
    return project;
}

void tiled_object_types_complete(Json *types)
{
    Classes classes = list_classes();
    for (size_t i = 0; i < classes.count; i++) {
        const Class *class = &classes.items[i];
        if (!text_equal(class->uses[0], "object"))
            continue;
        Json *type = find_named(types, class->name);
        if (!json_object_is_type(type, json_type_object)) {
            type = add_named(types, class->name);
            put_text(type, "color", COLORS[i % COUNT_OF(COLORS)]);
        }
        add_members(list_in(type, "properties"), class, "propertytype");
    }
    classes_free(&classes);
}
