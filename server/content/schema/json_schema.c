#include "server/content/schema/json_schema.h"

#include <ctype.h>

#include "base/text.h"
#include "server/content/schema/building.h"

/* As json_key_is_note. */
static const char NOTES[] = "^(//|comment$|\\$schema$)";

static const char *const FIXED[] = {
    [FORM_ANY] = "{}",
    [FORM_NULL] = "{'type': 'null'}",
    [FORM_BOOL] = "{'type': 'boolean'}",
    [FORM_WHOLE] = "{'type': 'integer'}",
    [FORM_REAL] = "{'type': 'number'}",
    [FORM_TEXT] = "{'type': 'string'}",
    [FORM_NAME] = "{'type': ['string', 'integer']}",
    [FORM_COLOR] = "{'type': 'string', 'format': 'color-hex',"
                   " 'pattern': '^(#?[0-9a-fA-F]{6}|#[0-9a-fA-F]{3})$'}",
    [FORM_VECTOR] = "{'type': ['array', 'object', 'string'], 'items': {'type': 'number'},"
                    " 'minItems': 3, 'maxItems': 3, 'required': ['x', 'y', 'z']}",
};

static Json *schema_of(const Form *form, Json *definitions);

static Json *new_number(double number)
{
    if (number == (double)(int64_t)number)
        return json_object_new_int64((int64_t)number);
    TextBuffer text = {0};
    text_append_format(&text, "%g", number);
    Json *value = json_object_new_double_s(number, text_of(&text));
    ARRAY_FREE(text);
    return value;
}

/* Gives `value` to FrameStart, frame_start and any other such spelling. */
static void put_any_case(Json *patterns, const char *name, Json *value)
{
    TextBuffer pattern = {0};
    for (const unsigned char *c = (const unsigned char *)name; *c; c++)
        text_append_format(&pattern, "%s[%c%c]",
                           !pattern.count ? "^"
                           : isupper(*c)  ? "_?"
                                          : "",
                           toupper(*c), tolower(*c));
    text_append(&pattern, "$");
    put(patterns, text_of(&pattern), json_object_get(value));
    ARRAY_FREE(pattern);
}

/* Draft 7 ignores whatever stands beside a $ref. */
static Json *property_of(const Key *key, Json *definitions)
{
    Json *schema = schema_of(key->form, definitions);
    if (json_object_object_get(schema, "$ref")) {
        Json *all = json_object_new_array();
        append(all, schema);
        schema = pair("allOf", all);
    }
    put_text(schema, "description", key->about);
    if (key->usual)
        put(schema, "default", json_tokener_parse(key->usual));
    if (key->form->kind == FORM_NULL)
        put(schema, "doNotSuggest", json_object_new_boolean(true));
    return schema;
}

static void describe_object(Json *schema, const Form *form, Json *definitions)
{
    Json *properties = put(schema, "properties", json_object_new_object());
    Json *patterns = put(schema, "patternProperties", pair(NOTES, json_object_new_object()));
    Json *required = put(schema, "required", json_object_new_array());
    put(schema, "additionalProperties", json_object_new_boolean(form->open));
    KeyArray keys = form_keys(form);
    ARRAY_EACH (const Key, key, keys) {
        Json *property = put(properties, key->name, property_of(key, definitions));
        if (key->alias)
            put(put(properties, key->alias, property_of(key, definitions)), "doNotSuggest",
                json_object_new_boolean(true));
        if (key->required)
            append(required, json_object_new_string(key->name));
        if (form->any_case)
            put_any_case(patterns, key->name, property);
        if (form->any_case && key->alias)
            put_any_case(patterns, key->alias, property);
    }
    ARRAY_FREE(keys);
}

static void describe_tagged(Json *schema, const Form *form, Json *definitions)
{
    Json *tag =
        put(put(schema, "properties", json_object_new_object()), "type", json_object_new_object());
    Json *names = put(tag, "enum", json_object_new_array());
    Json *abouts = put(tag, "enumDescriptions", json_object_new_array());
    Json *required = put(schema, "required", list_of_texts((const char *[]){"type", NULL}));
    Json *cases = put(schema, "allOf", json_object_new_array());
    for (const Key *type = form->keys; type->name; type++) {
        append(names, json_object_new_string(type->name));
        append(abouts, json_object_new_string(type->about));
        Json *test =
            pair("properties", pair("type", pair("const", json_object_new_string(type->name))));
        put(test, "required", json_object_get(required));
        put(append(cases, pair("if", test)), "then", schema_of(type->form, definitions));
    }
}

/* It is entered before it is described, since a form may hold itself. */
static Json *reference_to(const Form *form, Json *definitions)
{
    if (!json_object_object_get(definitions, form->name)) {
        Json *schema = put(definitions, form->name, pair("type", json_object_new_string("object")));
        (form->kind == FORM_TAGGED ? describe_tagged : describe_object)(schema, form, definitions);
    }
    TextBuffer target = {0};
    text_append_format(&target, "#/definitions/%s", form->name);
    Json *reference = pair("$ref", json_object_new_string(text_of(&target)));
    ARRAY_FREE(target);
    return reference;
}

static Json *list_schema(const Form *form, Json *definitions)
{
    Json *schema = pair("if", pair("type", json_object_new_string("array")));
    put(schema, "then", pair("items", schema_of(form->of, definitions)));
    put(schema, "else", schema_of(form->of, definitions));
    return schema;
}

static Json *table_schema(const Form *form, Json *definitions)
{
    Json *schema = pair("type", json_object_new_string("object"));
    put(schema, "patternProperties", pair(NOTES, json_object_new_object()));
    put(schema, "additionalProperties", schema_of(form->of, definitions));
    return schema;
}

/* An object is judged as the table alone, as the readers do, and not also as a list of one. */
static Json *either_schema(const Form *form, Json *definitions)
{
    if (form->of->kind == FORM_TABLE) {
        Json *schema = pair("if", pair("type", json_object_new_string("object")));
        put(schema, "then", schema_of(form->of, definitions));
        put(schema, "else", schema_of(form->other, definitions));
        return schema;
    }
    Json *both = json_object_new_array();
    append(both, schema_of(form->of, definitions));
    append(both, schema_of(form->other, definitions));
    return pair("anyOf", both);
}

static Json *schema_of(const Form *form, Json *definitions)
{
    switch (form->kind) {
    case FORM_OBJECT:
    case FORM_TAGGED:
        return reference_to(form, definitions);
    case FORM_LIST:
        return list_schema(form, definitions);
    case FORM_TABLE:
        return table_schema(form, definitions);
    case FORM_EITHER:
        return either_schema(form, definitions);
    case FORM_CHOICE:
        return pair("enum", list_of_texts(form->choices));
    default:
        break;
    }
    Json *schema = json_tokener_parse(FIXED[form->kind]);
    if (form->kind == FORM_WHOLE || form->kind == FORM_REAL) {
        put(schema, "minimum", new_number(form->min));
        put(schema, "maximum", new_number(form->max));
    }
    return schema;
}

Json *json_schema_of(const Form *form)
{
    Json *schema = json_object_new_object();
    put_text(schema, "$schema", "http://json-schema.org/draft-07/schema#");
    put_text(schema, "$comment", "`springberry schemas` writes this file, and replaces any edit.");
    put(schema, "allowComments", json_object_new_boolean(true));
    put(schema, "allowTrailingCommas", json_object_new_boolean(true));
    Json *definitions = json_object_new_object();
    append(put(schema, "allOf", json_object_new_array()), schema_of(form, definitions));
    put(schema, "definitions", definitions);
    return schema;
}
