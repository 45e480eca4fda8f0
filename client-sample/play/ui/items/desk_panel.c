/* An open crafting desk: its recipes, its fire and the work under way. */
#include "client-sample/play/ui/items/stack.h"
#include "client-sample/play/ui/panel.h"

#include <math.h>

#define EMBER color_rgb(0xf2822e)

enum { TAB_RECIPES, TAB_FUEL };
enum { LIST_WIDTH = 320, FOOTER_HEIGHT = 46, FULL_FIRE_SECONDS = 60 };

static const char *const TITLES[] = {"Recipes", "Fuel"};

/* The index in the bag of the nth stack that the desk would burn, or NO_ROW. */
static int find_fuel(const Ui *ui, int nth)
{
    const char *wanted = sb_opened(ui->client)->fuel;
    const SbStack *stack;
    for (int i = 0; (stack = stack_at(ui, "bag", i)); i++)
        if ((*wanted ? strcmp(stack->item, wanted) == 0 : item_is(ui, stack->item, "fuel")) &&
            nth-- == 0)
            return i;
    return NO_ROW;
}

static ListRow fuel_row(const Ui *ui, const char *container, int index)
{
    return stack_row(ui, stack_at(ui, container, find_fuel(ui, index)));
}

static ListRow amount_row(const Ui *ui, SbAmount amount)
{
    return stack_row(ui, &(SbStack){amount.item, amount.count, .material = ""});
}

static ListRow recipe_row(const Ui *ui, const char *container, int index)
{
    const SbRecipe *recipe = sb_recipe_at(ui->client, (size_t)index);
    ListRow row = amount_row(ui, recipe->product);
    for (size_t i = 0; i < recipe->ingredient_count; i++)
        if (sb_count(ui->client, container, recipe->ingredients[i].item) <
            recipe->ingredients[i].count)
            row.faint = true;
    return row;
}

static List list_of(const Panel *panel, const Ui *ui)
{
    List list = {recipe_row, "bag", (int)sb_opened(ui->client)->recipe_count, 0,
                 "Nothing is made here."};
    if (panel->tab == TAB_FUEL) {
        list = (List){fuel_row, "bag", 0, 0, "You have nothing that it burns."};
        while (find_fuel(ui, list.count) != NO_ROW)
            list.count++;
    }
    list.selected = list_clamp(panel->row, list.count);
    return list;
}

static int count_tabs(const Ui *ui)
{
    return sb_opened(ui->client)->needs_fuel ? 2 : 1;
}

static size_t hints(const Panel *panel, const Ui *ui, Hint *row)
{
    size_t count = 0;
    if (count_tabs(ui) > 1)
        row[count++] = (Hint){"← →", NULL, TITLES[!panel->tab]};
    row[count++] = (Hint){"↑ ↓", NULL, "Choose"};
    row[count++] = (Hint){"E", "A", panel->tab == TAB_FUEL ? "Add one" : "Craft"};
    return count;
}

static void act(Panel *panel, const Ui *ui, Action action)
{
    panel->tab = tabs_move(ui, action, panel->tab, count_tabs(ui));
    List list = list_of(panel, ui);
    panel->row = ui_move_selection(ui, action, list.selected, list.count);
    if (!action_accepts(action) || list.count == 0)
        return;
    if (panel->tab == TAB_FUEL)
        sb_add_fuel(ui->client, "bag", (size_t)find_fuel(ui, panel->row), 1);
    else
        sb_craft(ui->client, sb_recipe_at(ui->client, (size_t)panel->row)->id);
}

