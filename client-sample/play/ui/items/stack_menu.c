#include "client-sample/play/ui/items/stack_menu.h"

#include "client-sample/play/ui/items/stack.h"

typedef enum Verb { VERB_USE, VERB_SPLIT, VERB_MERGE, VERB_MOVE, VERB_DROP, VERB_COUNT } Verb;

enum { MENU_WIDTH = 230, MENU_ROW = 32 };

static const SbStack *stack_of(const StackMenu *menu, const Ui *ui)
{
    return stack_at(ui, menu->container, menu->index);
}

/* Another stack of the same that has room, or NO_ROW. */
static int find_twin(const StackMenu *menu, const Ui *ui)
{
    const SbStack *stack = stack_of(menu, ui), *other;
    const SbItem *item = sb_find_item(ui->client, stack->item);
    for (int i = 0; item && (other = stack_at(ui, menu->container, i)); i++)
        if (i != menu->index && strcmp(other->item, stack->item) == 0 &&
            strcmp(other->material, stack->material) == 0 &&
            other->durability == stack->durability && other->count < item->max_stack)
            return i;
    return NO_ROW;
}

static const char *use_label(const Ui *ui, const char *id)
{
    const SbItem *item = sb_find_item(ui->client, id);
    if (item && *item->worn)
        return strcmp(item->worn, "weapon") == 0 ? "Wield" : "Wear";
    return item_is(ui, id, "food")     ? "Eat"
           : item_is(ui, id, "potion") ? "Drink"
           : item_is(ui, id, "bag")    ? "Open"
                                       : "Use";
}

static int list_verbs(const StackMenu *menu, const Ui *ui, Verb verbs[VERB_COUNT])
{
    int count = 0;
    verbs[count++] = VERB_USE;
    if (stack_of(menu, ui)->count > 1)
        verbs[count++] = VERB_SPLIT;
    if (find_twin(menu, ui) != NO_ROW)
        verbs[count++] = VERB_MERGE;
    if (stack_count(ui, menu->container) > 1)
        verbs[count++] = VERB_MOVE;
    verbs[count++] = VERB_DROP;
    return count;
}

void stack_menu_open(StackMenu *menu, const Ui *ui, const char *container, int index)
{
    const SbStack *stack = stack_at(ui, container, index);
    if (!stack)
        return;
    *menu = (StackMenu){.stage = MENU_CHOOSING, .index = index};
    SDL_strlcpy(menu->container, container, sizeof menu->container);
    SDL_strlcpy(menu->item, stack->item, sizeof menu->item);
    sound_play(ui->sound, "accept");
}

void stack_menu_check(StackMenu *menu, const Ui *ui)
{
    const SbStack *stack = menu->stage == MENU_SHUT ? NULL : stack_of(menu, ui);
    if (!stack || strncmp(stack->item, menu->item, sizeof menu->item - 1) != 0)
        menu->stage = MENU_SHUT;
}

static void choose(StackMenu *menu, const Ui *ui, Action action)
{
    Verb verbs[VERB_COUNT];
    int count = list_verbs(menu, ui, verbs);
    size_t index = (size_t)menu->index;
    menu->row = ui_move_selection(ui, action, list_clamp(menu->row, count), count);
    if (!action_accepts(action))
        return;
    Verb verb = verbs[menu->row];
    menu->stage = verb == VERB_SPLIT ? MENU_COUNTING : verb == VERB_MOVE ? MENU_PLACING : MENU_SHUT;
    menu->value = verb == VERB_SPLIT ? stack_of(menu, ui)->count / 2 : menu->index;
    if (verb == VERB_USE)
        sb_use(ui->client, menu->container, index);
    else if (verb == VERB_MERGE)
        sb_merge(ui->client, menu->container, index, menu->container, (size_t)find_twin(menu, ui));
    else if (verb == VERB_DROP)
        sb_drop(ui->client, menu->container, index, 0);
}

static void count_out(StackMenu *menu, const Ui *ui, Action action)
{
    int step = (action == ACTION_UP || action == ACTION_RIGHT) -
               (action == ACTION_DOWN || action == ACTION_LEFT);
    menu->value = 1 + list_clamp(menu->value + step - 1, stack_of(menu, ui)->count - 1);
    if (action_accepts(action)) {
        sb_split(ui->client, menu->container, (size_t)menu->index, menu->value);
        menu->stage = MENU_SHUT;
    }
}

static void place(StackMenu *menu, const Ui *ui, Action action)
{
    int count = stack_count(ui, menu->container);
    menu->value = ui_move_selection(ui, action, list_clamp(menu->value, count), count);
    if (!action_accepts(action))
        return;
    if (menu->value != menu->index)
        sb_move(ui->client, menu->container, (size_t)menu->index, 0, menu->container,
                (size_t)menu->value);
    menu->stage = MENU_SHUT;
}

bool stack_menu_act(StackMenu *menu, const Ui *ui, Action action, int *selected)
{
    if (menu->stage == MENU_SHUT)
        return false;
    if (action_accepts(action))
        sound_play(ui->sound, "accept");
    if (action == ACTION_BACK) {
        menu->stage = MENU_SHUT;
        *selected = menu->index;
    } else if (menu->stage == MENU_CHOOSING) {
        choose(menu, ui, action);
    } else if (menu->stage == MENU_COUNTING) {
        count_out(menu, ui, action);
    } else {
        place(menu, ui, action);
        *selected = menu->value;
    }
    return true;
}

static void draw_line(const Ui *ui, Rect card, int line, const char *text, bool selected)
{
    Rect row = {card.x + 8, card.y + LIST_ROW_HEIGHT + 12 + (float)(line * MENU_ROW), card.w - 16,
                MENU_ROW};
    if (selected)
        canvas_rounded_rect(ui->canvas, row, 9, GOLD);
    canvas_text(ui->canvas, (Point){row.x + row.w / 2, row.y + row.h / 2}, text,
                (TextStyle){.size = 17, .color = INK, .align = TEXT_CENTRE});
}

void stack_menu_draw(const StackMenu *menu, const Ui *ui, Rect area)
{
    if (menu->stage == MENU_SHUT)
        return;
    const char *labels[] = {use_label(ui, menu->item), "Split", "Merge", "Move", "Drop"};
    Verb verbs[VERB_COUNT];
    int count = menu->stage == MENU_CHOOSING ? list_verbs(menu, ui, verbs) : 2;
    float height = (float)(LIST_ROW_HEIGHT + 20 + count * MENU_ROW);
    Rect card = {area.x + (area.w - MENU_WIDTH) / 2, area.y + (area.h - height) / 2, MENU_WIDTH,
                 height};
    ui_card(ui, card, PAPER, INK);
    Rect heading = {card.x + 8, card.y + 8, card.w - 16, LIST_ROW_HEIGHT};
    ListRow stack = stack_row(ui, stack_of(menu, ui));
    stack.condition = 0;
    canvas_rounded_rect(ui->canvas, heading, 9, DARK_PAPER);
    list_draw_row(&stack, ui, heading);
    if (menu->stage == MENU_CHOOSING) {
        for (int i = 0; i < count; i++)
            draw_line(ui, card, i, labels[verbs[i]], i == list_clamp(menu->row, count));
        return;
    }
    bool counting = menu->stage == MENU_COUNTING;
    char value[32];
    SDL_snprintf(value, sizeof value, counting ? "←  %d  →" : "↑  %d  ↓", menu->value + !counting);
    draw_line(ui, card, 0, counting ? "Split off how many?" : "Move to which row?", false);
    draw_line(ui, card, 1, value, true);
}
