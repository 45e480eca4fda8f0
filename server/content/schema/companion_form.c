/* The keys of a plain companion file. A pack's files are another game's, and have no schema. */
#include "server/content/companions/reading.h"
#include "server/content/schema/form.h"

#define PART(title, rows) FORM(FORM_OBJECT, .name = (title), .keys = (rows), .any_case = true)
#define PIXELS ANYTHING
#define TIME REAL(0, 86400000)
#define AMOUNT REAL(-86400000, 86400000)
#define INTEGER WHOLE(-2147483648.0, 2147483647)
#define PATCH_ID KEY("Id", ANYTHING, "For patches to find it by")

static const Key ARGS[] = {
    KEY("Min", AMOUNT, "Of Lerp and its kin", .usual = "96"),
    KEY("Max", TIME, "Of Lerp and its kin", .usual = "1280"),
    KEY("Rate", TIME, "Of Lerp and its kin", .usual = "400"),
    KEY("Pause", TIME, "Of Lerp and its kin", .usual = "0"),
    KEY("Jitter", TIME, "Of Lerp and its kin", .usual = "0"),
    KEY("Velocity", AMOUNT, "Of Lerp and its kin", .usual = "-2"),
    KEY("MoveSync", BOOLEAN, "Of Lerp and its kin", .usual = "false"),
    KEY("MoveSyncAll", BOOLEAN, "Of Lerp and its kin", .usual = "false"),
    KEY("NoOverlap", BOOLEAN, "Of Lerp and its kin", .usual = "true"),
    KEY("Magnitude", AMOUNT, "Of Hover", .usual = "16"),
    KEY("Period", REAL(1, 86400000), "Of Hover, Bounce, Orbit"),
    KEY("PerchingTimeout", AMOUNT, "Of Hover", .usual = "-1"),
    KEY("PerchingOffset", PIXELS, "Of Hover"),
    KEY("MaxHeight", AMOUNT, "Of Bounce, Hop"),
    KEY("Squash", AMOUNT, "Of Bounce", .usual = "0"),
    KEY("SegmentCount", WHOLE(0, 4096), "Of Serpent", .usual = "5"),
    KEY("SegmentAlts", WHOLE(0, 4096), "Of Serpent", .usual = "1"),
    KEY("HasTail", BOOLEAN, "Of Serpent", .usual = "true"),
    KEY("Sparcity", TIME, "Of Serpent", .usual = "3.5"),
    KEY("RadiusX", AMOUNT, "Of Orbit", .usual = "96"),
    KEY("RadiusY", AMOUNT, "Of Orbit", .usual = "40"),
    KEY("Height", AMOUNT, "Of Orbit", .usual = "64"),
    KEY("OffsetD", PIXELS, "Of Relative"),
    KEY("OffsetR", PIXELS, "Of Relative"),
    KEY("OffsetU", PIXELS, "Of Relative"),
    KEY("OffsetL", PIXELS, "Of Relative"),
    KEY("LayerD", AMOUNT, "Of Relative", .usual = "0"),
    KEY("LayerR", AMOUNT, "Of Relative", .usual = "0"),
    KEY("LayerU", AMOUNT, "Of Relative", .usual = "0"),
    KEY("LayerL", AMOUNT, "Of Relative", .usual = "0"),
    {0},
};

static const Key FRAMES[] = {
    KEY("FrameStart", WHOLE(0, 65535), "The first frame of the sheet", .usual = "0"),
    KEY("FrameLength", WHOLE(0, 4096), "How many frames"),
    KEY("Interval", TIME, "The milliseconds of a frame"),
    KEY("LoopMode", CHOICE_OF("loop_mode", LOOP_MODE_NAMES), "The order of the frames"),
    KEY("Flip", CHOICE_OF("flip", SPRITE_FLIP_NAMES), "Mirrors the picture"),
    {0},
};

static const Key FRAME_OVERRIDE[] = {
    KEY("SourceRect", PIXELS, "X, Y, Width and Height on the sheet"),
    KEY("Origin", PIXELS, "X and Y in pixels"),
    KEY("Interval", TIME, "This frame's milliseconds"),
    {0},
};

static const Form CLIP_FORM;

static const Key CLIP[] = {
    {.group = FRAMES},
    KEY("Condition", STRING, "A query that must hold for it to play"),
    KEY("PauseMovement", BOOLEAN, "Stops the companion meanwhile", .usual = "false"),
    KEY("UseExtra", BOOLEAN, "Takes its frames from TextureExtra", .usual = "false"),
    KEY("Nop", BOOLEAN, "Takes time, but shows nothing of its own", .usual = "false"),
    KEY("FrameOverrides", LIST_OF(EITHER(PART("frame_override", FRAME_OVERRIDE), NOTHING)),
        "Changes to single frames"),
    KEY("RandomClips", LIST_OF(EITHER(&CLIP_FORM, NOTHING)), "Alternatives to this clip"),
    KEY("RandomWeight", WHOLE(0, 1000000), "Its share among the alternatives", .usual = "1"),
    PATCH_ID,
    {0},
};

