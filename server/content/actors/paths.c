/* Path files, and what railinfo says about them. */
#include "server/content/actors/reading.h"

enum {
    MAX_PATH_POINTS = 1000,
    LEGS_PER_CURVE = 16,
    TABLE_FRAMES_PER_SECOND = 30,
    FIRST_CHAIN_TYPE = 4,
    LAST_CHAIN_TYPE = 6,
};

static PathDef *find_path(const TableLoader *reading, const char *name)
{
    PathDef *exact = name_table_get(&reading->paths, name);
    return exact ? exact : loose_table_get(&reading->loose_paths, name);
}

const PathDef *row_path(const TableLoader *reading, Row row, const char *column)
{
    const char *name = row_text(row, column);
    if (!name)
        return NULL;
    const PathDef *path = find_path(reading, name);
    if (!path)
        report_error(row_origin(row, column), "there is no path \"%s\" in maps/%s/path%s", name,
                     reading->map->id,
                     loader_suggestion(reading->loader, &reading->loose_paths, name));
    else if (path->points.count == 0 &&
             !name_table_get(&reading->loader->incomplete_maps, reading->map->id))
        report_warning(row_origin(row, column), "the path \"%s\" has no points to follow", name);
    return path && path->points.count > 0 ? path : NULL;
}

static PathDef read_points(TableLoader *reading, PathFile file)
{
    Arena *arena = &reading->loader->world->arena;
    size_t count = table_row_count(file.table);
    if (count > MAX_PATH_POINTS) {
        report_error(row_origin((Row){file.table, MAX_PATH_POINTS}, NULL),
                     "a path has at most %d points", MAX_PATH_POINTS);
        count = MAX_PATH_POINTS;
    }
    Vec3 *points = ARENA_ARRAY(arena, Vec3, count);
    for (size_t i = 0; i < count; i++) {
        Row row = {file.table, i};
        if (!row_has_position(row, "pnt0"))
            report_error(row_origin(row, NULL), "a path's point needs pnt0_x, pnt0_y and pnt0_z");
        points[i] = row_position(reading, row, "pnt0");
    }
    return (PathDef){.name = arena_text(arena, file.name),
                     .points = {points, count},
                     .anchors = {points, count}};
}

/* Editors fill the columns that they do not use with zeroes. */
static bool any_is_set(const Vec3 *controls, size_t count)
{
    for (size_t i = 0; i < count; i++)
        if (!vec_equal(controls[i], (Vec3){0}))
            return true;
    return false;
}

/* From an anchor to its out control point, on a Catmull-Rom spline. */
static Vec3 smooth_tangent(const PathDef *path, size_t index)
{
    const Vec3 *anchors = path->anchors.items;
    size_t last = path->anchors.count - 1;
    bool ring = last > 2 && vec_equal(anchors[0], anchors[last]);
    size_t before = index > 0 ? index - 1 : ring ? last - 1 : 0;
    size_t after = index < last ? index + 1 : ring ? 1 : last;
    return vec_scale(vec_sub(anchors[after], anchors[before]), 1.0 / 6);
}

static Vec3 *read_controls(TableLoader *reading, const Table *table, size_t count,
                           const char *prefix)
{
    Vec3 *controls = ARENA_ARRAY(&reading->scratch, Vec3, count);
    for (size_t i = 0; i < count; i++)
        controls[i] = row_position(reading, (Row){table, i}, prefix);
    return controls;
}

static Vec3 mix(Vec3 from, Vec3 to, double part)
{
    return vec_add(from, vec_scale(vec_sub(to, from), part));
}

static Vec3 bezier_point(const Vec3 corners[4], double part)
{
    Vec3 middle = mix(corners[1], corners[2], part);
    return mix(mix(mix(corners[0], corners[1], part), middle, part),
               mix(middle, mix(corners[2], corners[3], part), part), part);
}

