/* No one rule suits every world, so three take turns: the worthiest stage that has not been worn
 * out, the least tried trait, and the least tried place. Each is a tournament among a few that are
 * drawn at random, which costs the same however large the archive grows. */
#include "server/prove/search/choice.h"

#include <math.h>

enum { DRAWS = 8, STAGE_DRAWS = 48, RECENT_STAGES = 64, WORTH_OF_DOUBLING = 6, FRESH_TRIES = 32 };
enum { WORTH_SHARE = 60, LEAD_SHARE = 15, ERRAND_SHARE = 30 }; /* per cent */
enum { LONGEST_LOOK_BACK = 200, LONGEST_ERRAND = 20 * FRAMES_PER_SECOND };

static int32_t draw(Random *random, size_t count)
{
    return (int32_t)random_below(random, (uint32_t)count);
}

static int32_t cell_of_stage(Archive *archive, Random *random, int32_t index)
{
    const Stage *stage = &archive->stages.items[index];
    Room *room = NULL;
    for (int i = 0; i < 3; i++) {
        Room *other = &archive->rooms.items[stage->rooms.items[draw(random, stage->rooms.count)]];
        if (!room || other->tries < room->tries)
            room = other;
    }
    room->tries++;
    int32_t best = 0;
    int64_t least = INT64_MAX;
    for (int i = 0; i < DRAWS; i++) {
        int32_t other = room->cells.items[draw(random, room->cells.count)];
        const Cell *cell = &archive->cells.items[other];
        int64_t wear = (int64_t)(1 + cell->tries) * (2 + archive->places.items[cell->place].tries);
        if (wear < least) {
            least = wear;
            best = other;
        }
    }
    return best;
}

/* Each doubling of its tries costs a stage about as much as a flag is worth. */
static double promise_of(const Stage *stage)
{
    return stage->worth - WORTH_OF_DOUBLING * log2(1 + stage->tries / (double)FRESH_TRIES);
}

static int32_t by_worth(Archive *archive, Random *random)
{
    size_t count = archive->stages.count;
    int32_t best = archive->best_stage;
    double most = promise_of(&archive->stages.items[best]);
    for (int i = 0; i < STAGE_DRAWS; i++) {
        size_t among = i % 2 && count > RECENT_STAGES ? RECENT_STAGES : count;
        int32_t other = (int32_t)count - 1 - draw(random, among);
        double promise = promise_of(&archive->stages.items[other]);
        if (promise > most) {
            most = promise;
            best = other;
        }
    }
    return cell_of_stage(archive, random, best);
}

/* What the best stage has is tried along with it, so the rest need it more. */
static double need_of(const Archive *archive, int32_t index)
{
    const Lead *lead = &archive->leads.items[index];
    bool is_carried = stage_has_lead(&archive->stages.items[archive->best_stage], index);
    return (1 + lead->worth * lead->worth) / ((is_carried ? 8.0 : 1.0) * (1 + lead->tries));
}

static int32_t by_lead(Archive *archive, Random *random)
{
    if (!archive->leads.count)
        return by_worth(archive, random);
    int32_t best = draw(random, archive->leads.count);
    for (int i = 1; i < STAGE_DRAWS; i++) {
        int32_t other = draw(random, archive->leads.count);
        if (need_of(archive, other) > need_of(archive, best))
            best = other;
    }
    Lead *lead = &archive->leads.items[best];
    lead->tries++;
    return cell_of_stage(archive, random, lead->best_stage);
}

static int32_t by_place(const Archive *archive, Random *random)
{
    const Place *place = NULL;
    for (int i = 0; i < DRAWS; i++) {
        const Place *other = &archive->places.items[draw(random, archive->places.count)];
        if (!place || other->tries < place->tries)
            place = other;
    }
    return place->best_cell;
}

/* A hop that brought another stage something that this one lacks: a trait, or a place. Or else one
 * that ran a script, which may go another way now. */
static int32_t something_lacked(const Archive *archive, Random *random, int32_t stage)
{
    if (archive->talks.count && !draw(random, 2))
        return archive->talks.items[draw(random, archive->talks.count)];
    bool wants_trait = archive->leads.count && draw(random, 2);
    for (int i = 0; i < DRAWS; i++) {
        int32_t index = draw(random, wants_trait ? archive->leads.count : archive->places.count);
        if (wants_trait && !stage_has_lead(&archive->stages.items[stage], index))
            return archive->leads.items[index].first_hop;
        if (!wants_trait && archive_cell_at(archive, stage, index) == NO_VALUE)
            return archive->places.items[index].first_hop;
    }
    return NO_HOP;
}

/* A way that was hard to find at one stage mostly serves at the next. This goes back along the way
 * to `target` until it meets a place where the stage has been, and returns the cell there. */
static int32_t plan_errand(const Archive *archive, int32_t stage, int32_t target, Route *errand)
{
    const Hop *hops = archive->hops.items;
    int32_t from = hops[target].parent;
    for (int i = 0; from != NO_HOP && i < LONGEST_LOOK_BACK; i++, from = hops[from].parent) {
        int32_t cell = archive_cell_at(archive, stage, hops[from].place);
        if (cell == NO_VALUE)
            continue;
        while (hops[target].parent != from &&
               hops[target].frame - hops[from].frame > LONGEST_ERRAND)
            target = hops[target].parent;
        archive_moves(archive, from, target, errand);
        return cell;
    }
    return NO_VALUE;
}

int32_t choose_hop(Archive *archive, Random *random, Route *errand)
{
    int32_t share = draw(random, 100);
    int32_t index = share < WORTH_SHARE                ? by_worth(archive, random)
                    : share < WORTH_SHARE + LEAD_SHARE ? by_lead(archive, random)
                                                       : by_place(archive, random);
    int32_t stage = archive->cells.items[index].stage;
    int32_t target =
        draw(random, 100) < ERRAND_SHARE ? something_lacked(archive, random, stage) : NO_HOP;
    int32_t start = target == NO_HOP ? NO_VALUE : plan_errand(archive, stage, target, errand);
    Cell *cell = &archive->cells.items[start == NO_VALUE ? index : start];
    cell->tries++;
    archive->stages.items[stage].tries++;
    archive->places.items[cell->place].tries++;
    archive->hops.items[cell->hop].used = ++archive->clock;
    return cell->hop;
}
