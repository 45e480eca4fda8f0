#include "client-sample/play/ui/dialogue.h"

#include <math.h>

#define LINGER_SECONDS 1.8

enum { BOX_WIDTH = 720, MARGIN = 28, VISIBLE_CHOICES = 6, CHOICE_HEIGHT = 32, CHOICE_SIZE = 17 };

typedef struct BoxStyle {
    uint32_t fill, border;
    bool dark;
} BoxStyle;

static const BoxStyle BOX_STYLES[] = {
    {0xfff7e2, 0x3b2a2a, false}, {0xffffff, 0xd6456b, false}, {0xe9d0a0, 0x6b4423, false},
    {0x232038, 0x9d94d6, true},  {0xfff0c2, 0xc98a1b, false}, {0xe3f2ff, 0x2f5f96, false},
    {0xe6f6d9, 0x35703a, false}, {0x3a1f28, 0xd6456b, true},
};

static void show_box(Dialogue *dialogue, const Ui *ui, const SbEvent *event)
{
    if (!dialogue->visible || dialogue->ended)
        typewriter_reset(&dialogue->writer);
    const SbDialogue *box = sb_dialogue(ui->client);
    if (box && box->box == event->value) {
        typewriter_load(&dialogue->writer, ui, box);
        dialogue->unanswered = box->wait == SB_WAIT_NONE;
    } else {
        /* It came and went within one update, so only its plain text is left. */
        typewriter_load_plain(&dialogue->writer, ui, event->text);
        dialogue->writer.manner.speaker = event->entity;
        dialogue->unanswered = true;
    }
    dialogue->visible = true;
    dialogue->ended = false;
    dialogue->typed_at = ui->now;
    dialogue->choice = 0;
}

void dialogue_react(Dialogue *dialogue, const Ui *ui, const SbEvent *event)
{
    if (event->type == SB_EVENT_DIALOGUE) {
        show_box(dialogue, ui, event);
    } else if (event->type == SB_EVENT_DIALOGUE_END) {
        dialogue->ended = true;
        dialogue->visible &= dialogue->unanswered;
        dialogue->description[0] = '\0';
    } else if (event->type == SB_EVENT_JOINED) {
        dialogue->visible = false;
        dialogue->description[0] = '\0';
    } else if (event->type == SB_EVENT_CUE && strcmp(event->code, "description") == 0) {
        SDL_utf8strlcpy(dialogue->description, event->text, sizeof dialogue->description);
    } else if (event->type == SB_EVENT_CUE && strcmp(event->code, "destroydescbox") == 0) {
        dialogue->description[0] = '\0';
    }
}

bool dialogue_act(Dialogue *dialogue, const Ui *ui, Action action)
{
    const SbDialogue *box = sb_dialogue(ui->client);
    if (!box)
        return false;
    if (!typewriter_is_done(&dialogue->writer)) {
        if (action_accepts(action) || action == ACTION_BACK)
            typewriter_hurry(&dialogue->writer, ui);
        return true;
    }
    bool answered = false;
    if (action_accepts(action))
        answered = sb_choose(ui->client, dialogue->choice) || sb_confirm(ui->client);
    else if (action == ACTION_BACK)
        answered = sb_cancel(ui->client) || sb_confirm(ui->client);
    else
        dialogue->choice = ui_move_selection(ui, action, dialogue->choice, box->choice_count);
    if (answered)
        sound_play(ui->sound, "accept");
    return true;
}

static void draw_description(const Dialogue *dialogue, const Ui *ui)
{
    Rect text = {canvas_width(ui->canvas) / 2 - 220, 72, 440, 130};
    TextStyle style = {.size = 15, .align = TEXT_CENTRE};
    float height = ui_paragraph(ui, text, dialogue->description, style);
    ui_card(ui, (Rect){text.x - 18, text.y - 10, text.w + 36, height + 20}, NIGHT, GOLD);
    style.color = PAPER;
    ui_paragraph(ui, text, dialogue->description, style);
}

