#include "server/prove/reason/graph.h"

static Claim add_claim(Graph *graph, ClaimState state)
{
    ARRAY_PUSH(graph->claims, state);
    return (Claim)graph->claims.count - 1;
}

static void add_support(Graph *graph, Support support)
{
    int32_t index = (int32_t)graph->supports.count;
    ClaimState *from = graph_at(graph, support.from), *to = graph_at(graph, support.to);
    support.next_use = from->uses;
    from->uses = index;
    ARRAY_PUSH(graph->supports, support);
    if (to->last_ground)
        graph->supports.items[to->last_ground].next_ground = index;
    else
        to->grounds = index;
    to->last_ground = index;
}

void graph_init(Graph *graph)
{
    *graph = (Graph){0};
    ARRAY_PUSH(graph->supports, (Support){0});
    graph_any(graph); /* NEVER */
    graph_any(graph); /* ALWAYS */
}

void graph_free(Graph *graph)
{
    ARRAY_FREE(graph->claims);
    ARRAY_FREE(graph->supports);
}

Claim graph_any(Graph *graph)
{
    return add_claim(graph, (ClaimState){.joint = JOINT_ANY});
}

void graph_imply(Graph *graph, Claim from, Claim to)
{
    if (from != NEVER && to != NEVER)
        add_support(graph, (Support){.from = from, .to = to});
}

Claim graph_both(Graph *graph, Claim first, Claim second)
{
    if (first == ALWAYS || second == NEVER)
        return second;
    if (second == ALWAYS || first == NEVER)
        return first;
    Claim both = add_claim(graph, (ClaimState){JOINT_ALL, .missing = 2});
    graph_imply(graph, first, both);
    graph_imply(graph, second, both);
    return both;
}

Claim graph_either(Graph *graph, Claim first, Claim second)
{
    if (first == NEVER || second == ALWAYS)
        return second;
    if (second == NEVER || first == ALWAYS)
        return first;
    Claim either = graph_any(graph);
    graph_imply(graph, first, either);
    graph_imply(graph, second, either);
    return either;
}

Claim graph_tally(Graph *graph, int64_t level, int64_t limit)
{
    return add_claim(graph, (ClaimState){JOINT_TALLY, .amount = level, .limit = limit});
}

void graph_gain(Graph *graph, Claim from, Claim tally, int64_t amount)
{
    if (from != NEVER && amount > 0)
        add_support(graph, (Support){from, tally, .amount = amount});
}

void graph_level(Graph *graph, Claim from, Claim tally, int64_t level)
{
    if (from != NEVER)
        add_support(graph, (Support){from, tally, .is_level = true, .amount = level});
}

Claim graph_at_least(Graph *graph, Claim tally, int64_t amount)
{
    Claim enough = add_claim(graph, (ClaimState){JOINT_AT_LEAST, .amount = amount});
    add_support(graph, (Support){tally, enough, .amount = amount});
    return enough;
}

int64_t graph_total(const Graph *graph, Claim tally)
{
    const ClaimState *state = graph_at(graph, tally);
    int64_t total = state->amount + state->gains;
    return total < state->limit ? total : state->limit;
}

/* ---- The sweep ---- */

static void grant(Graph *graph, Claim claim, Claims *work)
{
    if (graph_at(graph, claim)->holds)
        return;
    graph_at(graph, claim)->holds = true;
    ARRAY_PUSH(*work, claim);
}

static int compare_falling(const void *a, const void *b)
{
    const Support *first = *(Support *const *)a, *second = *(Support *const *)b;
    return (first->amount < second->amount) - (first->amount > second->amount);
}

/* Orders each tally's uses by the amount that they ask for, so that they are met from the front. */
static void order_thresholds(Graph *graph)
{
    ARRAY(Support *) thresholds = {0};
    ARRAY_EACH (Support, support, graph->supports)
        if (graph_at(graph, support->to)->joint == JOINT_AT_LEAST) {
            graph_at(graph, support->from)->uses = 0;
            ARRAY_PUSH(thresholds, support);
        }
    if (thresholds.count)
        qsort((void *)thresholds.items, thresholds.count, sizeof(Support *), compare_falling);
    ARRAY_EACH (Support *, threshold, thresholds) {
        ClaimState *tally = graph_at(graph, (*threshold)->from);
        (*threshold)->next_use = tally->uses;
        tally->uses = (int32_t)(*threshold - graph->supports.items);
    }
    ARRAY_FREE(thresholds);
}

static void meet_thresholds(Graph *graph, Claim tally, Claims *work)
{
    ClaimState *state = graph_at(graph, tally);
    while (state->uses && graph->supports.items[state->uses].amount <= graph_total(graph, tally)) {
        grant(graph, graph->supports.items[state->uses].to, work);
        state->uses = graph->supports.items[state->uses].next_use;
    }
}

static void follow(Graph *graph, const Support *support, Claims *work)
{
    ClaimState *to = graph_at(graph, support->to);
    if (to->joint != JOINT_TALLY) {
        if (to->joint == JOINT_ANY || --to->missing == 0)
            grant(graph, support->to, work);
        return;
    }
    if (!support->is_level)
        to->gains = to->gains + support->amount < ENDLESS ? to->gains + support->amount : ENDLESS;
    else if (support->amount > to->amount)
        to->amount = support->amount;
    meet_thresholds(graph, support->to, work);
}

void graph_settle(Graph *graph)
{
    Claims work = {0};
    order_thresholds(graph);
    grant(graph, ALWAYS, &work);
    for (Claim claim = 0; (size_t)claim < graph->claims.count; claim++)
        if (graph_at(graph, claim)->joint == JOINT_TALLY)
            meet_thresholds(graph, claim, &work);
    while (work.count) {
        int32_t use = graph_at(graph, work.items[--work.count])->uses;
        for (; use; use = graph->supports.items[use].next_use)
            follow(graph, &graph->supports.items[use], &work);
    }
    ARRAY_FREE(work);
}
