/* Whether a query may hold and whether it may fail, from what the rows of its terms declare. */
#include "server/prove/reason/model.h"

enum { PLAYERS_OWN_FLAGVARS = 2 };

static const Odds UNKNOWN = {ALWAYS, ALWAYS};

static Odds both(Model *model, Odds first, Odds second)
{
    return (Odds){graph_both(&model->graph, first.holds, second.holds),
                  graph_either(&model->graph, first.fails, second.fails)};
}

static Odds opposite(Odds odds)
{
    return (Odds){odds.fails, odds.holds};
}

static Claim need(Model *model, Site site, Claim claim)
{
    ARRAY_PUSH(model->needs, (Need){claim, site});
    return claim;
}

static Odds constant(Model *model, Site site, const Term *term, bool value)
{
    Claim other = claim_about(
        model, NEVER, (Topic){ABOUT_CONSTANT, value, term->form->name, .written = site.written});
    return value ? (Odds){ALWAYS, other} : (Odds){other, ALWAYS};
}

static Odds any_holds(Model *model, Site site, const Term *term)
{
    Odds none = {ALWAYS, NEVER};
    for (size_t i = 0; i < term->argument_count; i++)
        none = both(model, none, opposite(query_odds(model, site, term->arguments[i].query)));
    return opposite(none);
}

/* Leaving an area clears its flags, and plates and switches go off, so all of these may fail. */
static Odds is_on(Model *model, Site site, const Argument *argument)
{
    int32_t slot = argument->number;
    if (argument->source == FROM_FLAGVAR || argument->source == FROM_MONEY)
        return UNKNOWN;
    switch (argument->type) {
    case ARG_FLAG:
        return (Odds){need(model, site, claim_of_slot(model, ABOUT_FLAG, slot)),
                      slot == NO_SLOT ? ALWAYS : claim_of_slot(model, ABOUT_FLAG_OFF, slot)};
    case ARG_BERRY:
        return (Odds){need(model, site, claim_of_slot(model, ABOUT_BERRY, slot)),
                      slot == NO_SLOT ? ALWAYS : claim_of_slot(model, ABOUT_BERRY_LEFT, slot)};
    case ARG_REGIONAL_FLAG:
        return (Odds){need(model, site, claim_of_slot(model, ABOUT_REGIONAL_FLAG, slot)), ALWAYS};
    case ARG_SWITCH:
        return (Odds){claim_of_name(model, ABOUT_SWITCH, argument->text), ALWAYS};
    case ARG_PLATE:
        return (Odds){claim_of_name(model, ABOUT_PLATE, argument->text), ALWAYS};
    default:
        return UNKNOWN;
    }
}

static Odds are_on(Model *model, Site site, const Term *term)
{
    if (term->form->reads == FACT_BLACKOUT)
        return (Odds){claim_of_slot(model, ABOUT_BLACKOUT, 0), ALWAYS};
    Odds all = {ALWAYS, NEVER};
    for (size_t i = 0; i < term->argument_count; i++)
        all = both(model, all, is_on(model, site, &term->arguments[i]));
    return all;
}

static Odds flagvar_is_within(Model *model, int32_t slot, int64_t least, int64_t most)
{
    if (slot < PLAYERS_OWN_FLAGVARS) /* the rules write these too */
        return UNKNOWN;
    Claim highest = claim_of_slot(model, ABOUT_HIGHEST, slot);
    Claim lowest = claim_of_slot(model, ABOUT_LOWEST, slot);
    Odds above = {claim_amount(model, highest, least), claim_amount(model, lowest, 1 - least)};
    if (most == INT32_MAX)
        return above;
    return both(model, above,
                (Odds){claim_amount(model, lowest, -most), claim_amount(model, highest, most + 1)});
}

