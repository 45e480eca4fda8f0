#include "server/content/texts/translate.h"

#include <string.h>
#include <strings.h>

#include "server/content/texts/marks.h"

#define COLOR_COMMAND "|color,"

typedef struct Translator {
    const Texts *texts;
    const Language *language;
    Arena *arena;
} Translator;

typedef ARRAY(Span) SpanArray;

/* A text that is sent just as it was written. */
static const char *whole(const Translator *to, const char *words)
{
    const Translation *found =
        words ? language_find(to->language, texts_find(to->texts, words, false)) : NULL;
    return found ? found->text : words;
}

static const char *fill(const Translator *to, const Text *pattern, const char **values)
{
    const Translation *translation = language_find(to->language, pattern);
    TextPieces pieces = translation ? translation->pieces : pattern->pieces;
    TextBuffer out = {0};
    ARRAY_EACH (const TextPiece, piece, pieces) {
        const char *words = piece->is_mark ? values[piece->origin] : piece->text;
        text_append(&out, text_equal(piece->text, "{name}") ? whole(to, words) : words);
    }
    const char *filled = arena_text(to->arena, text_of(&out));
    ARRAY_FREE(out);
    return filled;
}

/* A text that the rules may have put values in, such as "Tea x2". */
static const char *phrase(const Translator *to, const char *words)
{
    if (!words || texts_find(to->texts, words, false))
        return whole(to, words);
    ARRAY_EACH (Text *const, pattern, to->texts->patterns) {
        const char **values = marks_match((*pattern)->pieces, words, to->arena);
        if (values)
            return fill(to, *pattern, values);
    }
    return words;
}

static Span lone_span(const Translator *to, Span span)
{
    span.text = span.wording.verbatim ? span.text : phrase(to, span.text);
    return span;
}

/* How many spans come from the same run of a passage as the first. */
static size_t passage_length(const Span *spans, size_t count)
{
    size_t length = 1;
    while (length < count && spans->wording.passage &&
           spans[length].wording.passage == spans->wording.passage &&
           spans[length].wording.piece > spans[length - 1].wording.piece)
        length++;
    return length;
}

/* The spans by the piece that made each. NULL if commands that were spliced in have parted them. */
static const Span **by_piece(const Translator *to, TextPieces source, const Span *spans,
                             size_t count)
{
    const Span **made = ARENA_ARRAY(to->arena, const Span *, source.count);
    for (size_t i = 0; i < count; i++)
        if ((size_t)spans[i].wording.piece < source.count)
            made[spans[i].wording.piece] = &spans[i];
    ARRAY_EACH (const TextPiece, piece, source)
        if (!piece->is_mark && !made[piece->origin])
            return NULL;
    return made;
}

static void add_passage(const Translator *to, const Span *spans, size_t count, SpanArray *out)
{
    const Text *text = texts_find_passage(to->texts, spans->wording.passage);
    const Translation *translation = language_find(to->language, text);
    const Span **made = translation ? by_piece(to, text->pieces, spans, count) : NULL;
    if (!made) {
        for (size_t i = 0; i < count; i++)
            ARRAY_PUSH(*out, lone_span(to, spans[i]));
        return;
    }
    int32_t color = made[0] ? made[0]->color : 0;
    ARRAY_EACH (const TextPiece, piece, translation->pieces) {
        if (!piece->is_mark) {
            ARRAY_PUSH(*out, (Span){.text = piece->text, .color = color});
        } else if (made[piece->origin]) {
            Span value = lone_span(to, *made[piece->origin]);
            value.color = value.text ? color : 0;
            ARRAY_PUSH(*out, value);
        } else if (strncasecmp(piece->text, COLOR_COMMAND, strlen(COLOR_COMMAND)) == 0) {
            color = (int32_t)strtol(piece->text + strlen(COLOR_COMMAND), NULL, 10);
        }
    }
}

static const char *plain_text(const SpanArray *spans, Arena *arena)
{
    TextBuffer plain = {0};
    ARRAY_EACH (const Span, span, *spans) {
        if (span->text)
            text_append(&plain, span->text);
        else if (text_equal(span->cue, "blank"))
            plain.count = 0;
        else if (text_equal(span->cue, "halfline") && plain.count > 0)
            text_append(&plain, "\n");
    }
    const char *text = arena_text(arena, text_of(&plain));
    ARRAY_FREE(plain);
    return text;
}

static DialogueBox translate_box(const Translator *to, const DialogueBox *source)
{
    DialogueBox box = *source;
    SpanArray spans = {0};
    for (size_t i = 0; i < source->spans.count;) {
        size_t length = passage_length(source->spans.items + i, source->spans.count - i);
        add_passage(to, source->spans.items + i, length, &spans);
        i += length;
        if (i <= (size_t)source->shown)
            box.shown = (int32_t)spans.count;
    }
    box.text = plain_text(&spans, to->arena);
    box.spans.items = arena_copy(to->arena, spans.items, spans.count, sizeof(Span));
    box.spans.count = spans.count;
    ARRAY_FREE(spans);

    const char **choices = ARENA_ARRAY(to->arena, const char *, box.choices.count);
    for (size_t i = 0; i < box.choices.count; i++)
        choices[i] = phrase(to, box.choices.items[i]);
    box.choices.items = choices;
    return box;
}

static void translate_catalogue(const Translator *to, Event *event)
{
    size_t count = event->catalogue.count;
    ItemInfo *items = arena_copy(to->arena, event->catalogue.items, count, sizeof *items);
    for (size_t i = 0; i < count; i++) {
        items[i].name = whole(to, items[i].name);
        items[i].description = whole(to, items[i].description);
    }
    event->catalogue.items = items;
}

static void translate_partners(const Translator *to, Event *event)
{
    size_t count = event->partners.count;
    PartnerInfo *partners = arena_copy(to->arena, event->partners.items, count, sizeof *partners);
    for (size_t i = 0; i < count; i++)
        partners[i].map_name = whole(to, partners[i].map_name);
    event->partners.items = partners;
}

Event event_translate(const Texts *texts, const Language *language, const Event *source,
                      Arena *arena)
{
    const Translator *to = &(Translator){texts, language, arena};
    Event event = *source;
    switch (event.type) {
    case EVENT_DIALOGUE:
        event.dialogue = translate_box(to, &source->dialogue);
        break;
    case EVENT_CATALOGUE:
        translate_catalogue(to, &event);
        break;
    case EVENT_PARTNERS:
        translate_partners(to, &event);
        break;
    case EVENT_MAP:
        event.map.name = whole(to, event.map.name);
        break;
    case EVENT_PING:
        event.ping.map_name = whole(to, event.ping.map_name);
        break;
    case EVENT_COLLECTED:
        event.collected.name = whole(to, event.collected.name);
        break;
    case EVENT_QUEST:
        event.quest.title = whole(to, event.quest.title);
        event.quest.text = whole(to, event.quest.text);
        break;
    case EVENT_CUE:
        if (text_equal(event.cue.name, "description"))
            event.cue.text = whole(to, event.cue.text);
        break;
    case EVENT_NOTICE:
        event.notice.text = phrase(to, event.notice.text);
        break;
    case EVENT_DECLINED:
        event.declined.text = phrase(to, event.declined.text);
        break;
    case EVENT_CRAFT_INTERRUPTED:
        event.craft.text = phrase(to, event.craft.text);
        break;
    default:
        break;
    }
    return event;
}
