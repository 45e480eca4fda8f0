#include "server/sim/core/query.h"

#include "server/sim/core/variables.h"

static bool holds_except(unsigned assumed, const Query *query, const Map *map, const Player *player)
{
    /* A term changes nothing but the generator, and the order in which containers are made. */
    const Run run = {map->session, (Map *)map, (Player *)player, NULL};
    ARRAY_EACH (const Term, term, *query)
        if (!(term->reads & assumed) && term->form->holds(&run, term) == term->negated)
            return false;
    return true;
}

bool query_holds(const Query *query, const Map *map, const Player *player)
{
    return holds_except(0, query, map, player);
}

bool query_may_hold(const Query *query, const Map *map)
{
    return holds_except(FACTS_POLLED, query, map, NULL);
}

int32_t run_flagvar(const Run *run, int32_t slot)
{
    return run->player ? variable_number(run->player, slot)
                       : progress_flagvar(&run->session->progress, slot);
}

int32_t argument_number(const Run *run, const Argument *argument)
{
    if (argument->source == FROM_MONEY)
        return run->session->progress.money;
    if (argument->source != FROM_FLAGVAR)
        return argument->number;
    int32_t value = run_flagvar(run, argument->number);
    bool is_slot = argument->type == ARG_FLAG || argument->type == ARG_REGIONAL_FLAG ||
                   argument->type == ARG_BERRY;
    return is_slot && value >= FIRST_UNNUMBERED_SLOT ? NO_SLOT : value;
}

bool term_range_holds(const Run *run, const Term *term, size_t first, int64_t value)
{
    return value >= (first < term->argument_count ? number_at(run, term, first) : 1) &&
           value <=
               (first + 1 < term->argument_count ? number_at(run, term, first + 1) : INT32_MAX);
}
