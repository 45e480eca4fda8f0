/* The built page, read once, so that no request ever names a file on the disk. */
#pragma once

#include "base/arena.h"
#include "protocol/wire/message.h"

typedef struct PageFile {
    const char *name;
    Slice gzipped;
    Slice plain; /* only its size, until page_plain is asked: every browser takes gzip */
} PageFile;

/* All zeroes is no page. */
typedef struct Page {
    Arena arena;
    PageFile at_root, at_play; /* index.html, with the base that suits each address */
    ARRAY(PageFile) app;
} Page;

bool page_load(Page *page, const char *folder, Error *error);
PageFile *page_find(Page *page, const char *path); /* a request's path; or NULL */
Slice page_plain(Page *page, PageFile *file);
void page_free(Page *page);
