/* The built page, read once, so that no request ever names a file on the disk. */
#pragma once

#include "base/arena.h"
#include "protocol/wire/message.h"

typedef struct PageFile {
    const char *name;
    Slice plain, gzipped;
} PageFile;

/* All zeroes is no page. */
typedef struct Page {
    Arena arena;
    PageFile at_root, at_play; /* index.html, with the base that suits each address */
    ARRAY(PageFile) app;
} Page;

bool page_load(Page *page, const char *folder, Error *error);
const PageFile *page_find(const Page *page, const char *path); /* a request's path; or NULL */
void page_free(Page *page);
