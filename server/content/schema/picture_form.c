/* The keys of the JSON file beside a picture. */
#include "protocol/model/art.h"
#include "server/content/schema/form.h"

#define FRAMES LIST_OF(WHOLE(0, 2147483647))

static const Key POSE[] = {
    KEY("frames", FRAMES, "Frames count from 0, row by row", .required = true),
    KEY("fps", REAL(0.01, 60), "Frames a second", .usual = "8"),
    {0},
};

static const Key PICTURE[] = {
    KEY("frame", LIST_OF(WHOLE(1, 4096)), "[width, height] of one frame, in pixels"),
    KEY("size", LIST_OF(REAL(0.01, 1000)), "[width, height] of a frame, in units"),
    KEY("anchor", LIST_OF(REAL(-10, 10)), "[x, y] of the feet, as fractions from the top left"),
    KEY("stance", CHOICE_OF("stance", STANCE_NAMES), "How the picture stands in the world"),
    KEY("color", COLOR, "For a thing that has none", .alias = "colour"),
    KEY("tint", BOOLEAN, "Multiplies the picture by the thing's colour", .usual = "false"),
    KEY("faces", CHOICE_OF("faces", FACES_NAMES), "The way that it is drawn facing"),
    KEY("poses", TABLE_OF(EITHER(OBJECT("pose", {.group = POSE}), FRAMES)),
        "The frames of each pose, such as idle, walk or walk.up"),
    KEY("words", LIST_OF(STRING), "For an icon: it also serves items with one of these words"),
    {0},
};

const Form PICTURE_FORM = {FORM_OBJECT, .name = "picture", .keys = PICTURE};
