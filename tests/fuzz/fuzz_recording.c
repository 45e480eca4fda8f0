#include <string.h>

#include "server/host/recording/layout.h"
#include "tests/fuzz/fuzz.h"

/* Otherwise almost no change would get past a block's checksum. */
static void mend_checksums(uint8_t *bytes, size_t size)
{
    for (size_t at = MAGIC_SIZE; at + BLOCK_HEAD_SIZE <= size;) {
        uint32_t head[3];
        memcpy(head, bytes + at, sizeof head);
        if (head[0] > size - at - BLOCK_HEAD_SIZE)
            return;
        head[2] = block_checksum((Slice){bytes + at + BLOCK_HEAD_SIZE, head[0]});
        memcpy(bytes + at, head, sizeof head);
        at += BLOCK_HEAD_SIZE + (size_t)head[0];
    }
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    uint8_t *bytes = memcpy(NEW_ARRAY(uint8_t, size), data, size);
    mend_checksums(bytes, size);
    Decoder decoder = {0};
    RecordingEntry entry = {.type = ENTRY_STEP};
    Error error;
    bool readable = decoder_open(&decoder, (Slice){bytes, size}, &error);
    while (readable && (entry.type == ENTRY_STEP || entry.type == ENTRY_HASH))
        readable = decoder_next(&decoder, &entry, &error);
    decoder_free(&decoder);
    free(bytes);
    return 0;
}