static const ItemDef *item_asked(const Model *model, const Argument *argument)
{
    if (argument->type == ARG_ITEM && argument->source == FROM_NUMBER)
        return world_item_numbered(model->world, ITEM_STANDARD, argument->number);
    const ItemDef *exact = world_item(model->world, argument->text);
    return exact ? exact : loose_table_get(&model->item_ids, argument->text);
}

/* Nothing is ever known to be kept, so a test of money or items may always fail. */
static Odds is_within(Model *model, Site site, const Term *term)
{
    const Argument *arguments = term->arguments;
    unsigned reads = term->form->reads;
    size_t first = reads == FACT_MONEY ? 0 : 1;
    for (size_t i = 0; i < term->argument_count; i++)
        if (arguments[i].source == FROM_FLAGVAR || arguments[i].source == FROM_MONEY)
            return UNKNOWN;
    int64_t least = first < term->argument_count ? arguments[first].number : 1;
    int64_t most = first + 1 < term->argument_count ? arguments[first + 1].number : INT32_MAX;
    if (reads == FACT_FLAGVAR) {
        Odds odds = flagvar_is_within(model, arguments[0].number, least, most);
        if (odds.holds != ALWAYS && least > 0 && !site.in_shop)
            need(model, site,
                 claim_amount(model, claim_of_slot(model, ABOUT_HIGHEST, arguments[0].number),
                              least));
        return odds;
    }
    const ItemDef *item = reads == FACT_ITEM ? item_asked(model, &arguments[0]) : NULL;
    if (least <= 0 || (reads != FACT_MONEY && (!item || model->has_twins)))
        return UNKNOWN;
    Claim enough = claim_amount(model, item ? model_item(model, item)->tally : model->money, least);
    bool is_price = !item && term->negated;
    return (Odds){!site.in_shop || is_price ? need(model, site, enough) : enough, ALWAYS};
}

static Odds is_on_map(Model *model, Site site, const Term *term)
{
    Claim visited = NEVER;
    bool here = false;
    for (size_t i = 0; i < term->argument_count; i++) {
        const char *id = term->arguments[i].text;
        const MapDef *map = loose_table_get(&model->map_ids, id);
        here |= site.map && text_equal_loosely(site.map->id, id);
        visited = graph_either(&model->graph, visited,
                               map && !model->has_twins ? model_map(model, map)->visited : ALWAYS);
    }
    return site.map ? constant(model, site, term, here) : (Odds){visited, ALWAYS};
}

static Odds term_odds(Model *model, Site site, const Term *term)
{
    switch (term->form->means) {
    case MEANS_CONSTANT:
        return constant(model, site, term, term->form->variant != 0);
    case MEANS_ANY:
        return any_holds(model, site, term);
    case MEANS_ON:
        return are_on(model, site, term);
    case MEANS_WITHIN:
        return is_within(model, site, term);
    case MEANS_STARTED:
        return (Odds){claim_of_name(model, ABOUT_TIMER, term->arguments[0].text), ALWAYS};
    case MEANS_UNLOCKED:
        return site.map ? (Odds){claim_of_lock(model, site.map, term->arguments[0].text), ALWAYS}
                        : UNKNOWN;
    case MEANS_MAP:
        return is_on_map(model, site, term);
    case MEANS_OTHER:
        break;
    }
    if (term->form->reads & (FACT_CHANCE | FACT_CLOCK)) {
        Subject subject = term->form->reads & FACT_CHANCE ? ABOUT_CHANCE : ABOUT_CLOCK;
        Claim either = claim_about(model, ALWAYS, (Topic){.subject = subject});
        return (Odds){either, either};
    }
    return UNKNOWN;
}

Odds query_odds(Model *model, Site site, const Query *query)
{
    Odds all = {ALWAYS, NEVER};
    ARRAY_EACH (const Term, term, *query) {
        Odds odds = term_odds(model, site, term);
        ARRAY_PUSH(model->asked, odds.holds);
        all = both(model, all, term->negated ? opposite(odds) : odds);
    }
    return all;
}
