/* Turns a claim that never holds into a chain of reasons, by walking back through its grounds. */
#include "server/prove/reason/model.h"

/* A longer argument keeps its beginning and its end, where the cause is. */
enum { MOST_REASONS = 16, MOST_INDENTS = 8 };

typedef struct Told {
    int32_t round;  /* in which it was first looked at, or 0 */
    Claim parent;   /* from which it was come to */
    Claim obstacle; /* itself if it has words, or else the first beneath it that has */
} Told;

typedef struct Visit {
    Claim claim, parent;
    int32_t depth;
} Visit;

typedef struct Argumentation {
    Telling *telling;
    Arena *arena;
    ARRAY(Visit) pending;
    ARRAY(Premise) reasons;
    bool is_news;
} Argumentation;

static void say(Argumentation *walk, Claim claim, const char *text, int32_t depth)
{
    Written written = model_topic(walk->telling->model, claim)->written;
    ARRAY_PUSH(walk->reasons,
               (Premise){arena_text(walk->arena, written.file ? written.file : ""),
                         arena_text(walk->arena, written.place ? written.place : ""), text, depth});
}

/* One missing ground is enough to explain an "all". They are pushed so that the first is next. */
static void push_grounds(Argumentation *walk, Claim claim, int32_t depth)
{
    const Model *model = walk->telling->model;
    size_t first = walk->pending.count;
    EACH_GROUND(support, &model->graph, claim)
    {
        if (model_holds(model, support->from))
            continue;
        ARRAY_PUSH(walk->pending, (Visit){support->from, claim, depth});
        if (graph_at(&model->graph, claim)->joint == JOINT_ALL)
            break;
    }
    for (size_t last = walk->pending.count; first + 1 < last; first++) {
        Visit visit = walk->pending.items[first];
        walk->pending.items[first] = walk->pending.items[--last];
        walk->pending.items[last] = visit;
    }
}

static void mark_obstacle(Told *told, Claim from, Claim obstacle)
{
    for (Claim at = from; at != NEVER && told[at].obstacle == NEVER; at = told[at].parent)
        told[at].obstacle = obstacle;
}

/* Only a reason that has no other explanation is given one that has been heard before. */
static void revisit(Argumentation *walk, Visit visit)
{
    Told *told = walk->telling->told;
    Claim obstacle = told[visit.claim].obstacle;
    if (obstacle == NEVER)
        return;
    mark_obstacle(told, visit.parent, obstacle);
    bool is_earlier = told[visit.claim].round != walk->telling->round;
    walk->is_news &= !is_earlier;
    if (!is_earlier && walk->reasons.count &&
        walk->reasons.items[walk->reasons.count - 1].depth == visit.depth - 1)
        say(walk, obstacle,
            arena_format(walk->arena, "as above, %s",
                         claim_denial(walk->telling->model, obstacle, walk->arena)),
            visit.depth);
}

static void take_step(Argumentation *walk, Visit visit)
{
    Told *told = walk->telling->told;
    if (told[visit.claim].round) {
        revisit(walk, visit);
        return;
    }
    told[visit.claim] = (Told){walk->telling->round, .parent = visit.parent};
    const char *text = claim_denial(walk->telling->model, visit.claim, walk->arena);
    if (text) {
        mark_obstacle(told, visit.claim, visit.claim);
        say(walk, visit.claim, text, visit.depth);
    }
    push_grounds(walk, visit.claim, visit.depth + (text != NULL));
}

static Reasons abridge(const Premise *all, size_t count, Arena *arena)
{
    if (count <= MOST_REASONS)
        return (Reasons){arena_copy(arena, all, count, sizeof *all), count};
    const size_t half = MOST_REASONS / 2;
    Premise *kept = ARENA_ARRAY(arena, Premise, MOST_REASONS + 1);
    kept[half] = (Premise){"", "", arena_format(arena, "(%zu more reasons)", count - MOST_REASONS),
                           all[half].depth};
    for (size_t i = 0; i < half; i++) {
        kept[i] = all[i];
        kept[half + 1 + i] = all[count - half + i];
    }
    return (Reasons){kept, MOST_REASONS + 1};
}

Reasons telling_explain(Telling *telling, Claim claim, Arena *arena, bool *is_news)
{
    if (!telling->told)
        telling->told = NEW_ARRAY(Told, telling->model->graph.claims.count);
    telling->round++;
    Argumentation walk = {telling, arena, .is_news = true};
    ARRAY_PUSH(walk.pending, (Visit){.claim = claim});
    while (walk.pending.count)
        take_step(&walk, walk.pending.items[--walk.pending.count]);
    Reasons reasons = abridge(walk.reasons.items, walk.reasons.count, arena);
    if (is_news)
        *is_news = walk.is_news && reasons.count;
    ARRAY_FREE(walk.pending);
    ARRAY_FREE(walk.reasons);
    return reasons;
}

void telling_free(Telling *telling)
{
    free(telling->told);
    telling->told = NULL;
}

void reasons_append(TextBuffer *out, Reasons reasons)
{
    ARRAY_EACH (const Premise, reason, reasons) {
        int indents = reason->depth < MOST_INDENTS ? reason->depth : MOST_INDENTS;
        text_append_format(out, "%*s", 2 * (indents + 1), "");
        text_append_printable(out, reason->text);
        if (*reason->file) {
            text_append(out, " (");
            text_append_printable(out, reason->file);
            text_append(out, *reason->place ? ": " : "");
            text_append_printable(out, reason->place);
            text_append(out, ")");
        }
        text_append(out, "\n");
    }
}
