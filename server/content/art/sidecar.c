#include "server/content/art/sidecar.h"

#include <ctype.h>
#include <string.h>

#include "server/content/art/media.h"
#include "server/content/json/value.h"

enum { MAX_POSES = 64, MAX_POSE_FRAMES = 512, MAX_WORDS = 16, MAX_WORD_BYTES = 32 };
enum { USUAL_FPS = 8, MAX_FPS = 60, MAX_SIZE_UNITS = 1000, MAX_ANCHOR = 10 };

static const char *const POSES[] = {"idle",    "walk",   "rise",  "fall", "item_get", "inert",
                                    "trapped", "wobble", "swing", "on",   "top",      NULL};
static const char *const FACINGS[] = {"up", "down", "left", "right", NULL};

void sidecar_defaults(ArtInfo *info)
{
    info->frame_width = info->width;
    info->frame_height = info->height;
    info->anchor_x = ANCHOR_WHOLE / 2;
    info->anchor_y = ANCHOR_WHOLE;
    info->faces = FACES_RIGHT;
}

static size_t errors_in(Node node)
{
    return node.file->origin.diagnostics->errors;
}

/* False if it is absent or faulty. */
static bool read_pair(Node node, const char *form, double min, double max, double pair[2])
{
    if (!node_given(node))
        return false;
    if (!node_is_list(node) || node_count(node, SIZE_MAX) != 2) {
        node_expected(node, "%s", form);
        return false;
    }
    size_t errors = errors_in(node);
    for (size_t i = 0; i < 2; i++) {
        if (!node_given(node_at(node, i)))
            node_expected(node_at(node, i), "a number");
        pair[i] = node_real(node_at(node, i), min, max, min);
    }
    return errors_in(node) == errors;
}

static bool read_frame(Node node, ArtInfo *info)
{
    double frame[2];
    if (!read_pair(node, "[width, height] in pixels", 1, MAX_PICTURE_PIXELS, frame))
        return !node_given(node);
    int32_t width = (int32_t)frame[0];
    int32_t height = (int32_t)frame[1];
    if (width != frame[0] || height != frame[1] || info->width % width || info->height % height) {
        report_error(node_origin(node),
                     "frames of %g by %g do not fill a picture of %d by %d pixels", frame[0],
                     frame[1], info->width, info->height);
        return false;
    }
    info->frame_width = width;
    info->frame_height = height;
    return true;
}

/* The pose's name as clients spell it, or NULL after a warning. */
static const char *read_pose_name(Node node)
{
    const char *key = node_key(node);
    const char *dot = strchr(key, '.');
    const char *first = dot ? arena_slice(&node.file->scratch, key, (size_t)(dot - key)) : key;
    int pose = text_find_loosely(POSES, first);
    int facing = dot ? text_find_loosely(FACINGS, dot + 1) : 0;
    if (pose >= 0 && facing >= 0)
        return dot ? arena_format(node.file->keep, "%s.%s", POSES[pose], FACINGS[facing])
                   : POSES[pose];
    const char *nearest = pose < 0 ? text_nearest(POSES, first) : NULL;
    if (nearest)
        report_warning(node_origin(node), "there is no such pose; did you mean \"%s\"?", nearest);
    else if (pose < 0)
        report_warning(node_origin(node), "there is no such pose");
    else
        report_warning(node_origin(node), "a facing is up, down, left or right");
    return NULL;
}

/* {"frames": FRAMES, "fps": N}, or just FRAMES. `room` is how many more the sidecar may list. */
static ArtPose read_pose(Node node, const ArtInfo *info, size_t room)
{
    bool full = node_is_object(node);
    Node list = full ? node_require(node, "frames") : node;
    double fps = full ? node_real(node_get(node, "fps"), 0.01, MAX_FPS, USUAL_FPS) : USUAL_FPS;
    if (full)
        node_finish(node);
    size_t count = node_count(list, MAX_POSE_FRAMES);
    if (count > room) {
        report_error(node_origin(list), "the poses list more than %d frames in all",
                     MAX_POSE_FRAMES);
        count = 0;
    }
    int32_t last = info->width / info->frame_width * (info->height / info->frame_height) - 1;
    int32_t *frames = ARENA_ARRAY(node.file->keep, int32_t, count);
    for (size_t i = 0; i < count; i++)
        frames[i] = node_int(node_at(list, i), 0, last, 0);
    return (ArtPose){read_pose_name(node), {frames, count}, round_to_int(1000 / fps)};
}

static void read_poses(Node node, ArtInfo *info)
{
    NodeList members = node_members(node, MAX_POSES);
    ArtPose *poses = ARENA_ARRAY(node.file->keep, ArtPose, members.count);
    info->poses.items = poses;
    size_t room = MAX_POSE_FRAMES;
    ARRAY_EACH (const Node, member, members) {
        ArtPose pose = read_pose(*member, info, room);
        room -= pose.frames.count;
        if (pose.name && pose.frames.count > 0)
            poses[info->poses.count++] = pose;
    }
}

static void read_words(Node list, ArtInfo *info)
{
    size_t count = node_count(list, MAX_WORDS);
    const char **words = ARENA_ARRAY(list.file->keep, const char *, count);
    info->words.items = words;
    for (size_t i = 0; i < count; i++) {
        char *word = arena_text(list.file->keep, node_text(node_at(list, i), MAX_WORD_BYTES, ""));
        for (char *c = word; *c; c++)
            *c = (char)tolower((unsigned char)*c);
        if (*word)
            words[info->words.count++] = word;
    }
}

void sidecar_read(Node root, ArtInfo *info)
{
    if (!node_object(root))
        return;
    double pair[2];
    if (read_pair(node_get(root, "size"), "[width, height] in units", 0.01, MAX_SIZE_UNITS, pair)) {
        info->size_x = round_to_int(pair[0] * UNIT);
        info->size_y = round_to_int(pair[1] * UNIT);
    }
    if (read_pair(node_get(root, "anchor"), "[x, y] as fractions", -MAX_ANCHOR, MAX_ANCHOR, pair)) {
        info->anchor_x = round_to_int(pair[0] * ANCHOR_WHOLE);
        info->anchor_y = round_to_int(pair[1] * ANCHOR_WHOLE);
    }
    info->stance = (Stance)node_choice(node_get(root, "stance"), STANCE_NAMES, STANCE_UPRIGHT);
    info->color = node_color(node_get_either(root, "color", "colour"), NULL);
    info->tint = node_bool(node_get(root, "tint"), false);
    info->faces = (Faces)node_choice(node_get(root, "faces"), FACES_NAMES, (int)info->faces);
    Node poses = node_get(root, "poses");
    if (read_frame(node_get(root, "frame"), info))
        read_poses(poses, info);
    read_words(node_get(root, "words"), info);
    node_finish(root);
}