static const Form CLIP_FORM = {FORM_OBJECT, .name = "clip", .keys = CLIP, .any_case = true};

static const Key ANCHOR[] = {
    KEY("Mode", CHOICE_OF("anchor_mode", ANCHOR_MODE_NAMES), "What it goes after"),
    KEY("Range", REAL(0, 1000000), "How far from the owner, in pixels", .usual = "640"),
    KEY("StopRange", REAL(0, 1000000), "How near it goes, in pixels", .usual = "0"),
    KEY("Filters", LIST_OF(STRING), "Names of entities, or kinds of actor"),
    KEY("RequiredAbilities", LIST_OF(STRING), "It needs an ability of one of these classes"),
    PATCH_ID,
    {0},
};

static const Key MOTION[] = {
    KEY("MotionClass", CHOICE_OF("motion_class", MOTION_CLASS_NAMES), "How it follows"),
    KEY("Args", PART("args", ARGS), "The settings of that class"),
    KEY("DirectionMode", CHOICE_OF("direction_mode", DIRECTION_MODE_NAMES),
        "The directions that the sheet has frames for"),
    {.group = FRAMES},
    KEY("AlwaysMoving", BOOLEAN, "Plays its moving frames even at rest", .usual = "false"),
    KEY("Collision", CHOICE("collision", "None", "Line"), "With Line, its owner must see a target"),
    KEY("Offset", PIXELS, "X and Y in pixels"),
    KEY("Anchors", LIST_OF(PART("anchor", ANCHOR)), "What it goes after, by priority"),
    KEY("AnimClips", TABLE_OF(EITHER(&CLIP_FORM, NOTHING)), "Its clips, by key", .alias = "Clips"),
    {0},
};

static const Key ABILITY[] = {
    KEY("Id", STRING, "For ProcSyncId to name"),
    KEY("AbilityClass", STRING, "What anchors can require"),
    KEY("Proc", CHOICE_OF("proc", PROC_NAMES), "When it fires"),
    KEY("ProcTimer", AMOUNT, "The least milliseconds between firings"),
    KEY("ProcSyncId", STRING, "The ability that a Sync follows"),
    KEY("ProcSyncIndex", INTEGER, "The same, by index", .usual = "0"),
    KEY("DamageThreshold", INTEGER, "The least damage that fires it", .usual = "-1"),
    KEY("Condition", STRING, "A query that must hold for it to fire"),
    KEY("ProcOneshotAnim", STRING, "The key of the clip that it plays"),
    KEY("ProcSound", ANYTHING, "The name of the sound that it plays"),
    {0},
};

static const Key LOOKS[] = {
    KEY("Width", WHOLE(-1, 4096), "Of a frame, in pixels", .usual = "16"),
    KEY("Height", WHOLE(-1, 4096), "Of a frame, in pixels", .usual = "16"),
    KEY("Columns", WHOLE(-1, 4096), "Frames in a row of the sheet"),
    KEY("Texture", STRING, "The sheet"),
    KEY("TextureExtra", STRING, "A second sheet"),
    KEY("ColorMask", STRING, "#rrggbb, if there is no `color`"),
    {0},
};

static const Form VARIANT = {FORM_OBJECT, .name = "variant",
                             .keys = KEYS({.group = LOOKS}, PATCH_ID), .any_case = true};

static const Key COMPANION[] = {
    KEY("id", STRING, "What scripts call it; the file's name by default"),
    KEY("name", STRING, "Shown to players", .alias = "DisplayName"),
    KEY("look", STRING, "The name of a look, or a picture's path"),
    KEY("color", COLOR, "For clients to draw it", .alias = "colour"),
    {.group = LOOKS},
    KEY("Motion", PART("motion", MOTION), "How it moves and is animated"),
    KEY("Abilities", LIST_OF(LIST_OF(PART("ability", ABILITY))), "What sets off its clips"),
    KEY("Variants", LIST_OF(&VARIANT), "The first supplies missing looks"),
    KEY("VariantsBase", &VARIANT, "Supplies the looks that are still missing"),
    {0},
};

const Form COMPANION_FORM = {FORM_OBJECT, .name = "companion", .keys = COMPANION, .any_case = true};

const Form COMPANIONS_FORM = {FORM_EITHER, .of = &COMPANION_FORM,
                              .other = TABLE_OF(&COMPANION_FORM)};
