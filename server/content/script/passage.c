#include "server/content/script/passage.h"

#include "base/hash.h"

static bool is_inline(const Op *op)
{
    return op->form && (op->form->does & (DOES_SHOW | DOES_STYLE));
}

/* At either end, these are nothing that a translator would move. */
static bool is_padding(const Op *op)
{
    const char *name = op->form->name;
    return text_equal(name, "line") || text_equal(name, "spd") || text_equal(name, "fwait");
}

uint64_t passage_key(const char *source)
{
    return hash_text(0, source) | 1;
}

static void mark(Op *ops, size_t count)
{
    TextBuffer source = {0};
    for (size_t i = 0; i < count; i++)
        text_append(&source, ops[i].source);
    uint64_t key = passage_key(text_of(&source));
    for (size_t i = 0; i < count; i++)
        ops[i].wording = (Wording){key, (int32_t)i, !text_equal(ops[i].form->name, "string")};
    ARRAY_FREE(source);
}

void passages_mark(Op *ops, size_t count)
{
    for (size_t first = 0; first < count; first++) {
        if (!is_inline(&ops[first]) || is_padding(&ops[first]))
            continue;
        size_t last = first;
        for (size_t i = first; i < count && is_inline(&ops[i]); i++)
            last = is_padding(&ops[i]) ? last : i;
        mark(ops + first, last - first + 1);
        first = last;
    }
}

Script passage_at(Script script, size_t index)
{
    const Op *first = &script.items[index];
    size_t count = 0;
    while (index + count < script.count && first[count].wording.passage &&
           (size_t)first[count].wording.piece == count)
        count++;
    return (Script){first, count};
}
