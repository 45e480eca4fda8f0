#include "client-sample/play/ui/items/equipment.h"

#include "client-sample/play/ui/items/stack.h"

static const char *const SLOT_TITLES[SLOT_COUNT] = {"Weapon", "Torso", "Leggings", "Shoes",
                                                    "Off hand"};

int equipment_act(const Ui *ui, Action action, int selected)
{
    if (action_accepts(action) && sb_move(ui->client, SLOT_NAMES[selected], 0, 0, "bag", 0))
        sound_play(ui->sound, "accept");
    return ui_move_selection(ui, action, selected, SLOT_COUNT);
}

static ListRow slot_row(const Ui *ui, const char *source, int slot)
{
    (void)source;
    const SbStack *stack = stack_at(ui, SLOT_NAMES[slot], 0);
    if (stack)
        return stack_row(ui, stack);
    ListRow row = {.faint = true};
    SDL_strlcpy(row.label, SLOT_TITLES[slot], sizeof row.label);
    return row;
}

static void draw_total(const Ui *ui, Rect box, const char *name, int32_t total)
{
    char text[16];
    SDL_snprintf(text, sizeof text, "%d", total);
    canvas_rounded_rect(ui->canvas, box, 12, DARK_PAPER);
    canvas_text(ui->canvas, (Point){box.x + box.w / 2, box.y + 26}, text,
                (TextStyle){.size = 26, .color = BERRY, .align = TEXT_CENTRE});
    canvas_text(ui->canvas, (Point){box.x + box.w / 2, box.y + 54}, name,
                (TextStyle){.size = 15, .color = INK, .align = TEXT_CENTRE});
}

void equipment_draw(const Ui *ui, int selected, Rect list, Rect details)
{
    list_draw(&(List){.row = slot_row, .count = SLOT_COUNT, .selected = selected}, ui, list);
    stack_draw_details(ui, stack_at(ui, SLOT_NAMES[selected], 0), details);
    int32_t armor = 0;
    for (int slot = 0; slot < SLOT_COUNT; slot++)
        armor += stack_armor(ui, stack_at(ui, SLOT_NAMES[slot], 0));
    Rect box = {list.x, list.y + list.h - 74, list.w / 2 - 4, 74};
    draw_total(ui, box, "Damage", stack_damage(ui, stack_at(ui, SLOT_NAMES[SLOT_WEAPON], 0)));
    box.x += box.w + 8;
    draw_total(ui, box, "Armour", armor);
}