static void flatten_curve(TableLoader *reading, PathDef *path, const Table *table)
{
    size_t count = path->anchors.count;
    const Vec3 *anchors = path->anchors.items;
    Vec3 *in = read_controls(reading, table, count, "pnt1");
    Vec3 *out = read_controls(reading, table, count, "pnt2");
    bool tangents = any_is_set(in, count) || any_is_set(out, count);
    for (size_t i = 0; i < count; i++) {
        if (!tangents || !row_has_position((Row){table, i}, "pnt1"))
            in[i] = vec_sub(anchors[i], smooth_tangent(path, i));
        if (!tangents || !row_has_position((Row){table, i}, "pnt2"))
            out[i] = vec_add(anchors[i], smooth_tangent(path, i));
    }
    size_t legs = (count - 1) * LEGS_PER_CURVE;
    Vec3 *points = ARENA_ARRAY(&reading->loader->world->arena, Vec3, legs + 1);
    for (size_t leg = 0; leg < legs; leg++) {
        size_t i = leg / LEGS_PER_CURVE;
        points[leg] = bezier_point((Vec3[]){anchors[i], out[i], in[i + 1], anchors[i + 1]},
                                   (double)(leg % LEGS_PER_CURVE) / LEGS_PER_CURVE);
    }
    points[legs] = anchors[count - 1];
    LIST_SET(path->points, points, legs + 1);
}

static bool read_is_curved(Row rail)
{
    const char *type = row_text(rail, "type");
    bool curved = type && text_equal_loosely(type, "Bezier");
    if (type && !curved && !text_equal_loosely(type, "Linear"))
        report_error(row_origin(rail, "type"), "expected Linear or Bezier, but found \"%s\"", type);
    return curved;
}

static int32_t read_speed(const TableLoader *reading, Row rail)
{
    double per_second = row_real(rail, "arg0", -1, INT32_MAX, 0) * reading->map->tables.scale *
                        TABLE_FRAMES_PER_SECOND;
    if (per_second > MAX_SPEED_UNITS) {
        report_warning(row_origin(rail, "arg0"),
                       "this is %g units a second and is slowed to %d; check the map's \"scale\"",
                       per_second, MAX_SPEED_UNITS);
        per_second = MAX_SPEED_UNITS;
    }
    return per_second > 0 ? clamp_int(round_to_int(per_second * UNIT_PER_SECOND), 1, INT32_MAX) : 0;
}

static void read_rail(TableLoader *reading, Row rail, PathDef *path, const Table *file)
{
    int32_t stated = row_number(rail, "num_pnt");
    if (file && stated != 0 && (size_t)stated != table_row_count(file))
        report_warning(row_origin(rail, "num_pnt"),
                       "the file of \"%s\" has %zu points, not %d; the file counts", path->name,
                       table_row_count(file), stated);
    if (read_is_curved(rail) && path->anchors.count > 1)
        flatten_curve(reading, path, file);
    path->speed = read_speed(reading, rail);
    int32_t link = row_number(rail, "do_type");
    if (link >= FIRST_CHAIN_TYPE && link <= LAST_CHAIN_TYPE)
        path->next = row_path(reading, rail, "next");
}

/* `files` holds the table of each of `paths`. */
static void read_rails(TableLoader *reading, PathDef *paths, const Table *const *files)
{
    bool *described = ARENA_ARRAY(&reading->scratch, bool, reading->path_files.count);
    for (size_t i = 0; i < table_row_count(reading->tables[RAILS]); i++) {
        Row rail = {reading->tables[RAILS], i};
        const char *name = row_text(rail, "name");
        PathDef *path = name ? find_path(reading, name) : NULL;
        if (!path) {
            report_warning(row_origin(rail, "name"), "there is no path \"%s\" in maps/%s/path",
                           name ? name : "", reading->map->id);
        } else if (described[path - paths]) {
            report_warning(row_origin(rail, "name"), "an earlier row describes \"%s\", and counts",
                           name);
        } else {
            described[path - paths] = true;
            read_rail(reading, rail, path, files[path - paths]);
        }
    }
}

void paths_read(TableLoader *reading)
{
    size_t count = reading->path_files.count;
    PathDef *paths = ARENA_ARRAY(&reading->loader->world->arena, PathDef, count);
    const Table **files = ARENA_ARRAY(&reading->scratch, const Table *, count);
    /* The empty ones go last, past the end of the list that the rules see. */
    size_t usable = 0;
    size_t end = count;
    ARRAY_EACH (const PathFile, file, reading->path_files) {
        size_t index = table_row_count(file->table) > 0 ? usable++ : --end;
        paths[index] = read_points(reading, *file);
        files[index] = file->table;
        name_table_put(&reading->paths, paths[index].name, &paths[index]);
        if (!loose_table_get(&reading->loose_paths, paths[index].name))
            loose_table_put(&reading->loose_paths, paths[index].name, &paths[index]);
    }
    LIST_SET(reading->map->tables.paths, paths, usable);
    read_rails(reading, paths, files);
}
