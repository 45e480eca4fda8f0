#include "client-sample/play/ui/items/stack.h"

#include "client-sample/play/scene/scene.h"

const SbStack *stack_at(const Ui *ui, const char *container, int index)
{
    return index < 0 ? NULL : sb_stack_at(ui->client, container, (size_t)index);
}

int stack_count(const Ui *ui, const char *container)
{
    int count = 0;
    while (stack_at(ui, container, count))
        count++;
    return count;
}

const char *item_name(const Ui *ui, const char *id)
{
    const SbItem *item = sb_find_item(ui->client, id);
    return item ? item->name : id;
}

bool item_is(const Ui *ui, const char *id, const char *item_class)
{
    const SbItem *item = sb_find_item(ui->client, id);
    return item && strcmp(item->item_class, item_class) == 0;
}

static int32_t stat_of(const Ui *ui, const SbStack *stack, const char *stat, const char *bonus)
{
    return sb_item_stat(sb_find_item(ui->client, stack->item), stat) +
           (bonus ? sb_item_stat(sb_find_item(ui->client, stack->material), bonus) : 0);
}

static bool is_worn_as_clothing(const Ui *ui, const SbStack *stack)
{
    const SbItem *item = sb_find_item(ui->client, stack->item);
    return item && *item->worn && strcmp(item->worn, SLOT_NAMES[SLOT_WEAPON]) != 0;
}

int32_t stack_damage(const Ui *ui, const SbStack *stack)
{
    return stack && !is_worn_as_clothing(ui, stack) ? stat_of(ui, stack, "damage", "damage_bonus")
                                                    : 0;
}

int32_t stack_armor(const Ui *ui, const SbStack *stack)
{
    if (!stack)
        return 0;
    return stat_of(ui, stack, "armor", is_worn_as_clothing(ui, stack) ? "defense_bonus" : NULL);
}

static int32_t full_durability(const Ui *ui, const SbStack *stack)
{
    return SDL_max(stat_of(ui, stack, "durability", "durability_bonus"), stack->durability);
}

ListRow stack_row(const Ui *ui, const SbStack *stack)
{
    ListRow row = {.goods = goods_find(ui->client, stack->item, stack->material)};
    SDL_utf8strlcpy(row.label, item_name(ui, stack->item), sizeof row.label);
    if (stack->count > 1)
        SDL_snprintf(row.note, sizeof row.note, "×%d", stack->count);
    if (stack->durability > 0)
        row.condition = (float)stack->durability / (float)full_durability(ui, stack);
    return row;
}

static ListRow row_in(const Ui *ui, const char *container, int index)
{
    return stack_row(ui, stack_at(ui, container, index));
}

List stack_list(const Ui *ui, const char *container, int selected, const char *when_empty)
{
    int count = stack_count(ui, container);
    return (List){row_in, container, count,
                  selected == NO_ROW ? NO_ROW : list_clamp(selected, count), when_empty};
}

static void add_figure(char *text, const char *name, int32_t value)
{
    size_t used = strlen(text);
    if (value != 0)
        SDL_snprintf(text + used, LIST_TEXT_BYTES - used, "%s%s %d", used ? " · " : "", name,
                     value);
}

static void describe_figures(const Ui *ui, const SbStack *stack, char text[LIST_TEXT_BYTES])
{
    const SbItem *item = sb_find_item(ui->client, stack->item);
    add_figure(text, "Damage", stack_damage(ui, stack));
    add_figure(text, "Armour", stack_armor(ui, stack));
    add_figure(text, "Health", sb_item_stat(item, "health"));
    add_figure(text, "Stamina", sb_item_stat(item, "stamina"));
    add_figure(text, "Durability", stack->durability);
}

void stack_draw_details(const Ui *ui, const SbStack *stack, Rect area)
{
    if (!stack)
        return;
    Goods goods = goods_find(ui->client, stack->item, stack->material);
    float middle = area.x + area.w / 2;
    canvas_rounded_rect(ui->canvas, area, 12, DARK_PAPER);
    canvas_circle(ui->canvas, (Point){middle, area.y + 56}, 44, PAPER);
    scene_draw_goods(ui->pictures, goods, middle, area.y + 56, 62, ui->now);
    ui_label(ui, (Point){middle, area.y + 118}, area.w - 24, item_name(ui, stack->item),
             (TextStyle){.size = 20, .color = BERRY, .align = TEXT_CENTRE});

    char material[LIST_TEXT_BYTES] = "", figures[LIST_TEXT_BYTES] = "";
    if (*stack->material)
        SDL_snprintf(material, sizeof material, "Made of %s", item_name(ui, stack->material));
    describe_figures(ui, stack, figures);
    const char *texts[] = {material, figures,
                           goods.item ? goods.item->description
                                      : "This world no longer has this item."};
    const Color colors[] = {FAINT_INK, LEAF, INK};
    Rect rest = {area.x + 14, area.y + 134, area.w - 28, area.h - 140};
    for (size_t i = 0; i < SDL_arraysize(texts); i++) {
        float height = ui_paragraph(
            ui, rest, texts[i], (TextStyle){.size = 15, .color = colors[i], .align = TEXT_CENTRE});
        rest.y += height;
        rest.h -= height;
    }
}
