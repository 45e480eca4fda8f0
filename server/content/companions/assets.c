#include "server/content/companions/assets.h"

#include <json.h>

enum { MAX_LISTED = 200 };

Assets assets_new(Diagnostics *diagnostics)
{
    return (Assets){.companions = json_object_new_object(),
                    .trinkets = json_object_new_object(),
                    .diagnostics = diagnostics};
}

void assets_finish(Assets *assets)
{
    for (size_t i = 0; i < assets->files.count; i++) {
        AssetFile *file = assets->files.items[i];
        if (file->subjects.count > MAX_LISTED)
            text_append_format(&file->ignored, "; and %zu more", file->subjects.count - MAX_LISTED);
        if (file->subjects.count > 0 && !assets->incomplete)
            report_warning((Origin){assets->diagnostics, file->path, ""}, "ignored: %s",
                           text_of(&file->ignored));
        ARRAY_FREE(file->ignored);
        name_table_free(&file->subjects);
    }
    json_object_put(assets->companions);
    json_object_put(assets->trinkets);
    name_table_free(&assets->authors);
    name_table_free(&assets->included);
    ARRAY_FREE(assets->files);
    name_table_free(&assets->files_by_path);
    name_table_free(&assets->packs_translated);
    name_table_free(&assets->translations);
    listings_free(&assets->listings);
    arena_free(&assets->arena);
}

bool assets_open(Assets *assets, JsonFile *file, const char *path)
{
    bool opened = json_file_open(file, path, &assets->arena, assets->diagnostics);
    assets->incomplete |= !opened;
    return opened;
}

AssetFile *assets_file(Assets *assets, const char *path)
{
    AssetFile *file = name_table_get(&assets->files_by_path, path);
    if (file)
        return file;
    file = ARENA_NEW(&assets->arena, AssetFile);
    file->path = arena_text(&assets->arena, path);
    ARRAY_PUSH(assets->files, file);
    name_table_put(&assets->files_by_path, file->path, file);
    return file;
}

void assets_ignore(Assets *assets, AssetFile *file, const char *subject, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    const char *item = arena_vformat(&assets->arena, format, arguments);
    va_end(arguments);
    subject = subject ? arena_text(&assets->arena, subject) : item;
    if (name_table_get(&file->subjects, subject))
        return;
    name_table_put(&file->subjects, subject, file);
    if (file->subjects.count <= MAX_LISTED)
        text_append_format(&file->ignored, "%s%s", file->subjects.count > 1 ? "; " : "", item);
}

void assets_credit(Assets *assets, AssetFile *file, const char *id, bool whole)
{
    Authors *authors = name_table_get(&assets->authors, id);
    if (!authors) {
        authors = ARENA_NEW(&assets->arena, Authors);
        name_table_put(&assets->authors, arena_text(&assets->arena, id), authors);
    }
    if (whole || !authors->creator)
        *authors = (Authors){file, NULL};
    else if (file != authors->creator)
        authors->editor = file;
}
