#include "server/host/admin/watch.h"

#include <stdatomic.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>
#include <uv.h>

#include "base/hash.h"
#include "base/thread.h"
#include "server/content/art/media.h"
#include "server/content/folder.h"
#include "server/content/tables/table.h"

enum {
    REST_NS = 80 * 1000 * 1000,
    REST_PER_WORK = 4,   /* a folder so large that a look is slow gets fewer of them */
    MOST_UNSETTLED = 12, /* looks, after which files that keep changing are read anyway */
};

struct Watch {
    const char *folder;
    uint64_t known;
    void (*wake)(void *context);
    void *context;
    atomic_bool changed;

    pthread_t thread;
    uv_mutex_t mutex;
    uv_cond_t stop_asked;
    bool stopping;
};

/* Saves, recordings and what editors keep for themselves all end otherwise. */
static bool is_content(const char *path)
{
    static const char *const OTHER_ENDINGS[] = {".tmx", ".tmj", ".tsx", ".tsj",           ".tx",
                                                ".tj",  ".xml", ".po",  ".tiled-project", NULL};
    const char *ending = strrchr(path, '.');
    return ending && (text_find_loosely(TABLE_ENDINGS, ending) >= 0 ||
                      text_find_loosely(OTHER_ENDINGS, ending) >= 0 || media_type_of(path));
}

/* Every reload is logged, so a log.txt among the files would bring on the next. */
static bool is_log(const struct stat *file)
{
    struct stat log;
    return fstat(STDERR_FILENO, &log) == 0 && log.st_dev == file->st_dev &&
           log.st_ino == file->st_ino;
}

uint64_t watch_fingerprint(const char *folder)
{
    Arena arena = {0};
    Diagnostics ignored = {0};
    FileSearch search = {.recursive = true, .diagnostics = &ignored, .arena = &arena};
    file_search_add(&search, folder);
    uint64_t hash = 0;
    ARRAY_EACH (const char *, path, search.paths) {
        struct stat file;
        if (!is_content(*path) || stat(*path, &file) != 0 || is_log(&file))
            continue;
        const int64_t facts[] = {(int64_t)file.st_ino, file.st_size,        file.st_mtim.tv_sec,
                                 file.st_mtim.tv_nsec, file.st_ctim.tv_sec, file.st_ctim.tv_nsec};
        hash = hash_bytes(hash_text(hash, *path), facts, sizeof facts);
    }
    file_search_free(&search);
    diagnostics_free(&ignored);
    arena_free(&arena);
    return hash;
}

/* False if the watch is to stop. */
static bool rest(Watch *watch, uint64_t nanoseconds)
{
    uv_mutex_lock(&watch->mutex);
    if (!watch->stopping)
        uv_cond_timedwait(&watch->stop_asked, &watch->mutex, nanoseconds);
    bool going_on = !watch->stopping;
    uv_mutex_unlock(&watch->mutex);
    return going_on;
}

/* A change counts once two looks in a row agree, so that a save is seldom read half done. */
static void *keep_watch(void *context)
{
    Watch *watch = context;
    uint64_t last = watch->known;
    uint64_t work_ns = 0;
    int unsettled = 0;
    while (rest(watch, REST_NS + REST_PER_WORK * work_ns)) {
        uint64_t began = uv_hrtime();
        uint64_t seen = watch_fingerprint(watch->folder);
        work_ns = uv_hrtime() - began;
        if (seen == watch->known) {
            unsettled = 0;
        } else if (seen == last || ++unsettled == MOST_UNSETTLED) {
            unsettled = 0;
            watch->known = seen;
            watch->changed = true;
            watch->wake(watch->context);
        }
        last = seen;
    }
    return NULL;
}

static void watch_free(Watch *watch)
{
    uv_cond_destroy(&watch->stop_asked);
    uv_mutex_destroy(&watch->mutex);
    free(watch);
}

Watch *watch_start(const char *folder, uint64_t known, void (*wake)(void *context), void *context)
{
    Watch *watch = NEW(Watch);
    *watch = (Watch){.folder = folder, .known = known, .wake = wake, .context = context};
    uv_mutex_init(&watch->mutex);
    uv_cond_init(&watch->stop_asked);
    if (thread_start(&watch->thread, keep_watch, watch) == 0)
        return watch;
    watch_free(watch);
    return NULL;
}

bool watch_take_change(Watch *watch)
{
    return watch && atomic_exchange(&watch->changed, false);
}

void watch_stop(Watch *watch)
{
    if (!watch)
        return;
    uv_mutex_lock(&watch->mutex);
    watch->stopping = true;
    uv_cond_signal(&watch->stop_asked);
    uv_mutex_unlock(&watch->mutex);
    pthread_join(watch->thread, NULL);
    watch_free(watch);
}
