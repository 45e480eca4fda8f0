/* Turning a companion's entry into its definition. Private to companions/.
 *
 * A warning reported here becomes an item of the one warning that its file gets. */
#pragma once

#include "server/content/companions/assets.h"
#include "server/content/companions/companion_def.h"
#include "server/content/loader.h"

enum { MAX_PIXELS = 1000000, MAX_MILLISECONDS = 86400000, MAX_FRAME_INDEX = 65535 };

extern const char *const LOOP_MODE_NAMES[],
    *const SPRITE_FLIP_NAMES[], *const MOTION_CLASS_NAMES[], *const DIRECTION_MODE_NAMES[],
                                                                 *const PROC_NAMES[];

/* values.c */

/* A member that is not free text. One that still holds a {{token}} counts as left out. */
Node read_setting(Node object, const char *key);

/* The cause of a warning about a key that TrinketTinker has and Springberry does without. */
extern const char UNSUPPORTED[];

/* As node_finish, for an object of which TrinketTinker also has these keys, NULL-terminated. */
void finish_object(Node object, const char *const *unsupported);

/* "x,y", [x, y] or {"X": x, "Y": y}. Absent is 0,0. */
Pixels read_pixels(Node node);

/* The same forms, with Width and Height. */
PixelRect read_rect(Node node);

/* A query, which is false if it has a fault, and its text. Outside a world, `loader` has no folder
 * and its world only a vocabulary. */
Query read_condition(Loader *loader, Node node, const char **text);

/* args.c */

typedef enum ArgType { ARG_TYPE_REAL, ARG_TYPE_INT, ARG_TYPE_BOOL, ARG_TYPE_PIXELS } ArgType;

/* A member of MotionArgs, as some classes have it. */
typedef struct ArgRow {
    const char *name; /* NULL ends the table */
    unsigned classes; /* a bit for each MotionClass */
    size_t offset;
    ArgType type;
    double usual, least;
} ArgRow;

extern const ArgRow MOTION_ARGS[];

MotionArgs read_motion_args(Node node, MotionClass motion);

/* clips.c */

void read_clips(Loader *loader, Node node, CompanionDef *def);

/* abilities.c */

void read_abilities(Loader *loader, Node levels, CompanionDef *def);

/* After the abilities, which decide whether an anchor is active. */
void read_anchors(Node list, CompanionDef *def);

/* definition.c */

typedef LIST(CompanionDef) CompanionList;

/* Reads every companion of the assets into `arena`. */
CompanionList read_companions(Assets *assets, Loader *loader, Arena *arena);

/* print.c */

void companions_append_json(TextBuffer *out, CompanionList companions);
