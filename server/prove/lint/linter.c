#include "server/prove/lint/linter.h"

Origin entity_origin(const Linter *linter, const EntityDef *def)
{
    return origin_at(linter->diagnostics, def->written);
}

const char *place_from(Linter *linter, Origin from, Origin other)
{
    return text_equal(from.file, other.file)
               ? other.place
               : arena_format(&linter->arena, "%s at %s", other.file, other.place);
}

const Site *site_of(const Linter *linter, const Script *script)
{
    if (!script || !script->count)
        return NULL;
    char key[32];
    snprintf(key, sizeof key, "%p", (const void *)script->items);
    return name_table_get(&linter->by_address, key);
}

const Site *site_given(const Linter *linter, const MapDef *map, const Argument *line_or_event)
{
    const World *world = linter->world;
    if (line_or_event->source != FROM_NUMBER && line_or_event->source != FROM_NAME)
        return NULL;
    if (line_or_event->type == ARG_EVENT)
        return site_of(linter, lines_numbered(&world->events, line_or_event->number));
    if (line_or_event->type != ARG_LINE)
        return NULL;
    const Lines none = {0};
    return site_of(linter,
                   lines_find(map ? &map->lines : &none, &world->common_lines, line_or_event));
}

const ItemDef *item_of_op(const Linter *linter, const Op *op)
{
    const Argument *item = op_argument(op, ARG_ITEM);
    if (!item || op_item_range(op) == ITEM_BERRY)
        return NULL;
    return item->source == FROM_NAME ? world_item(linter->world, item->text)
           : item->source == FROM_NUMBER
               ? world_item_numbered(linter->world, op_item_range(op), item->number)
               : NULL;
}

static int sign_of_money(const Op *op)
{
    const Argument *amount = op_argument(op, ARG_NUMBER);
    if (op->form->writes != FACT_MONEY || !amount || amount->source != FROM_NUMBER)
        return 0;
    return (amount->number > 0) - (amount->number < 0);
}

bool op_gives_money(const Op *op)
{
    return sign_of_money(op) > 0;
}

bool op_takes_payment(const Op *op)
{
    return (op->form->does & (DOES_TAKE | DOES_SUBTRACT)) || sign_of_money(op) < 0;
}

int32_t op_flag_set(const Op *op)
{
    const Argument *flag = op_argument(op, ARG_FLAG);
    bool sets = op->form->writes == FACT_FLAG && flag && flag->source == FROM_NUMBER &&
                op->arguments[op->argument_count - 1].number;
    return sets ? flag->number : NO_SLOT;
}

bool script_gives(const Linter *linter, Script script, const ItemDef *item)
{
    ARRAY_EACH (const Op, op, script)
        if ((op->form->does & DOES_GIVE) && item_of_op(linter, op) == item)
            return true;
    return false;
}
