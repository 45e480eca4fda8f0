/* A translator's PO file, and then each of its translations against its source. */
#include <string.h>

#include "server/content/texts/marks.h"
#include "server/content/texts/po.h"
#include "tests/fuzz/fuzz.h"

/* A translation that is accepted may hold no command or value that its source lacks. */
static void translate(const PoEntry *entry, TextUse use, Arena *arena)
{
    Text text = {entry->source, .uses = use};
    text.pieces = marks_cut(&text, text.source, arena);
    Translation translation;
    Error error = {0};
    if (!marks_translate(&text, entry->translation, arena, &translation, &error)) {
        fuzz_require(*error.message);
        return;
    }
    ARRAY_EACH (const TextPiece, piece, translation.pieces)
        fuzz_require(!piece->is_mark ||
                     (piece->origin < text.pieces.count &&
                      strcmp(piece->text, text.pieces.items[piece->origin].text) == 0));
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    Arena arena = {0};
    Diagnostics diagnostics = {0};
    Source source;
    PoFile file = {0};
    if (source_decode(&source, fuzz_file(data, size, &arena), (Origin){&diagnostics, "po", ""},
                      &arena))
        file = po_parse(&source, &arena);
    fuzz_require(file.entries.count == 0 || diagnostics.errors == 0);
    ARRAY_EACH (const PoEntry, entry, file.entries) {
        fuzz_require(*entry->source && entry->translation);
        translate(entry, USE_PASSAGE, &arena);
        translate(entry, entry->context ? USE_PAGE : USE_BUILT_IN, &arena);
    }
    diagnostics_free(&diagnostics);
    arena_free(&arena);
    return 0;
}
