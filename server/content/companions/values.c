/* The kinds of value that only companions have. */
#include <string.h>

#include "server/content/companions/reading.h"
#include "server/content/script/reading.h"

const char *const LOOP_MODE_NAMES[] = {"Standard", "PingPong", NULL};
const char *const SPRITE_FLIP_NAMES[] = {"None", "FlipHorizontally", "FlipVertically",
                                         "FlipHorizontally, FlipVertically", NULL};
const char *const MOTION_CLASS_NAMES[] = {"Lerp",   "Hover", "Bounce",   "Hop", "Serpent",
                                          "Static", "Orbit", "Relative", NULL};
const char *const DIRECTION_MODE_NAMES[] = {"Single", "R", "RL", "DRU", "DRUL", NULL};
const char *const PROC_NAMES[] = {
    "Always", "Sync",    "Footstep", "ReceiveDamage", "DamageMonster", "SlayMonster",
    "Timer",  "Trigger", "Warped",   "Interact",      "ToolChange",    "TinkerInventoryChange",
    NULL};

Node read_setting(Node object, const char *key)
{
    Node member = node_get(object, key);
    const char *text = json_scalar(member.value);
    if (text && strstr(text, "{{")) {
        report_warning(node_origin(member), "the token in \"%.80s\" has no value", text);
        member.value = NULL;
    }
    return member;
}

const char UNSUPPORTED[] = "not supported";

void finish_object(Node object, const char *const *unsupported)
{
    for (; *unsupported; unsupported++) {
        if (!json_loose_key(object.value, *unsupported))
            continue;
        Node member = node_get(object, *unsupported);
        if (member.value)
            report_warning(node_origin(member), "%s", UNSUPPORTED);
    }
    node_finish(object);
}

/* The first `count` of X, Y, Width and Height. */
static void read_numbers(Node node, double *numbers, size_t count)
{
    static const char *const KEYS[] = {"X", "Y", "Width", "Height"};
    char *text = arena_text(&node.file->scratch, json_scalar(node.value));
    if (node_is_object(node) || node_count(node, SIZE_MAX) == count) {
        for (size_t i = 0; i < count; i++)
            numbers[i] =
                node_real(node_is_list(node) ? node_at(node, i) : read_setting(node, KEYS[i]),
                          -MAX_PIXELS, MAX_PIXELS, 0);
        node_finish(node);
    } else if (node.value && !split_numbers(text, ",; \t()", MAX_PIXELS, numbers, count)) {
        node_expected(node, "%s in pixels", count == 2 ? "\"x,y\"" : "{X, Y, Width, Height}");
    }
}

Pixels read_pixels(Node node)
{
    double parts[2] = {0};
    read_numbers(node, parts, COUNT_OF(parts));
    return (Pixels){parts[0], parts[1]};
}

PixelRect read_rect(Node node)
{
    double parts[4] = {0};
    read_numbers(node, parts, COUNT_OF(parts));
    if (parts[2] < 0 || parts[3] < 0)
        report_error(node_origin(node), "a rectangle's width and height cannot be negative");
    return (PixelRect){round_to_int(parts[0]), round_to_int(parts[1]), round_to_int(parts[2]),
                       round_to_int(parts[3])};
}

Query read_condition(Loader *loader, Node node, const char **text)
{
    Query query;
    Error error;
    *text = node_text(node, MAX_QUERY_BYTES, NULL);
    if (!query_parse(&loader->world->vocabulary, *text, node.file->keep, &query, &error))
        report_warning(node_origin(node), "counts as false: %s", error.message);
    else if (loader->folder && !query_check(loader, &query, &error))
        report_warning(node_origin(node), "%s", error.message);
    return query;
}
