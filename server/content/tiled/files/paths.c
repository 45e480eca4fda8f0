/* The files that Tiled's files name, none of which may lie outside the world. */
#include <string.h>
#include <unistd.h>

#include "base/path.h"
#include "server/content/tiled/files/reading.h"

/* A map, a template, its tileset and a template for one of that tileset's shapes. */
enum { MAX_OPEN_FILES = 4 };

typedef struct SharedFile {
    const void *contents; /* NULL after errors */
    bool open;
} SharedFile;

static bool is_within(TiledReader *reader, const char *path)
{
    if (!reader->root)
        return true;
    Arena scratch = {0};
    const char *real = path_resolve(path, &scratch);
    size_t length = text_equal(reader->root, "/") ? 0 : strlen(reader->root);
    bool within = strncmp(real, reader->root, length) == 0 && real[length] == '/';
    arena_free(&scratch);
    return within;
}

/* Takes out "." and "..", as Tiled does without asking the disk. Any ".." that is left leads. */
static const char *tidy(const char *path, Arena *arena)
{
    char *out = arena_alloc(arena, strlen(path) + 2, 1);
    size_t end = 0;
    size_t depth = 0;
    while (*(path += strspn(path, "/\\"))) {
        size_t length = strcspn(path, "/\\");
        bool up = text_equal_slice("..", path, length);
        if (up && depth > 0) {
            for (end--, depth--; end > 0 && out[end - 1] != '/';)
                end--;
        } else if (!text_equal_slice(".", path, length)) {
            memcpy(out + end, path, length);
            end += length;
            out[end++] = '/';
            depth += !up;
        }
        path += length;
    }
    out[end > 0 ? end - 1 : 0] = '\0';
    return out;
}

static const char *on_disk(TiledReader *reader, const char *relative)
{
    return *relative == '/' ? relative : folder_path(&reader->listings, reader->folder, relative);
}

const char *path_in_world(Part part, const char *written)
{
    TiledReader *reader = part.reader;
    Arena *arena = &reader->arena;
    if (!*written || strlen(written) > MAX_TILED_PATH)
        return NULL;
    if (strchr("/\\:", *written) || written[1] == ':')
        return reader->root ? NULL : arena_text(arena, written);
    const char *from = part.element->document->relative;
    if (*from == '/')
        return arena_format(arena, "%s/%s", path_folder(from, arena), written);
    const char *relative = tidy(arena_format(arena, "%s/../%s", from, written), arena);
    if (reader->root && text_equal_slice("..", relative, strcspn(relative, "/")))
        return NULL;
    const char *path = on_disk(reader, relative);
    if (!is_within(reader, path))
        return NULL;
    path += strlen(reader->folder);
    return path + strspn(path, "/");
}

const char *path_required(Part part, const char *written)
{
    const char *relative = path_in_world(part, written);
    if (relative)
        return relative;
    if (!*written || strlen(written) > MAX_TILED_PATH)
        report_error(part_origin(part), "a file's path has 1 to %d bytes", MAX_TILED_PATH);
    else
        report_error(part_origin(part),
                     "\"%s\" leads out of the world's folder; copy the file in, and choose the "
                     "copy in Tiled",
                     written);
    return NULL;
}

bool document_open(Document *document, TiledReader *reader, const char *path, const char *relative,
                   const char *tag)
{
    Origin origin = {reader->diagnostics, arena_text(&reader->arena, path), ""};
    *document = (Document){.origin = origin, .relative = relative};
    if (!is_within(reader, path)) {
        source_record(origin)->read = true;
        report_error(origin, "it leads out of the world's folder; copy the file in");
        return false;
    }
    Source source;
    if (!source_read(&source, origin, &document->arena))
        return false;
    bool xml = source.text[strspn(source.text, " \t\r\n")] == '<';
    if (!(xml ? document_parse_xml : document_parse_json)(document, &source))
        return false;
    if (text_equal(document->root->tag, tag))
        return true;
    report_error(origin, "this is not a %s that Tiled saved", tag);
    return false;
}

const void *shared_file(Part part, const char *written, NameTable *known, const char *tag,
                        const void *(*read)(Part root))
{
    TiledReader *reader = part.reader;
    const char *relative = path_required(part, written);
    if (!relative)
        return NULL;
    SharedFile *file = name_table_get(known, relative);
    if ((file && file->open) || reader->open_files == MAX_OPEN_FILES) {
        report_error(part_origin(part), "templates and tilesets lead on and on from \"%s\"",
                     written);
        return NULL;
    }
    if (!file) {
        file = ARENA_NEW(&reader->arena, SharedFile);
        name_table_put(known, relative, file);
        const char *path = on_disk(reader, relative);
        size_t errors = reader->diagnostics->errors;
        Document document = {0};
        file->open = true;
        reader->open_files++;
        if (access(path, F_OK) != 0)
            report_error(part_origin(part), "the %s \"%s\" is missing: there is no %s", tag,
                         written, path);
        else if (document_open(&document, reader, path, relative, tag))
            file->contents = read((Part){reader, document.root, ""});
        reader->open_files--;
        file->open = false;
        if (reader->diagnostics->errors > errors)
            file->contents = NULL;
        arena_free(&document.arena);
    }
    reader->spoiled |= !file->contents;
    return file->contents;
}

TiledImage image_read(Part part)
{
    Part image = part_child(part, "image");
    const char *source = element_get(image.element, "source");
    if (element_child(image.element, "data"))
        report_error(part_origin(image), "this image is embedded; save it as a file of its own");
    if (!source || !*source)
        return (TiledImage){0};
    return (TiledImage){
        .path = path_required(image, source),
        .width = part_int(image, "width", 0, MAX_TILED_PIXELS, 0),
        .height = part_int(image, "height", 0, MAX_TILED_PIXELS, 0),
        .transparent = part_colour_text(image, "trans"),
    };
}
