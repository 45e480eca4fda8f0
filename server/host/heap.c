#include "server/host/heap.h"

#include <limits.h>
#include <linux/mman.h>
#include <malloc.h>
#include <stdio.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <unistd.h>
#include <uv.h>

#include "base/text.h"

enum { HUGE_PAGE = 2 * 1024 * 1024 };

void heap_advise(Heap *heap)
{
    char *end = sbrk(0);
    if (!heap->advised_end || heap->advised_end > end)
        heap->advised_end = end - (uintptr_t)end % HUGE_PAGE;
    if (end - heap->advised_end < HUGE_PAGE)
        return;
    /* Before Linux 6.1 the second fails, and the kernel acts on the first in its own time. */
    madvise(heap->advised_end, HUGE_PAGE, MADV_HUGEPAGE);
#ifdef MADV_COLLAPSE
    madvise(heap->advised_end, HUGE_PAGE, MADV_COLLAPSE);
#endif
    heap->advised_end += HUGE_PAGE;
}

static uint64_t resource_limit(unsigned resource)
{
    struct rlimit limit;
    bool limited = getrlimit(resource, &limit) == 0 && limit.rlim_cur != RLIM_INFINITY;
    return limited ? limit.rlim_cur : UINT64_MAX;
}

void heap_share_if_limited(void)
{
#ifdef M_ARENA_MAX
    if (resource_limit(RLIMIT_AS) != UINT64_MAX)
        mallopt(M_ARENA_MAX, 1);
#endif
}

/* What follows `lead` on the first line of a file that starts so, or else nothing. */
static TextBuffer read_entry(const char *path, const char *lead)
{
    TextBuffer entry = {0};
    FILE *file = fopen(path, "re");
    if (!file)
        return entry;
    char line[PATH_MAX];
    size_t skipped = strlen(lead);
    while (entry.count == 0 && fgets(line, sizeof line, file))
        if (strncmp(line, lead, skipped) == 0)
            text_append_slice(&entry, line + skipped, strcspn(line + skipped, "\n"));
    fclose(file);
    return entry;
}

/* 0 if there is no number. */
static uint64_t read_number(const char *path, const char *lead)
{
    TextBuffer entry = read_entry(path, lead);
    uint64_t number = strtoull(text_of(&entry), NULL, 10);
    ARRAY_FREE(entry);
    return number;
}

static uint64_t least(uint64_t a, uint64_t b)
{
    return a < b ? a : b;
}

/* Before 1.45 libuv knows only the first version of control groups, and it never looks at the
 * groups above ours. */
static uint64_t group_limit(void)
{
    uint64_t limit = uv_get_constrained_memory();
    limit = limit ? limit : UINT64_MAX;
    TextBuffer group = read_entry("/proc/self/cgroup", "0::");
    text_append(&group, "/");
    for (size_t end = 0; end < group.count; end++) {
        if (group.items[end] != '/')
            continue;
        TextBuffer path = {0};
        text_append_format(&path, "/sys/fs/cgroup%.*s/memory.max", (int)end, group.items);
        uint64_t own = read_number(text_of(&path), "");
        limit = own ? least(limit, own) : limit;
        ARRAY_FREE(path);
    }
    ARRAY_FREE(group);
    return limit;
}

static uint64_t bytes_under(uint64_t limit, const char *usage)
{
    return limit - least(limit, read_number("/proc/self/status", usage) * 1024);
}

uint64_t heap_bytes_left(void)
{
    return least(bytes_under(least(uv_get_total_memory(), group_limit()), "VmRSS:"),
                 least(bytes_under(resource_limit(RLIMIT_AS), "VmSize:"),
                       bytes_under(resource_limit(RLIMIT_DATA), "VmData:")));
}
