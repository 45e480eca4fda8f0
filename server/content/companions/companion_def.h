/* A companion, as TrinketTinker describes one. docs/make/companions.md describes the files.
 *
 * Lengths stay in the files' pixels, with +y down the screen, and times in milliseconds. */
#pragma once

#include "server/content/script/language.h"

enum {
    PIXELS_PER_UNIT = 64,
    INHERITED = -1, /* an interval that the file leaves to the level above */
    MAX_CLIP_FRAMES = 4096,
    MAX_RANDOM_CLIPS = 256,
    MAX_COMPANION_CLIPS = 1024,
    MAX_COMPANION_ANCHORS = 32,
    MAX_COMPANION_ABILITIES = 64,
};

typedef struct Pixels {
    double x, y;
} Pixels;

typedef struct PixelRect {
    int32_t x, y, width, height;
} PixelRect;

typedef enum LoopMode { LOOP_STANDARD, LOOP_PING_PONG } LoopMode;

/* The first two are bits. */
typedef enum SpriteFlip {
    SPRITE_FLIP_NONE,
    SPRITE_FLIP_HORIZONTALLY,
    SPRITE_FLIP_VERTICALLY,
    SPRITE_FLIP_BOTH,
    SPRITE_FLIP_INHERITED, /* a clip that uses the motion's */
} SpriteFlip;

/* Entry i of a clip's list applies to its frame i. */
typedef struct FrameOverrideDef {
    bool has_source_rect, has_origin;
    PixelRect source_rect;
    Pixels origin;
    double interval; /* or INHERITED */
} FrameOverrideDef;

typedef struct ClipDef {
    Query condition;
    const char *condition_text; /* or NULL */
    int32_t frame_start, frame_length;
    LoopMode loop_mode;
    double interval; /* or INHERITED */
    SpriteFlip flip;
    bool pause_movement, use_extra, nop;
    int32_t random_weight;
    LIST(FrameOverrideDef) frame_overrides;
    LIST(struct ClipDef) random_clips; /* the alternatives to this one; they have none themselves */
} ClipDef;

typedef struct KeyedClip {
    const char *key;     /* case-sensitive, with any ".N" */
    const ClipDef *clip; /* NULL where the file has a null, which blocks the fallback to "Key" */
} KeyedClip;

/* Those before MOTION_STATIC are the Lerp family, and the rest the Static family. */
typedef enum MotionClass {
    MOTION_LERP,
    MOTION_HOVER,
    MOTION_BOUNCE,
    MOTION_HOP,
    MOTION_SERPENT,
    MOTION_STATIC,
    MOTION_ORBIT,
    MOTION_RELATIVE,
} MotionClass;

typedef enum DirectionMode {
    DIRECTIONS_SINGLE,
    DIRECTIONS_R,
    DIRECTIONS_RL,
    DIRECTIONS_DRU,
    DIRECTIONS_DRUL,
} DirectionMode;

/* A class's Args. Those of other classes are zero. */
typedef struct MotionArgs {
    /* The Lerp family */
    double min, max, rate, pause, jitter;
    double velocity; /* pixels an update; -1 is the owner's speed, and below that `rate` applies */
    bool move_sync, move_sync_all, no_overlap;

    double period;           /* Hover, Bounce and Orbit; above 0 */
    double magnitude;        /* Hover */
    double perching_timeout; /* Hover; negative if it never perches */
    Pixels perching_offset;  /* Hover */
    double max_height;       /* Bounce and Hop */
    double squash;           /* Bounce */

    /* Serpent */
    int32_t segment_count, segment_alts;
    bool has_tail;
    double sparcity;

    double radius_x, radius_y, height; /* Orbit */

    /* Relative, for an owner who faces down, right, up and left */
    Pixels offsets[4];
    double layers[4];
} MotionArgs;

typedef enum AnchorMode {
    ANCHOR_OWNER,
    ANCHOR_MONSTER,
    ANCHOR_FORAGE,
    ANCHOR_STONE,
    ANCHOR_TWIG,
    ANCHOR_WEED,
    ANCHOR_DIG_SPOT,
    ANCHOR_OBJECT,
    ANCHOR_CROP,
    ANCHOR_SHAKEABLE,
    ANCHOR_TERRAIN_FEATURE,
    ANCHOR_FARM_ANIMAL,
    ANCHOR_PET,
    ANCHOR_NPC,
} AnchorMode;

/* As they are spelled in clip keys such as "Anchor.Forage". */
extern const char *const ANCHOR_MODE_NAMES[];

typedef LIST(const char *) NameList;

typedef struct AnchorDef {
    AnchorMode mode;
    double range, stop_range;
    NameList filters;    /* names to avoid */
    bool filters_invert; /* they are instead the only names allowed */
    NameList required_abilities;
    bool active; /* it requires no ability, or one that the companion has */
} AnchorDef;

typedef enum Proc {
    PROC_ALWAYS,
    PROC_SYNC,
    PROC_FOOTSTEP,
    PROC_RECEIVE_DAMAGE,
    PROC_DAMAGE_MONSTER,
    PROC_SLAY_MONSTER,
    PROC_TIMER,
    PROC_TRIGGER,
    PROC_WARPED,
    PROC_INTERACT,
    PROC_TOOL_CHANGE,
    PROC_TINKER_INVENTORY_CHANGE,
} Proc;

typedef struct CompanionAbility {
    const char *id; /* or NULL */
    const char *ability_class;
    Proc proc;
    double proc_timer;  /* a Timer's period or another's cooldown; none unless above 0 */
    int32_t sync_index; /* the ability that a Sync follows, or -1. It never leads back to this */
    int32_t damage_threshold;
    Query condition;
    const char *condition_text; /* or NULL */
    const char *oneshot;        /* ProcOneshotAnim, or NULL */
    const char *sound;          /* ProcSound, or NULL */
} CompanionAbility;

/* The size of a frame, and how many stand in a row of the sheet. */
typedef struct SheetDef {
    int32_t width, height, columns;
} SheetDef;

typedef struct CompanionDef {
    const char *id, *name;
    const char *look, *color;            /* each may be NULL */
    const char *texture, *texture_extra; /* likewise */
    SheetDef sheet;
    MotionClass motion;
    MotionArgs args;
    DirectionMode direction_mode;
    LoopMode loop_mode;
    int32_t frame_start, frame_length; /* a length of 0 is invisible outside clips */
    double interval;
    SpriteFlip flip;
    bool always_moving;
    bool needs_line_of_sight; /* Collision is Line */
    Pixels offset;
    LIST(AnchorDef) anchors;
    LIST(CompanionAbility) abilities; /* of the first level */
    LIST(KeyedClip) clips;            /* in the file's order */
} CompanionDef;

/* The entry with exactly that key, or NULL. */
const KeyedClip *companion_clip_keyed(const CompanionDef *companion, const char *key);
