/* A companion's entry: its looks and its motion. */
#include <json.h>
#include <string.h>

#include "server/content/art/reading.h"
#include "server/content/companions/reading.h"

enum { MAX_VARIANTS = 4096, MAX_FRAME_PIXELS = 4096, USUAL_PIXELS = 16, USUAL_FRAMES = 4 };

static const char *const UNSUPPORTED_IN_ENTRY[] = {"AbilitiesShared",
                                                   "AbilityUnlockConditions",
                                                   "Chatter",
                                                   "EnableCondition",
                                                   "EnableFailMessage",
                                                   "Inventory",
                                                   "MinLevel",
                                                   "Motions",
                                                   "VariantUnlockConditions",
                                                   NULL};
static const char *const UNSUPPORTED_IN_MOTION[] = {
    "DirectionRotate", "HideDuringEvents", "LayerDepth",    "RepeatCount",
    "RepeatFrameSets", "RepeatInterval",   "SpeechBubbles", NULL};
static const char *const UNSUPPORTED_IN_VARIANT[] = {"AltVariants",
                                                     "AttachedTAS",
                                                     "Bounding",
                                                     "HatEquip",
                                                     "HatPosition",
                                                     "LightSource",
                                                     "Name",
                                                     "NPC",
                                                     "Portrait",
                                                     "ShadowScale",
                                                     "ShowBreathing",
                                                     "Tether",
                                                     "TextureExtraSourceRect",
                                                     "TextureScale",
                                                     "TextureSourceRect",
                                                     "TrinketNameArguments",
                                                     "TrinketSpriteIndex",
                                                     NULL};

/* Where the looks may be given: the entry itself, its first variant, and what variants share. */
typedef struct Looks {
    Node layers[3];
} Looks;

static Node look_setting(const Looks *looks, const char *key, Node (*get)(Node, const char *))
{
    Node found = get(looks->layers[0], key);
    for (size_t i = 1; i < COUNT_OF(looks->layers); i++) {
        Node below = get(looks->layers[i], key);
        if (!found.value)
            found = below;
    }
    return found;
}

/* TrinketTinker writes -1 for a size that is left open. */
static int32_t read_size(const Looks *looks, const char *key, int32_t usual)
{
    int32_t size = node_int(look_setting(looks, key, read_setting), -1, MAX_FRAME_PIXELS, usual);
    return size > 0 ? size : usual;
}

/* Of the game's many ways to write a colour, only #rrggbb is known here. */
static const char *read_color_mask(Node node)
{
    const char *text = json_scalar(node.value);
    if (text && *text == '#' && strlen(text) == strlen("#rrggbb"))
        return node_color(node, NULL);
    if (node.value)
        report_warning(node_origin(node), "only #rrggbb is understood");
    return NULL;
}

static void read_looks(Loader *loader, Node entry, CompanionDef *def)
{
    Node variants = node_get(entry, "Variants");
    size_t count = node_count(variants, MAX_VARIANTS);
    Node base = node_get(entry, "VariantsBase");
    Looks looks = {{entry, count ? node_at(variants, 0) : base, base}};
    if (count > 1)
        report_warning(node_origin(variants), "the variants after the first");
    def->sheet.width = read_size(&looks, "Width", USUAL_PIXELS);
    def->sheet.height = read_size(&looks, "Height", USUAL_PIXELS);
    def->sheet.columns =
        read_size(&looks, "Columns", def->frame_length ? def->frame_length : USUAL_FRAMES);
    def->texture = node_text(look_setting(&looks, "Texture", node_get), MAX_TEXT_BYTES, NULL);
    def->texture_extra =
        node_text(look_setting(&looks, "TextureExtra", node_get), MAX_TEXT_BYTES, NULL);
    art_add_sheet(loader, def->texture, def->sheet.width, def->sheet.height);
    art_add_sheet(loader, def->texture_extra, def->sheet.width, def->sheet.height);
    def->look = art_read_look(loader, node_get(entry, "look"), ART_LOOK, ART_LOOK);
    def->color = node_color(node_get_either(entry, "color", "colour"),
                            read_color_mask(look_setting(&looks, "ColorMask", read_setting)));
    for (size_t i = count ? 1 : 2; i < COUNT_OF(looks.layers); i++) {
        node_get(looks.layers[i], "Id"); /* only for patches to find it by */
        if (node_object(looks.layers[i]))
            finish_object(looks.layers[i], UNSUPPORTED_IN_VARIANT);
    }
}

/* Mods can add classes, so one that is not known is no error. */
static MotionClass read_motion_class(Node node)
{
    const char *name = node_text(node, MAX_TEXT_BYTES, MOTION_CLASS_NAMES[MOTION_LERP]);
    int index = text_find_loosely(MOTION_CLASS_NAMES, name);
    if (index < 0)
        report_warning(node_origin(node), "there is no class \"%.80s\", so it moves as Lerp", name);
    return index < 0 ? MOTION_LERP : (MotionClass)index;
}

