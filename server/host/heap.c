#include "server/host/heap.h"

#include <malloc.h>
#include <stdint.h>
#include <sys/mman.h>
#include <unistd.h>

enum { HUGE_PAGE = 2 * 1024 * 1024 };

void heap_advise(Heap *heap)
{
    char *end = sbrk(0);
    if (!heap->advised_end) {
#ifdef M_TOP_PAD
        /* The heap then grows well ahead of its use, so that pages are advised while untouched. */
        mallopt(M_TOP_PAD, 4 * HUGE_PAGE);
#endif
        heap->advised_end = end;
    }
    if (end > heap->advised_end) {
        char *start = heap->advised_end - (uintptr_t)heap->advised_end % (uintptr_t)getpagesize();
        madvise(start, (size_t)(end - start), MADV_HUGEPAGE);
    }
    heap->advised_end = end;
}