static void draw_speaker(const Manner *manner, const Ui *ui, Rect box)
{
    const SbEntity *speaker = sb_find_entity(ui->client, manner->speaker);
    if (!speaker || speaker->name[0] == '\0' || speaker->kind == SB_ENTITY_ITEM)
        return;
    float hop = 8 * sinf(3.14159f * ui_fading(ui, manner->animated_at + 0.4));
    float width = fminf(canvas_text_width(ui->canvas, speaker->name, 16), 300);
    Rect tag = {box.x + 20, box.y - 20 - hop, width + 28, 28};
    ui_card(ui, tag, BERRY, INK);
    ui_label(ui, (Point){tag.x + 14, tag.y + 14}, width, speaker->name,
             (TextStyle){.size = 16, .color = PAPER});
}

static void draw_prompt(const Dialogue *dialogue, const Ui *ui, const SbDialogue *box, Rect below)
{
    int rows = SDL_min(box->choice_count, VISIBLE_CHOICES);
    int first = ui_first_row(dialogue->choice, box->choice_count, rows);
    float width = 90;
    for (int i = 0; i < box->choice_count; i++)
        width = fmaxf(width, canvas_text_width(ui->canvas, box->choices[i], CHOICE_SIZE));
    width = fminf(width, 460);
    float padding = rows < box->choice_count ? 20 : 10;
    float height = (float)rows * CHOICE_HEIGHT + 2 * padding;
    Rect card = {below.x + below.w - width - 48, below.y - height - 14, width + 48, height};
    ui_card(ui, card, PAPER, INK);
    for (int row = 0; row < rows; row++) {
        float y = card.y + padding + (float)row * CHOICE_HEIGHT;
        bool selected = first + row == dialogue->choice;
        if (selected)
            canvas_rounded_rect(ui->canvas, (Rect){card.x + 10, y, card.w - 20, CHOICE_HEIGHT}, 9,
                                GOLD);
        ui_label(ui, (Point){card.x + 24, y + CHOICE_HEIGHT / 2.0f}, width,
                 box->choices[first + row], (TextStyle){.size = CHOICE_SIZE, .color = INK});
    }
    if (first > 0)
        ui_arrow(ui, (Point){card.x + card.w / 2, card.y + 11}, -1, BERRY);
    if (first + rows < box->choice_count)
        ui_arrow(ui, (Point){card.x + card.w / 2, card.y + card.h - 11}, 1, BERRY);
}

static void advance(Dialogue *dialogue, const Ui *ui)
{
    Typewriter *writer = &dialogue->writer;
    if (!typewriter_is_resting(writer))
        dialogue->typed_at = ui->now;
    if (dialogue->ended && ui->now > dialogue->typed_at + LINGER_SECONDS) {
        dialogue->visible = !typewriter_is_done(writer);
        typewriter_hurry(writer, ui);
    }
    typewriter_update(writer, ui, BOX_WIDTH - 2 * MARGIN);
    if (writer->manner.closed_description)
        dialogue->description[0] = '\0';
    writer->manner.closed_description = false;
}

static void draw_box(const Dialogue *dialogue, const Ui *ui)
{
    const Typewriter *writer = &dialogue->writer;
    int32_t number = writer->manner.box_style;
    const BoxStyle *style = &BOX_STYLES[(size_t)SDL_max(number, 0) % SDL_arraysize(BOX_STYLES)];
    Rect card = ui_centred(ui, BOX_WIDTH, fmaxf(writer->height, 58) + 42);
    card.y = canvas_height(ui->canvas) - card.h - 22;
    if (number >= 0 && writer->height > 0) {
        ui_card(ui, card, color_rgb(style->fill), color_rgb(style->border));
        draw_speaker(&writer->manner, ui, card);
    }
    typewriter_draw(writer, ui, (Point){card.x + MARGIN, card.y + 20}, style->dark || number < 0);

    const SbDialogue *box = sb_dialogue(ui->client);
    if (!box || !typewriter_is_resting(writer))
        return;
    float bob = 2 * (float)sin(ui->now * 7);
    if (!typewriter_is_done(writer) || box->wait == SB_WAIT_CONFIRM)
        ui_arrow(ui, (Point){card.x + card.w - 24, card.y + card.h - 16 + bob}, 1, BERRY);
    else if (box->wait == SB_WAIT_CHOICE)
        draw_prompt(dialogue, ui, box, card);
}

void dialogue_draw(Dialogue *dialogue, const Ui *ui)
{
    if (dialogue->visible)
        advance(dialogue, ui);
    if (dialogue->description[0] != '\0')
        draw_description(dialogue, ui);
    if (dialogue->visible)
        draw_box(dialogue, ui);
}
