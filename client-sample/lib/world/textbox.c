#include "client-sample/lib/world/textbox.h"

#include "client-sample/lib/convert.h"

_Static_assert((int)SB_WAIT_CHOICE == WAIT_CHOICE, "the public enum has the protocol's numbers");

static void open_box(Textbox *textbox, const DialogueBox *box)
{
    Arena *arena = &textbox->arena;
    SbSpan *spans = ARENA_ARRAY(arena, SbSpan, box->spans.count);
    for (size_t i = 0; i < box->spans.count; i++) {
        const Span *span = &box->spans.items[i];
        spans[i] = (SbSpan){arena_text(arena, or_empty(span->text)), span->color,
                            arena_text(arena, or_empty(span->cue)), span->entity, span->value};
    }
    const char **choices = ARENA_ARRAY(arena, const char *, box->choices.count);
    for (size_t i = 0; i < box->choices.count; i++)
        choices[i] = arena_text(arena, or_empty(box->choices.items[i]));

    textbox->open = true;
    textbox->spans.items = spans;
    textbox->spans.count = box->spans.count;
    textbox->shown = (SbDialogue){
        .box = box->box,
        .speaker = box->speaker,
        .text = arena_text(arena, or_empty(box->text)),
        .wait = (SbWait)box->wait,
        .choices = choices,
        .choice_count = (int32_t)box->choices.count,
        .cancellable = box->cancellable,
        .spans_shown = clamp_int(box->shown, 0, (int32_t)box->spans.count),
    };
}

void textbox_apply_event(Textbox *textbox, const Event *event)
{
    if (event->type == EVENT_DIALOGUE || event->type == EVENT_DIALOGUE_END)
        textbox_free(textbox);
    if (event->type == EVENT_DIALOGUE)
        open_box(textbox, &event->dialogue);
}

void textbox_free(Textbox *textbox)
{
    arena_free(&textbox->arena);
    *textbox = (Textbox){0};
}
