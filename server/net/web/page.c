#include "server/net/web/page.h"

#define ZLIB_CONST
#include <dirent.h>
#include <string.h>
#include <zlib.h>

#include "base/file.h"
#include "base/text.h"

enum { MAX_PAGE_FILE_BYTES = 32 * 1024 * 1024 };

static Slice gzip(Slice plain, Arena *arena)
{
    enum { WITH_GZIP_HEADER = 16, MEMORY_LEVEL = 8 };
    z_stream stream = {.next_in = plain.bytes, .avail_in = (uInt)plain.size};
    if (deflateInit2(&stream, Z_DEFAULT_COMPRESSION, Z_DEFLATED, MAX_WBITS + WITH_GZIP_HEADER,
                     MEMORY_LEVEL, Z_DEFAULT_STRATEGY) != Z_OK)
        abort(); /* out of memory, as in base/memory.h */
    stream.avail_out = (uInt)deflateBound(&stream, plain.size);
    uint8_t *bytes = stream.next_out = arena_alloc(arena, stream.avail_out, 1);
    deflate(&stream, Z_FINISH);
    deflateEnd(&stream);
    return (Slice){bytes, stream.total_out};
}

static PageFile make_file(Page *page, const char *name, const char *bytes, size_t size)
{
    Slice plain = {(const uint8_t *)bytes, size};
    return (PageFile){name, plain, gzip(plain, &page->arena)};
}

static bool read_file(Page *page, const char *folder, const char *name, FileBytes *file,
                      Error *error)
{
    const char *path = arena_format(&page->arena, "%s%s", folder, name);
    Error cause;
    return file_read(path, MAX_PAGE_FILE_BYTES, &page->arena, file, &cause) ||
           error_set(error, "cannot read the page's %s: %s", path, cause.message);
}

/* The page's addresses are relative, so that a proxy may put it under any path. */
static PageFile make_index(Page *page, const char *html, const char *base)
{
    static const char MARK[] = "<!--base-->";
    const char *mark = strstr(html, MARK);
    if (mark)
        html = arena_format(&page->arena, "%.*s<base href=\"%s\">%s", (int)(mark - html), html,
                            base, mark + strlen(MARK));
    return make_file(page, "index.html", html, strlen(html));
}

bool page_load(Page *page, const char *folder, Error *error)
{
    FileBytes file;
    if (!read_file(page, folder, "/index.html", &file, error))
        return false;
    page->at_root = make_index(page, file.bytes, "./");
    page->at_play = make_index(page, file.bytes, "../");

    DIR *app = opendir(arena_format(&page->arena, "%s/app", folder));
    bool read = true;
    for (const struct dirent *entry; app && read && (entry = readdir(app));) {
        if (entry->d_name[0] == '.' || entry->d_type == DT_DIR)
            continue;
        const char *name = arena_format(&page->arena, "/app/%s", entry->d_name);
        read = read_file(page, folder, name, &file, error);
        if (read)
            ARRAY_PUSH(page->app, make_file(page, name, file.bytes, file.size));
    }
    if (app)
        closedir(app);
    return read;
}

const PageFile *page_find(const Page *page, const char *path)
{
    if (!page->at_root.name)
        return NULL;
    if (text_equal(path, "/"))
        return &page->at_root;
    if (strncmp(path, "/play/", strlen("/play/")) == 0)
        return &page->at_play;
    ARRAY_EACH (PageFile, file, page->app)
        if (text_equal(file->name, path))
            return file;
    return NULL;
}

void page_free(Page *page)
{
    ARRAY_FREE(page->app);
    arena_free(&page->arena);
}
