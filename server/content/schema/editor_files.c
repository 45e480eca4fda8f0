#include "server/content/schema/editor_files.h"

#include <errno.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/text.h"
#include "server/content/folder.h"
#include "server/content/schema/building.h"
#include "server/content/schema/json_schema.h"
#include "server/content/schema/tiled_project.h"

/* Hidden, so that nothing in it is taken for content. */
#define OWN_FOLDER ".editor"

static const char OBJECT_TYPES[] = OWN_FOLDER "/objecttypes.json";

static const struct {
    const char *name;
    const Form *form;
    const char *const *files;
} SCHEMAS[] = {
    {"world", &WORLD_FORM, (const char *const[]){"/world.json*", NULL}},
    {"map", &MAP_FORM, (const char *const[]){"/maps/*.json*", NULL}},
    {"items", &ITEMS_FORM, (const char *const[]){"/items/**/*.json*", "!*recipes*", NULL}},
    {"recipes", &RECIPES_FORM, (const char *const[]){"*recipes*.json*", "!/.editor/*", NULL}},
    {"picture", &PICTURE_FORM, (const char *const[]){"/art/**/*.json*", NULL}},
    {"companions", &COMPANIONS_FORM, (const char *const[]){"/companions/*.json*", NULL}},
};

typedef struct Writer {
    const char *folder;
    Diagnostics *diagnostics;
    ARRAY(const char *) made; /* files and folders that were not there, in order */
    Arena arena;
} Writer;

static const char *path_of(Writer *writer, const char *relative)
{
    return arena_format(&writer->arena, "%s/%s", writer->folder, relative);
}

static bool exists(const char *path)
{
    struct stat status;
    return lstat(path, &status) == 0;
}

/* A world may be a stranger's, so a link must not lead the writing out of it. */
static bool make_folder(Writer *writer, const char *relative)
{
    Origin origin = {writer->diagnostics, path_of(writer, relative), ""};
    struct stat status;
    bool made = mkdir(origin.file, 0777) == 0;
    if (made)
        ARRAY_PUSH(writer->made, origin.file);
    if (!made && errno != EEXIST)
        report_error(origin, "cannot make this folder: %s", strerror(errno));
    else if (lstat(origin.file, &status) != 0 || !S_ISDIR(status.st_mode))
        report_error(origin, "this must be a folder, and not a file or a link");
    else
        return true;
    return false;
}

/* Replaces the file whole or not at all. */
static void write_json(Writer *writer, const char *path, Json *value)
{
    const char *text = json_object_to_json_string_ext(
        value, JSON_C_TO_STRING_PRETTY | JSON_C_TO_STRING_SPACED | JSON_C_TO_STRING_NOSLASHESCAPE);
    const char *draft = arena_format(&writer->arena, "%s.%d~", path, (int)getpid());
    if (!exists(path))
        ARRAY_PUSH(writer->made, path);
    FILE *file = fopen(draft, "wx");
    bool ok = file && fprintf(file, "%s\n", text) > 0 && fflush(file) == 0;
    if (file && fclose(file) != 0)
        ok = false;
    if (ok && rename(draft, path) == 0)
        return;
    report_error((Origin){writer->diagnostics, path, ""}, "cannot write this file: %s",
                 strerror(errno));
    if (file)
        unlink(draft);
}

static const char *schema_path(Writer *writer, size_t index)
{
    return arena_format(&writer->arena, OWN_FOLDER "/%s.schema.json", SCHEMAS[index].name);
}

static void write_schemas(Writer *writer)
{
    for (size_t i = 0; i < COUNT_OF(SCHEMAS); i++) {
        Json *schema = json_schema_of(SCHEMAS[i].form);
        write_json(writer, path_of(writer, schema_path(writer, i)), schema);
        json_object_put(schema);
    }
}

