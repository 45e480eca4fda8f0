#include "client-sample/play/ui/chat.h"

#include <math.h>

enum { WIDTH = 420, SHOWN_SECONDS = 12, DRAFT_SIZE = 15 };

void chat_start_typing(Chat *chat)
{
    chat->typing = true;
    SDL_StartTextInput();
}

static void stop_typing(Chat *chat)
{
    chat->typing = false;
    chat->draft[0] = '\0';
    SDL_StopTextInput();
}

static void append(Chat *chat, const char *text)
{
    size_t length = strlen(chat->draft);
    SDL_utf8strlcpy(chat->draft + length, text, sizeof chat->draft - length);
    for (char *letter = chat->draft + length; *letter; letter++)
        if ((unsigned char)*letter < ' ')
            *letter = ' ';
}

static void erase_letter(Chat *chat)
{
    char *last = chat->draft;
    for (char *letter = last; *letter; letter += ui_letter_size(letter))
        last = letter;
    *last = '\0';
}

static void take_key(Chat *chat, const Ui *ui, SDL_Keysym key)
{
    if (key.sym == SDLK_RETURN || key.sym == SDLK_KP_ENTER) {
        if (chat->draft[0] == '\0' || sb_chat(ui->client, chat->draft))
            stop_typing(chat);
    } else if (key.sym == SDLK_ESCAPE) {
        stop_typing(chat);
    } else if (key.sym == SDLK_BACKSPACE) {
        erase_letter(chat);
    } else if (key.sym == SDLK_v && key.mod & (KMOD_CTRL | KMOD_GUI)) {
        char *pasted = SDL_GetClipboardText();
        append(chat, pasted);
        SDL_free(pasted);
    }
}

bool chat_take(Chat *chat, const Ui *ui, const SDL_Event *event)
{
    if (!chat->typing)
        return false;
    if (event->type == SDL_TEXTINPUT)
        append(chat, event->text.text);
    else if (event->type == SDL_KEYDOWN)
        take_key(chat, ui, event->key.keysym);
    return event->type == SDL_TEXTINPUT || event->type == SDL_KEYDOWN;
}

void chat_react(Chat *chat, const Ui *ui, const SbEvent *event)
{
    if (event->type == SB_EVENT_CHAT)
        feed_add(&chat->feed, ui->now + SHOWN_SECONDS, event->own ? GOLD : PAPER, "%s: %s",
                 event->player, event->text);
}

static void draw_draft(const Chat *chat, const Ui *ui, Rect field)
{
    ui_card(ui, field, PAPER, INK);
    const char *tail = chat->draft;
    while (canvas_text_width(ui->canvas, tail, DRAFT_SIZE) > field.w - 28)
        tail += ui_letter_size(tail);
    Point at = {field.x + 12, field.y + field.h / 2};
    if (tail[0] == '\0')
        canvas_text(ui->canvas, (Point){at.x + 5, at.y}, "Enter sends, Esc cancels",
                    (TextStyle){.size = DRAFT_SIZE, .color = FAINT_INK});
    canvas_text(ui->canvas, at, tail, (TextStyle){.size = DRAFT_SIZE, .color = INK});
    at.x += canvas_text_width(ui->canvas, tail, DRAFT_SIZE);
    if (fmod(ui->now, 1) < 0.6)
        canvas_rect(ui->canvas, (Rect){at.x + 1, at.y - 9, 2, 18}, BERRY);
}

void chat_draw(const Chat *chat, const Ui *ui, float bottom)
{
    if (chat->typing) {
        draw_draft(chat, ui, (Rect){16, bottom - 36, WIDTH, 30});
        bottom -= 46;
    }
    feed_draw(&chat->feed, ui, (Rect){14, bottom - 220, WIDTH, 220}, TEXT_LEFT, chat->typing);
}
