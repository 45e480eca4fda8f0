/* Only the commands between two waits are saved together. This follows a script from each payment,
 * through its redirects, looking for goods that are handed over only after a wait. */
#include "server/content/script/reading.h"

enum { MAX_FOLLOWED_OPS = 2000, MAX_FOLLOWED_DEPTH = 16 };

typedef struct Trail {
    const World *world;
    const Lines *map_lines;
    int budget;
} Trail;

/* Where a path stands since its payment. */
typedef struct Debt {
    bool waited;
    bool flag_set; /* before the wait, so a flag was perhaps what it bought */
    int depth;
} Debt;

static bool is_payment(const World *world, const Op *op)
{
    const Argument *first = op->arguments;
    return op->code == OP_PAY || op->code == OP_REMOVE_ITEM || op->code == OP_REMOVE_ITEM_AT ||
           (op->code == OP_MONEY && first->source == FROM_NUMBER && first->number < 0) ||
           (op->code == OP_SUBTRACT_VAR && first->number == world->slots.berry_count);
}

static bool gives_goods(const Op *op)
{
    const Argument *first = op->arguments;
    return op->code == OP_ADD_ITEM || op->code == OP_ADD_ITEM_TOSS || op->code == OP_GIVE_ITEM ||
           op->code == OP_GIVE_MONEY || op->code == OP_GIVE_BERRY || op->code == OP_CREATE_ITEM ||
           op->code == OP_CREATE_BERRY || op->code == OP_MAKE_ITEM ||
           (op->code == OP_MONEY && (first->source != FROM_NUMBER || first->number > 0));
}

static bool is_prompt(const Op *op)
{
    return op->code == OP_PROMPT || op->code == OP_PROMPT_YES_NO;
}

static bool is_wait(const Op *op)
{
    return op->code == OP_BREAK || op->code == OP_NEXT || is_prompt(op);
}

static bool never_returns(const Op *op)
{
    return op->code == OP_GOTO || op->code == OP_GOTO_KEEP || op->code == OP_GOTO_RANDOM ||
           is_prompt(op);
}

/* The command that settles the debt too late, or NULL. */
static const Op *late_delivery(Trail *trail, Script rest, Debt debt)
{
    ARRAY_EACH (const Op, op, rest) {
        bool sets_flag = op->code == OP_FLAG && op->arguments[1].number;
        if (gives_goods(op) || (sets_flag && debt.waited && !debt.flag_set))
            return debt.waited ? op : NULL;
        if (trail->budget-- <= 0 || debt.depth > MAX_FOLLOWED_DEPTH ||
            (debt.waited && is_payment(trail->world, op)))
            return NULL;
        debt.flag_set |= sets_flag;
        debt.waited |= is_wait(op);
        for (size_t i = 0; i < op->argument_count; i++) {
            const Script *line =
                op->arguments[i].type != ARG_LINE
                    ? NULL
                    : lines_find(trail->map_lines, &trail->world->common_lines, &op->arguments[i]);
            Debt deeper = {debt.waited, debt.flag_set, debt.depth + 1};
            const Op *late = line ? late_delivery(trail, *line, deeper) : NULL;
            if (late)
                return late;
        }
        if (never_returns(op))
            break;
    }
    return NULL;
}

void script_check_payment(const World *world, const ScriptUse *use)
{
    const Lines none = {0};
    Trail trail = {world, use->map ? &use->map->lines : &none, MAX_FOLLOWED_OPS};
    bool delivered = false; /* since the last wait */
    for (size_t i = 0; i < use->script.count; i++) {
        const Op *op = &use->script.items[i];
        delivered = !is_wait(op) && (delivered || gives_goods(op));
        if (delivered || !is_payment(world, op))
            continue;
        const Op *late =
            late_delivery(&trail, (Script){op + 1, use->script.count - i - 1}, (Debt){0});
        if (late) {
            report_warning(
                use->origin,
                "|%s| takes payment before a wait and |%s| delivers after it, so a crash "
                "in between would cost the player; put both between the same two waits",
                op->text, late->text);
            return;
        }
    }
}
