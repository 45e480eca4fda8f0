#include "client-sample/play/ui/chat.h"

enum { WIDTH = 420, SHOWN_SECONDS = 12 };

void chat_start_typing(Chat *chat)
{
    chat->typing = true;
    chat->draft = (Field){.limit = SB_MAX_CHAT_BYTES};
}

bool chat_take(Chat *chat, const Ui *ui, const SDL_Event *event)
{
    Typing typing = chat->typing ? field_take(&chat->draft, event) : TYPING_NONE;
    const char *line = chat->draft.text;
    if (typing == TYPING_CANCELLED ||
        (typing == TYPING_ENTERED && (line[0] == '\0' || sb_chat(ui->client, line))))
        chat->typing = false;
    return typing != TYPING_NONE;
}

void chat_react(Chat *chat, const Ui *ui, const SbEvent *event)
{
    if (event->type == SB_EVENT_CHAT)
        feed_add(&chat->feed, ui->now + SHOWN_SECONDS, event->own ? GOLD : PAPER, "%s: %s",
                 event->player, event->text);
}

void chat_draw(const Chat *chat, const Ui *ui, float bottom)
{
    if (chat->typing) {
        field_draw(&chat->draft, ui, (Rect){16, bottom - 36, WIDTH, 30}, PAPER,
                   "Enter sends, Esc cancels");
        bottom -= 46;
    }
    feed_draw(&chat->feed, ui, (Rect){14, bottom - 220, WIDTH, 220}, TEXT_LEFT, chat->typing);
}