static void draw_needs(const Ui *ui, const SbRecipe *recipe, Rect area)
{
    const SbOpened *desk = sb_opened(ui->client);
    canvas_rounded_rect(ui->canvas, area, 12, DARK_PAPER);
    canvas_text(ui->canvas, (Point){area.x + 14, area.y + 20}, "Ingredients",
                (TextStyle){.size = 17, .color = BERRY});
    canvas_text(ui->canvas, (Point){area.x + area.w - 16, area.y + 20}, "have / need",
                (TextStyle){.size = 13, .color = FAINT_INK, .align = TEXT_RIGHT});
    float pitch = fminf(LIST_ROW_HEIGHT, (area.h - 70) / fmaxf((float)recipe->ingredient_count, 1));
    for (size_t i = 0; i < recipe->ingredient_count; i++) {
        SbAmount need = recipe->ingredients[i];
        int64_t have = sb_count(ui->client, "bag", need.item);
        Rect place = {area.x + 4, area.y + 38 + pitch * (float)i, area.w - 8, pitch};
        ListRow row = amount_row(ui, need);
        SDL_snprintf(row.note, sizeof row.note, "%lld / %d", (long long)have, need.count);
        row.lacking = have < need.count;
        list_draw_row(&row, ui, place);
    }
    char cost[LIST_TEXT_BYTES];
    SDL_snprintf(cost, sizeof cost, "%.3g s · %d stamina%s%s",
                 (double)recipe->frames / SB_FRAMES_PER_SECOND, desk->stamina,
                 *desk->tool ? " · needs: " : "", desk->tool);
    ui_label(ui, (Point){area.x + area.w / 2, area.y + area.h - 18}, area.w - 16, cost,
             (TextStyle){.size = 14, .color = FAINT_INK, .align = TEXT_CENTRE});
}

static void draw_meter(const Ui *ui, Rect area, const char *text, float share, Color color)
{
    ui_label(ui, (Point){area.x + 4, area.y + 18}, area.w - 8, text,
             (TextStyle){.size = 14, .color = share > 0 ? INK : FAINT_INK});
    ui_gauge(ui, (Rect){area.x + 4, area.y + 31, area.w - 8, 12}, share, color);
}

static void draw_fire(const Ui *ui, const SbOpened *desk, Rect area)
{
    char text[64] = "The fire is out";
    if (desk->fuel_seconds > 0)
        SDL_snprintf(text, sizeof text, "Fire: %.0f s left", (double)ceilf(desk->fuel_seconds));
    draw_meter(ui, area, text, desk->fuel_seconds / FULL_FIRE_SECONDS, EMBER);
}

static void draw_progress(const Ui *ui, const SbOpened *desk, Rect area)
{
    char text[LIST_TEXT_BYTES] = "Nothing under way";
    const SbRecipe *recipe;
    for (size_t i = 0; (recipe = sb_recipe_at(ui->client, i)); i++)
        if (strcmp(recipe->id, desk->crafting) == 0)
            SDL_snprintf(text, sizeof text, "Making: %s", item_name(ui, recipe->product.item));
    draw_meter(ui, area, text, *desk->crafting ? desk->progress : 0, LEAF);
}

static void draw(const Panel *panel, const Ui *ui, Rect area)
{
    const SbOpened *desk = sb_opened(ui->client);
    area = tabs_draw(ui, area, TITLES, count_tabs(ui), panel->tab);
    Rect left = {area.x, area.y, LIST_WIDTH, area.h - FOOTER_HEIGHT};
    Rect right = {left.x + left.w + 12, left.y, area.w - left.w - 12, left.h};
    List list = list_of(panel, ui);
    list_draw(&list, ui, left);
    if (panel->tab == TAB_FUEL)
        stack_draw_details(ui, stack_at(ui, "bag", find_fuel(ui, list.selected)), right);
    else if (list.count > 0)
        draw_needs(ui, sb_recipe_at(ui->client, (size_t)list.selected), right);
    left.y = right.y = area.y + left.h;
    if (desk->needs_fuel)
        draw_fire(ui, desk, right);
    else
        left.w = area.w;
    draw_progress(ui, desk, left);
}

const PanelKind DESK_PANEL = {.hints = hints, .act = act, .draw = draw};
