/* The quest log: titles on the left, open ones first, and the chosen one's text on the right. */
#include "client-sample/play/ui/panel.h"

enum { ROW_HEIGHT = 30, LIST_WIDTH = 270 };

static int count_quests(const Ui *ui)
{
    int count = 0;
    while (sb_quest_at(ui->client, (size_t)count))
        count++;
    return count;
}

static const SbQuest *quest_in_row(const Ui *ui, int row)
{
    for (SbQuestState state = SB_QUEST_OPEN; state <= SB_QUEST_DONE; state++) {
        const SbQuest *quest;
        for (size_t i = 0; (quest = sb_quest_at(ui->client, i)); i++)
            if (quest->state == state && row-- == 0)
                return quest;
    }
    return NULL;
}

static void act(Panel *panel, const Ui *ui, Action action)
{
    panel->row = ui_move_selection(ui, action, panel->row, count_quests(ui));
}

static void draw_row(const Ui *ui, Rect row, const SbQuest *quest, bool chosen)
{
    bool done = quest->state == SB_QUEST_DONE;
    float y = row.y + row.h / 2;
    if (chosen)
        canvas_rounded_rect(ui->canvas, row, 8, GOLD);
    canvas_circle(ui->canvas, (Point){row.x + 16, y}, 7, done ? LEAF : INK);
    canvas_circle(ui->canvas, (Point){row.x + 16, y}, 5, done ? LEAF : PAPER);
    ui_label(ui, (Point){row.x + 32, y}, row.w - 40, quest->title,
             (TextStyle){.size = 16, .color = done ? FAINT_INK : INK});
}

static void draw(const Panel *panel, const Ui *ui, Rect area)
{
    int count = count_quests(ui), visible = (int)(area.h / ROW_HEIGHT);
    int chosen = SDL_min(panel->row, count - 1);
    const SbQuest *quest = quest_in_row(ui, chosen);
    if (!quest) {
        canvas_text(ui->canvas, (Point){area.x + area.w / 2, area.y + area.h / 2}, "No quests yet",
                    (TextStyle){.size = 16, .color = FAINT_INK, .align = TEXT_CENTRE});
        return;
    }
    int first = ui_first_row(chosen, count, visible);
    for (int row = first; row < count && row < first + visible; row++)
        draw_row(
            ui,
            (Rect){area.x, area.y + (float)((row - first) * ROW_HEIGHT), LIST_WIDTH, ROW_HEIGHT},
            quest_in_row(ui, row), row == chosen);
    Rect page = {area.x + LIST_WIDTH + 24, area.y + 34, area.w - LIST_WIDTH - 24, area.h - 34};
    ui_label(ui, (Point){page.x, area.y + 15}, page.w, quest->title,
             (TextStyle){.size = 20, .color = quest->state == SB_QUEST_DONE ? LEAF : BERRY});
    ui_paragraph(ui, page, quest->text, (TextStyle){.size = 16, .color = INK});
}

const PanelKind QUESTS_PANEL = {
    .title = "Quests",
    .toggle = ACTION_QUESTS,
    .act = act,
    .draw = draw,
};
