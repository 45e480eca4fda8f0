/* Only the commands between two waits are saved together. This follows a script from each payment,
 * through its redirects, looking for goods that are handed over only after a wait. */
#include "server/content/findings.h"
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

/* Whether it adds its first argument, of either sign, to the money. */
static bool adds_money(const Op *op)
{
    return op->form->writes == FACT_MONEY && !op->form->does;
}

static bool is_payment(const World *world, const Op *op)
{
    const Argument *first = op->arguments;
    return (op->form->does & DOES_TAKE) ||
           (adds_money(op) && first->source == FROM_NUMBER && first->number < 0) ||
           ((op->form->does & DOES_SUBTRACT) && first->number == world->slots.berry_count);
}

static bool gives_goods(const Op *op)
{
    const Argument *first = op->arguments;
    return (op->form->does & DOES_GIVE) ||
           (adds_money(op) && (first->source != FROM_NUMBER || first->number > 0));
}

static bool is_wait(const Op *op)
{
    return op->form->does & DOES_WAIT;
}

/* The command that settles the debt too late, or NULL. */
static const Op *late_delivery(Trail *trail, Script rest, Debt debt)
{
    ARRAY_EACH (const Op, op, rest) {
        bool sets_flag =
            op->form->writes == FACT_FLAG && op_argument(op, ARG_FLAG) && op->arguments[1].number;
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
        if (op->form->does & DOES_JUMP)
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
            report_finding(
                use->origin, FINDING_PAY_THEN_WAIT,
                "|%s| takes payment before a wait and |%s| delivers after it, so a cancel "
                "or a partner in between could cost the player; put both between the same two "
                "waits",
                op->form->name, late->form->name);
            return;
        }
    }
}