/* The settings may have comments, which rewriting them would lose. */
static void check_settings(Writer *writer, const char *path)
{
    FileBytes file;
    Error error;
    if (!file_read(path, MAX_CONTENT_FILE_BYTES, &writer->arena, &file, &error) ||
        !strstr(file.bytes, OWN_FOLDER "/"))
        report_warning((Origin){writer->diagnostics, path, ""},
                       "this is left as it is; for the schemas to apply, copy into it what is in "
                       "%s/settings.json",
                       OWN_FOLDER);
}

static void write_settings(Writer *writer)
{
    Json *settings = pair("files.associations", pair("*.json", json_object_new_string("jsonc")));
    Json *list = put(settings, "json.schemas", json_object_new_array());
    for (size_t i = 0; i < COUNT_OF(SCHEMAS); i++)
        put_text(append(list, pair("fileMatch", list_of_texts(SCHEMAS[i].files))), "url",
                 arena_format(&writer->arena, "./%s", schema_path(writer, i)));
    write_json(writer, path_of(writer, OWN_FOLDER "/settings.json"), settings);
    const char *path = path_of(writer, ".vscode/settings.json");
    if (exists(path))
        check_settings(writer, path);
    else if (make_folder(writer, ".vscode"))
        write_json(writer, path, settings);
    json_object_put(settings);
}

/* The file's value, for the caller to put; NULL after an error. */
static Json *read_json(Writer *writer, const char *path, json_type type)
{
    JsonFile file;
    if (!json_file_open(&file, path, &writer->arena, writer->diagnostics))
        return NULL;
    Json *root = json_object_is_type(file.root, type) ? json_object_get(file.root) : NULL;
    if (!root)
        node_expected(json_file_root(&file), type == json_type_array ? "a list" : "an object");
    json_file_close(&file);
    return root;
}

static void write_object_types(Writer *writer)
{
    const char *path = path_of(writer, OBJECT_TYPES);
    Json *types = exists(path) ? read_json(writer, path, json_type_array) : json_object_new_array();
    if (!types)
        return;
    tiled_object_types_complete(types);
    write_json(writer, path, types);
    json_object_put(types);
}

/* Without one, Tiled 1.8 ignores a project that is named on its command line. */
static void write_session(Writer *writer, const char *project)
{
    const char *stem = path_stem(project, &writer->arena);
    const char *path = path_of(writer, arena_format(&writer->arena, "%s.tiled-session", stem));
    if (exists(path))
        return;
    Json *session = pair("project", json_object_new_string(strrchr(project, '/') + 1));
    write_json(writer, path, session);
    json_object_put(session);
}

static void write_project(Writer *writer)
{
    FileSearch search = {.endings = (const char *const[]){".tiled-project", NULL},
                         .diagnostics = writer->diagnostics,
                         .arena = &writer->arena};
    file_search_add(&search, writer->folder);
    bool found = search.paths.count > 0;
    const char *path = found ? search.paths.items[0] : path_of(writer, "game.tiled-project");
    file_search_free(&search);
    Json *project = found ? read_json(writer, path, json_type_object) : NULL;
    if (found && !project)
        return;
    project = tiled_project_complete(project, OBJECT_TYPES);
    write_json(writer, path, project);
    json_object_put(project);
    write_session(writer, path);
}

static bool write_all(const char *folder, bool undo, Diagnostics *diagnostics)
{
    size_t errors = diagnostics->errors;
    Writer writer = {folder, .diagnostics = diagnostics};
    if (make_folder(&writer, OWN_FOLDER)) {
        write_schemas(&writer);
        write_settings(&writer);
        write_object_types(&writer);
        write_project(&writer);
    }
    bool written = diagnostics->errors == errors;
    for (size_t i = writer.made.count; undo && !written && i-- > 0;)
        remove(writer.made.items[i]);
    ARRAY_FREE(writer.made);
    arena_free(&writer.arena);
    return written;
}

bool editor_files_write(const char *folder, Diagnostics *diagnostics)
{
    return write_all(folder, false, diagnostics);
}

bool editor_files_write_or_undo(const char *folder, Diagnostics *diagnostics)
{
    return write_all(folder, true, diagnostics);
}