static void read_motion(Loader *loader, Node node, CompanionDef *def)
{
    static const char *const COLLISIONS[] = {"None", "Line", NULL};
    node_object(node);
    def->motion = read_motion_class(read_setting(node, "MotionClass"));
    def->args = read_motion_args(node_get(node, "Args"), def->motion);
    def->direction_mode = (DirectionMode)node_enum(read_setting(node, "DirectionMode"),
                                                   DIRECTION_MODE_NAMES, DIRECTIONS_SINGLE);
    def->loop_mode =
        (LoopMode)node_enum(read_setting(node, "LoopMode"), LOOP_MODE_NAMES, LOOP_STANDARD);
    def->frame_start = node_int(read_setting(node, "FrameStart"), 0, MAX_FRAME_INDEX, 0);
    def->frame_length =
        node_int(read_setting(node, "FrameLength"), 0, MAX_CLIP_FRAMES, USUAL_FRAMES);
    def->interval = node_real(read_setting(node, "Interval"), 0, MAX_MILLISECONDS, 100);
    def->flip =
        (SpriteFlip)node_enum(read_setting(node, "Flip"), SPRITE_FLIP_NAMES, SPRITE_FLIP_NONE);
    def->always_moving = node_bool(read_setting(node, "AlwaysMoving"), false);
    def->needs_line_of_sight = node_enum(read_setting(node, "Collision"), COLLISIONS, 0) == 1;
    def->offset = read_pixels(read_setting(node, "Offset"));
    read_anchors(node_get(node, "Anchors"), def);
    read_clips(loader, node_get_either(node, "AnimClips", "Clips"), def);
    finish_object(node, UNSUPPORTED_IN_MOTION);
}

static bool is_name(const char *text)
{
    return text && *text && strlen(text) <= MAX_ID_BYTES && text_is_printable(text);
}

/* The game has no limit on a name, so this one is put on one line and cut to fit. */
static const char *trinket_name(const Assets *assets, const char *id, Arena *keep)
{
    Json *trinket = json_object_object_get(assets->trinkets, id);
    const char *text = json_scalar(json_loose_member(trinket, "DisplayName"));
    if (!text)
        return id;
    size_t length = strnlen(text, MAX_ID_BYTES);
    while (length && !text_is_utf8(text, length))
        length--;
    char *name = arena_slice(keep, text, length);
    for (char *space = name; (space = strpbrk(space, "\t\r\n"));)
        *space = ' ';
    return is_name(name) ? name : id;
}

static CompanionDef read_entry(const Assets *assets, Loader *loader, Node entry)
{
    Arena *keep = entry.file->keep;
    CompanionDef def = {.id = arena_text(keep, node_key(entry))};
    if (!is_name(def.id))
        report_error(node_origin(entry),
                     "a companion's id has 1 to %d bytes and no control characters", MAX_ID_BYTES);
    node_object(entry);
    node_get(entry, "Id");
    def.name = node_name(node_get_either(entry, "name", "DisplayName"),
                         trinket_name(assets, def.id, keep));
    read_abilities(loader, node_get(entry, "Abilities"), &def);
    Node motion = node_get(entry, "Motion");
    read_motion(loader, motion, &def);
    const Authors *authors = name_table_get(&assets->authors, def.id);
    if (!node_given(motion) && !authors->creator->plain)
        def.frame_length = 0; /* a trinket that only has abilities */
    read_looks(loader, entry, &def);
    finish_object(entry, UNSUPPORTED_IN_ENTRY);
    return def;
}

/* Errors are passed on. Warnings join the file's list, where each key and cause is named once. */
static void pass_on(Assets *assets, const Authors *authors, const Diagnostics *faults)
{
    const char *edited =
        authors->editor ? arena_format(&assets->arena, " (as edited by %s)", authors->editor->path)
                        : "";
    size_t unreported = faults->errors;
    ARRAY_EACH (const Diagnostic, fault, faults->list) {
        if (fault->severity == SEVERITY_ERROR) {
            report_error((Origin){assets->diagnostics, authors->creator->path, fault->place},
                         "%s%s", fault->cause, edited);
            unreported--;
            continue;
        }
        const char *key = strrchr(fault->place, '.');
        const char *subject = arena_format(&assets->arena, "%s %s", key ? key : "", fault->cause);
        if (text_equal(fault->cause, UNSUPPORTED))
            assets_ignore(assets, authors->creator, subject, "%s", fault->place);
        else
            assets_ignore(assets, authors->creator, subject, "%s (%s)", fault->place, fault->cause);
    }
    assets->diagnostics->errors += unreported;
}

CompanionList read_companions(Assets *assets, Loader *loader, Arena *arena)
{
    const char *last =
        assets->files.count ? assets->files.items[assets->files.count - 1]->path : "";
    JsonFile file = {.origin = {assets->diagnostics, last, ""},
                     .root = json_object_get(assets->companions),
                     .keep = arena};
    NodeList entries = node_members(json_file_root(&file), MAX_COMPANIONS);
    CompanionDef *companions = ARENA_ARRAY(arena, CompanionDef, entries.count);
    for (size_t i = 0; i < entries.count; i++) {
        Diagnostics faults = {0};
        file.origin.diagnostics = &faults;
        companions[i] = read_entry(assets, loader, entries.items[i]);
        pass_on(assets, name_table_get(&assets->authors, companions[i].id), &faults);
        diagnostics_free(&faults);
    }
    json_file_close(&file);
    return (CompanionList){companions, entries.count};
}
