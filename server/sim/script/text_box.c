#include "server/sim/script/text_box.h"

#include <string.h>

enum { MAX_BOX_BYTES = 32 * 1024, MAX_BOX_SPANS = 1024 };

/* clang-format off */
static LAYOUT(span_layout, Span, MEMBER(text), MEMBER(color), MEMBER(cue), MEMBER(entity), MEMBER(value),
    MEMBER(wording, UNSHOWN));

LAYOUT(text_box_layout, TextBox,
    ARRAY_MEMBER(spans, STRUCT(span_layout)), MEMBER(shown), ARRAY_MEMBER(plain, UNSHOWN),
    MEMBER(color), MEMBER(bytes), MEMBER(texts));
/* clang-format on */

void text_box_write(TextBox *box, const char *text)
{
    if (!*text)
        return;
    ARRAY_PUSH(box->spans,
               (Span){.text = arena_text(pool_arena(&box->texts), text), .color = box->color});
    text_append(&box->plain, text);
    box->bytes += strlen(text);
}

void text_box_cue(TextBox *box, const char *cue, int32_t entity, int32_t value)
{
    ARRAY_PUSH(
        box->spans,
        (Span){.cue = arena_text(pool_arena(&box->texts), cue), .entity = entity, .value = value});
}

void text_box_half_line(TextBox *box)
{
    text_box_cue(box, "halfline", 0, 0);
    if (text_box_has_text(box))
        text_append(&box->plain, "\n");
}

void text_box_clear(TextBox *box)
{
    bool had_text = text_box_has_text(box);
    box->plain.count = 0;
    if (box->shown == box->spans.count) {
        box->spans.count = box->shown = box->bytes = 0;
        pool_release(&box->texts);
    } else if (had_text) {
        text_box_cue(box, "blank", 0, 0);
    }
}

bool text_box_has_text(const TextBox *box)
{
    return box->plain.count > 0;
}

bool text_box_has_unseen_text(const TextBox *box)
{
    for (size_t i = box->shown; i < box->spans.count; i++)
        if (box->spans.items[i].text)
            return true;
    return false;
}

bool text_box_is_overfull(const TextBox *box)
{
    return box->bytes > MAX_BOX_BYTES || box->spans.count > MAX_BOX_SPANS;
}

DialogueBox text_box_show(TextBox *box)
{
    DialogueBox shown = {.text = text_of(&box->plain),
                         .spans = {box->spans.items, box->spans.count},
                         .shown = (int32_t)box->shown};
    box->shown = box->spans.count;
    return shown;
}

void text_box_free(TextBox *box)
{
    layout_release(text_box_layout(NULL), box);
    *box = (TextBox){0};
}
