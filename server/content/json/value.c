#include "server/content/json/value.h"

#include <ctype.h>
#include <json.h>
#include <string.h>

#include "server/content/json/listener.h"

enum { MAX_UNITS = MAX_COORDINATE / UNIT, AXES = 3 };

static const char SPACES[] = " \t\r\n";

/* The words of a scalar with one space between each two, or NULL. */
static char *tidy_text(Node node)
{
    const char *text = json_scalar(node.value);
    if (!text)
        return NULL;
    char *tidy = arena_alloc(&node.file->scratch, strlen(text) + 1, 1);
    char *end = tidy;
    while (*(text += strspn(text, SPACES))) {
        size_t length = strcspn(text, SPACES);
        if (end != tidy)
            *end++ = ' ';
        memcpy(end, text, length);
        end += length;
        text += length;
    }
    return tidy;
}

static bool to_number(Node node, double *number)
{
    if (json_object_is_type(node.value, json_type_string))
        return text_to_real(json_object_get_string(node.value), number);
    *number = json_object_get_double(node.value);
    return json_object_is_type(node.value, json_type_int) ||
           json_object_is_type(node.value, json_type_double);
}

static bool to_int(Node node, int32_t min, int32_t max, int32_t *value)
{
    double number = 0;
    if (!to_number(node, &number) || number < min || number > max || number != (int32_t)number)
        return false;
    *value = (int32_t)number;
    return true;
}

bool node_is_number(Node node)
{
    double number = 0;
    return to_number(node, &number);
}

int32_t node_int(Node node, int32_t min, int32_t max, int32_t fallback)
{
    NODE_OVERHEAR(ASK_WHOLE, node, min, max, .fallback = fallback);
    int32_t value = fallback;
    if (node_given(node) && !to_int(node, min, max, &value))
        node_expected(node, "a whole number from %d to %d", min, max);
    return value;
}

double node_real(Node node, double min, double max, double fallback)
{
    NODE_OVERHEAR(ASK_REAL, node, min, max, .fallback = fallback);
    double number = 0;
    if (to_number(node, &number) && number >= min && number <= max)
        return number;
    if (node_given(node))
        node_expected(node, "a number from %g to %g", min, max);
    return fallback;
}

bool node_bool(Node node, bool fallback)
{
    static const char *const NO_THEN_YES[] = {"false", "true", "no", "yes", "off", "on", NULL};
    NODE_OVERHEAR(ASK_BOOL, node, .fallback = fallback);
    int32_t index = 0;
    if (to_int(node, 0, 1, &index))
        return index == 1;
    const char *text = tidy_text(node);
    index = text ? text_find_loosely(NO_THEN_YES, text) : -1;
    if (index >= 0)
        return index % 2 == 1;
    if (node_given(node))
        node_expected(node, "true or false");
    return fallback;
}

int node_choice(Node node, const char *const *names, int fallback)
{
    NODE_OVERHEAR(ASK_CHOICE, node, .choices = names);
    if (!node_given(node))
        return fallback;
    const char *text = tidy_text(node);
    int index = text ? text_find_loosely(names, text) : -1;
    if (index >= 0)
        return index;
    TextBuffer choices = {0};
    for (size_t i = 0; names[i]; i++)
        text_append_format(&choices, "%s%s", i == 0 ? "" : names[i + 1] ? ", " : " or ", names[i]);
    node_expected(node, "%s", text_of(&choices));
    ARRAY_FREE(choices);
    return fallback;
}

int node_enum(Node node, const char *const *names, int fallback)
{
    int32_t count = 0;
    while (names[count])
        count++;
    int32_t index = 0;
    return to_int(node, 0, count - 1, &index) ? index : node_choice(node, names, fallback);
}

int32_t node_length(Node node, int32_t fallback)
{
    return round_to_int(node_real(node, -MAX_UNITS, MAX_UNITS, (double)fallback / UNIT) * UNIT);
}

int32_t node_speed(Node node, int32_t fallback)
{
    double units =
        node_real(node, -MAX_SPEED_UNITS, MAX_SPEED_UNITS, (double)fallback / UNIT_PER_SECOND);
    return round_to_int(units * UNIT_PER_SECOND);
}

bool split_numbers(char *text, const char *separators, double limit, double *numbers, size_t count)
{
    char *rest = NULL;
    const char *word = text ? strtok_r(text, separators, &rest) : NULL;
    for (size_t i = 0; i < count; i++, word = strtok_r(NULL, separators, &rest)) {
        double number = 0;
        if (!word || !text_to_real(word, &number) || number < -limit || number > limit)
            return false;
        numbers[i] = number;
    }
    return !word;
}

static int32_t vec_part(Node vec, size_t axis, int32_t fallback)
{
    static const char *const AXIS_NAMES[] = {"x", "y", "z"};
    Node part = node_is_list(vec) ? node_at(vec, axis) : node_require(vec, AXIS_NAMES[axis]);
    return node_length(part, fallback);
}

Vec3 node_vec(Node node, Vec3 fallback)
{
    Vec3 vec = fallback;
    if (node_is_object(node) || node_count(node, SIZE_MAX) == AXES) {
        vec.x = vec_part(node, 0, vec.x);
        vec.y = vec_part(node, 1, vec.y);
        vec.z = vec_part(node, 2, vec.z);
        node_finish(node);
        return vec;
    }
    double units[AXES];
    if (split_numbers(tidy_text(node), ",; \t()[]", MAX_UNITS, units, AXES))
        return (Vec3){round_to_int(units[0] * UNIT), round_to_int(units[1] * UNIT),
                      round_to_int(units[2] * UNIT)};
    if (node_given(node))
        node_expected(node, "[x, y, z], each from %d to %d", -MAX_UNITS, MAX_UNITS);
    return vec;
}

Vec3 node_size(Node node, Vec3 fallback)
{
    Vec3 size = node_vec(node, fallback);
    if (vec_equal(size, fallback) || (size.x > 0 && size.y > 0 && size.z > 0))
        return size;
    report_error(node_origin(node), "each part of a size must be above 0");
    return fallback;
}

const char *node_text(Node node, size_t max_bytes, const char *fallback)
{
    const char *text = json_scalar(node.value);
    if (text && strlen(text) <= max_bytes)
        return arena_text(node.file->keep, text);
    if (node_given(node))
        node_expected(node, "a text of at most %zu bytes", max_bytes);
    return fallback;
}

bool id_is_valid(const char *text)
{
    size_t length = text ? strlen(text) : 0;
    return length > 0 && length <= MAX_ID_BYTES && text[0] != ' ' && text[length - 1] != ' ' &&
           text_is_printable(text);
}

const char *node_name(Node node, const char *fallback)
{
    const char *text = tidy_text(node);
    if (id_is_valid(text))
        return arena_text(node.file->keep, text);
    if (node_given(node))
        node_expected(node, "a name of 1 to %d bytes with no control characters", MAX_ID_BYTES);
    return fallback;
}

const char *node_color(Node node, const char *fallback)
{
    const char *text = tidy_text(node);
    bool hashed = text && *text == '#';
    const char *digits = text ? text + hashed : "";
    size_t count = strspn(digits, "0123456789abcdefABCDEF");
    if (digits[count] || (count != 6 && !(count == 3 && hashed))) {
        if (node_given(node))
            node_expected(node, "a colour such as \"#3a8f4b\"");
        return fallback;
    }
    char *color = arena_text(node.file->keep, "#rrggbb");
    for (size_t i = 0; i < 6; i++)
        color[i + 1] = (char)tolower((unsigned char)digits[i * count / 6]);
    return color;
}
