/* The Args of each motion class. */
#include "server/content/companions/reading.h"

enum {
    HOVER = 1 << MOTION_HOVER,
    BOUNCE = 1 << MOTION_BOUNCE,
    HOP = 1 << MOTION_HOP,
    SERPENT = 1 << MOTION_SERPENT,
    LERP_FAMILY = (1 << MOTION_STATIC) - 1,
    ORBIT = 1 << MOTION_ORBIT,
    RELATIVE = 1 << MOTION_RELATIVE,
    ANY = -MAX_MILLISECONDS, /* as the least value */
};

#define AT(member, type) offsetof(MotionArgs, member), ARG_TYPE_##type

const ArgRow MOTION_ARGS[] = {
    {"min", LERP_FAMILY, AT(min, REAL), 96, ANY},
    {"max", LERP_FAMILY, AT(max, REAL), 1280, 0},
    {"rate", LERP_FAMILY, AT(rate, REAL), 400, 0},
    {"pause", LERP_FAMILY, AT(pause, REAL), 0, 0},
    {"jitter", LERP_FAMILY, AT(jitter, REAL), 0, 0},
    {"velocity", LERP_FAMILY, AT(velocity, REAL), -2, ANY},
    {"move_sync", LERP_FAMILY, AT(move_sync, BOOL), false, 0},
    {"move_sync_all", LERP_FAMILY, AT(move_sync_all, BOOL), false, 0},
    {"no_overlap", LERP_FAMILY, AT(no_overlap, BOOL), true, 0},
    {"magnitude", HOVER, AT(magnitude, REAL), 16, ANY},
    {"period", HOVER, AT(period, REAL), 800, 1},
    {"perching_timeout", HOVER, AT(perching_timeout, REAL), -1, ANY},
    {"perching_offset", HOVER, AT(perching_offset, PIXELS), 0, 0},
    {"max_height", BOUNCE, AT(max_height, REAL), 96, ANY},
    {"period", BOUNCE, AT(period, REAL), 400, 1},
    {"squash", BOUNCE, AT(squash, REAL), 0, ANY},
    {"max_height", HOP, AT(max_height, REAL), 128, ANY},
    {"segment_count", SERPENT, AT(segment_count, INT), 5, 0},
    {"segment_alts", SERPENT, AT(segment_alts, INT), 1, 0},
    {"has_tail", SERPENT, AT(has_tail, BOOL), true, 0},
    {"sparcity", SERPENT, AT(sparcity, REAL), 3.5, 0},
    {"radius_x", ORBIT, AT(radius_x, REAL), 96, ANY},
    {"radius_y", ORBIT, AT(radius_y, REAL), 40, ANY},
    {"height", ORBIT, AT(height, REAL), 64, ANY},
    {"period", ORBIT, AT(period, REAL), 1000, 1},
    {"offset_d", RELATIVE, AT(offsets[0], PIXELS), 0, 0},
    {"offset_r", RELATIVE, AT(offsets[1], PIXELS), 0, 0},
    {"offset_u", RELATIVE, AT(offsets[2], PIXELS), 0, 0},
    {"offset_l", RELATIVE, AT(offsets[3], PIXELS), 0, 0},
    {"layer_d", RELATIVE, AT(layers[0], REAL), 0, ANY},
    {"layer_r", RELATIVE, AT(layers[1], REAL), 0, ANY},
    {"layer_u", RELATIVE, AT(layers[2], REAL), 0, ANY},
    {"layer_l", RELATIVE, AT(layers[3], REAL), 0, ANY},
    {0},
};

static void read_arg(Node node, const ArgRow *row, void *value)
{
    if (row->type == ARG_TYPE_REAL)
        *(double *)value = node_real(node, row->least, MAX_MILLISECONDS, row->usual);
    else if (row->type == ARG_TYPE_INT)
        *(int32_t *)value = node_int(node, 0, MAX_CLIP_FRAMES, (int32_t)row->usual);
    else if (row->type == ARG_TYPE_BOOL)
        *(bool *)value = node_bool(node, row->usual != 0);
    else
        *(Pixels *)value = read_pixels(node);
}

static MotionArgs read_rows(Node node, MotionClass motion)
{
    MotionArgs args = {0};
    node_object(node);
    for (const ArgRow *row = MOTION_ARGS; row->name; row++)
        if (row->classes & (1U << motion))
            read_arg(read_setting(node, row->name), row, (char *)&args + row->offset);
    node_finish(node);
    if (motion < MOTION_STATIC && args.min >= args.max)
        report_error(node_origin(node), "Min must be below Max");
    return args;
}

/* As in TrinketTinker, one faulty value puts them all back to their defaults. */
MotionArgs read_motion_args(Node node, MotionClass motion)
{
    Origin *origin = &node.file->origin;
    Diagnostics *diagnostics = origin->diagnostics;
    Diagnostics faults = {0};
    origin->diagnostics = &faults;
    MotionArgs args = read_rows(node, motion);
    origin->diagnostics = diagnostics;
    ARRAY_EACH (const Diagnostic, fault, faults.list)
        report_warning((Origin){diagnostics, origin->file, fault->place}, "%s%s", fault->cause,
                       fault->severity == SEVERITY_ERROR ? ", so all Args have their defaults"
                                                         : "");
    if (faults.errors > 0) {
        node.value = NULL;
        args = read_rows(node, motion);
    }
    diagnostics_free(&faults);
    return args;
}
