#include "server/cli/prove/files.h"

#include <dirent.h>
#include <errno.h>
#include <fnmatch.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/path.h"
#include "server/cli/prove/record.h"

/* The files of a proof, and how each begins. */
static const struct {
    const char *pattern, *signature;
} OURS[] = {
    {"goal.sbrec", RECORDING_MAGIC},
    {"furthest.sbrec", RECORDING_MAGIC},
    {"trap-[0-9]*.sbrec", RECORDING_MAGIC},
    {"map-*.svg", PICTURE_SIGNATURE},
};

static bool fail(Error *error, const char *verb, const char *path)
{
    return error_set(error, "cannot %s %s: %s; name another folder with --out", verb, path,
                     strerror(errno));
}

static const char *signature_for(const char *name)
{
    for (size_t i = 0; i < COUNT_OF(OURS); i++)
        if (fnmatch(OURS[i].pattern, name, 0) == 0)
            return OURS[i].signature;
    return NULL;
}

static bool begins_with(const char *path, const char *signature)
{
    char start[sizeof PICTURE_SIGNATURE];
    struct stat status;
    FILE *file = lstat(path, &status) == 0 && S_ISREG(status.st_mode) ? fopen(path, "rb") : NULL;
    if (!file)
        return false;
    size_t size = fread(start, 1, strlen(signature), file);
    fclose(file);
    return text_equal_slice(signature, start, size);
}

/* Checks that the files with our names are ours, and removes them if asked to. */
static bool sweep(const char *folder, bool removes, Error *error)
{
    DIR *listing = opendir(folder);
    if (!listing)
        return fail(error, "use", folder);
    Arena arena = {0};
    bool sound = true;
    for (const struct dirent *entry; sound && (entry = readdir(listing));) {
        const char *signature = signature_for(entry->d_name);
        if (!signature)
            continue;
        const char *path = arena_format(&arena, "%s/%s", folder, entry->d_name);
        if (!begins_with(path, signature))
            sound =
                error_set(error, "%s is not from a proof; name another folder with --out", path);
        else if (removes && unlink(path) != 0)
            sound = fail(error, "replace", path);
    }
    closedir(listing);
    arena_free(&arena);
    return sound;
}

bool proof_folder_prepare(const char *folder, Error *error)
{
    char *path = memory_copy_text(folder);
    for (char *slash = strchr(path + 1, '/'); slash; slash = strchr(slash + 1, '/')) {
        *slash = '\0';
        mkdir(path, 0777);
        *slash = '/';
    }
    free(path);
    if (mkdir(folder, 0777) != 0 && errno != EEXIST)
        return fail(error, "make", folder);
    return sweep(folder, false, error) &&
           (access(folder, W_OK) == 0 || fail(error, "write to", folder));
}

typedef struct Writer {
    const char *folder;
    Report *report;
    RecordingHeader header;
    Error *error;
    bool failed;
} Writer;

/* Returns the path, or NULL once anything has failed. */
static const char *write_file(Writer *writer, const char *name, const void *bytes, size_t size)
{
    if (writer->failed)
        return NULL;
    const char *folder = writer->folder, *slash = folder[strlen(folder) - 1] == '/' ? "" : "/";
    const char *path = arena_format(&writer->report->arena, "%s%s%s", folder, slash, name);
    FILE *file = fopen(path, "wbx");
    bool whole = file && fwrite(bytes, 1, size, file) == size;
    if (file && fclose(file) == 0 && whole)
        return path;
    writer->failed = !fail(writer->error, "write", path);
    if (file)
        unlink(path);
    return NULL;
}

static const char *write_recording(Writer *writer, const char *name, const Route *route)
{
    Bytes bytes = record_route(writer->report->world, route, writer->header);
    const char *path = write_file(writer, name, bytes.items, bytes.count);
    ARRAY_FREE(bytes);
    return path;
}

static void write_all(Writer *writer)
{
    Report *report = writer->report;
    bool finished = report->proof->verdict == VERDICT_FINISHABLE;
    report->recording =
        write_recording(writer, finished ? "goal.sbrec" : "furthest.sbrec", &report->proof->route);
    for (size_t i = 0; i < report->traps.count; i++) {
        TrapReport *trap = &report->traps.items[i];
        const char *name = arena_format(&report->arena, "trap-%zu.sbrec", i + 1);
        trap->recording = write_recording(writer, name, trap->route);
    }
    TextBuffer picture = {0};
    for (size_t i = 0; i < report->world->maps.count; i++) {
        picture.count = 0;
        report_append_picture(&picture, report, i);
        const char *name =
            arena_format(&report->arena, "map-%s.svg", report->world->maps.items[i].id);
        report->pictures[i] = write_file(writer, name, picture.items, picture.count);
    }
    ARRAY_FREE(picture);
    report->folder = writer->failed ? NULL : writer->folder;
}

bool proof_folder_write(const char *folder, const char *world_folder, Report *report, Error *error)
{
    if (!sweep(folder, true, error))
        return false;
    if (!report_has_play(report))
        return true;
    /* A header's texts are UTF-8, which a path need not be. */
    TextBuffer world = {0};
    text_append_printable(&world, path_resolve(world_folder, &report->arena));
    RecordingHeader header = {.world = text_of(&world),
                              .world_digest = (int64_t)world_digest(world_folder),
                              .session = "proof"};
    Writer writer = {folder, report, header, .error = error};
    write_all(&writer);
    ARRAY_FREE(world);
    return !writer.failed;
}
