#include "server/net/web/page.h"

#define ZLIB_CONST
#include <dirent.h>
#include <string.h>
#include <zlib.h>

#include "base/file.h"
#include "base/text.h"

enum { MAX_PAGE_FILE_BYTES = 32 * 1024 * 1024, WITH_GZIP_HEADER = 16 };

static Slice gzip(Slice plain, Arena *arena)
{
    enum { MEMORY_LEVEL = 8 };
    z_stream stream = {.next_in = plain.bytes, .avail_in = (uInt)plain.size};
    if (deflateInit2(&stream, Z_DEFAULT_COMPRESSION, Z_DEFLATED, MAX_WBITS + WITH_GZIP_HEADER,
                     MEMORY_LEVEL, Z_DEFAULT_STRATEGY) != Z_OK)
        abort(); /* out of memory, as in base/memory.h */
    stream.avail_out = (uInt)deflateBound(&stream, plain.size);
    uint8_t *bytes = stream.next_out = memory_alloc(stream.avail_out, 1);
    deflate(&stream, Z_FINISH);
    deflateEnd(&stream);
    Slice kept = {arena_copy(arena, bytes, stream.total_out, 1), stream.total_out};
    free(bytes);
    return kept;
}

Slice page_plain(Page *page, PageFile *file)
{
    if (file->plain.bytes)
        return file->plain;
    z_stream stream = {.next_in = file->gzipped.bytes,
                       .avail_in = (uInt)file->gzipped.size,
                       .next_out = arena_alloc(&page->arena, file->plain.size, 1),
                       .avail_out = (uInt)file->plain.size};
    file->plain.bytes = stream.next_out;
    if (inflateInit2(&stream, MAX_WBITS + WITH_GZIP_HEADER) != Z_OK ||
        inflate(&stream, Z_FINISH) != Z_STREAM_END)
        abort(); /* out of memory, since the bytes are our own */
    inflateEnd(&stream);
    return file->plain;
}

static PageFile make_file(Page *page, const char *name, const char *bytes, size_t size)
{
    Slice plain = {(const uint8_t *)bytes, size};
    return (PageFile){name, gzip(plain, &page->arena), {NULL, size}};
}

static bool read_file(Arena *arena, const char *folder, const char *name, FileBytes *file,
                      Error *error)
{
    const char *path = arena_format(arena, "%s%s", folder, name);
    Error cause;
    return file_read(path, MAX_PAGE_FILE_BYTES, arena, file, &cause) ||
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

static bool read_page(Page *page, const char *folder, Arena *scratch, Error *error)
{
    FileBytes file;
    if (!read_file(scratch, folder, "/index.html", &file, error))
        return false;
    page->at_root = make_index(page, file.bytes, "./");
    page->at_play = make_index(page, file.bytes, "../");

    DIR *app = opendir(arena_format(scratch, "%s/app", folder));
    bool read = true;
    for (const struct dirent *entry; app && read && (entry = readdir(app));) {
        if (entry->d_name[0] == '.' || entry->d_type == DT_DIR)
            continue;
        const char *name = arena_format(&page->arena, "/app/%s", entry->d_name);
        read = read_file(scratch, folder, name, &file, error);
        if (read)
            ARRAY_PUSH(page->app, make_file(page, name, file.bytes, file.size));
    }
    if (app)
        closedir(app);
    return read;
}

bool page_load(Page *page, const char *folder, Error *error)
{
    Arena scratch = {0};
    bool read = read_page(page, folder, &scratch, error);
    arena_free(&scratch);
    return read;
}

PageFile *page_find(Page *page, const char *path)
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
