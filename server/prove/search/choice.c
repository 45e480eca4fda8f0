/* No one rule suits every world, so three take turns: the worthiest stage that has not been worn
 * out, the least tried trait, and the least tried place. Each is a tournament among a few that are
 * drawn at random, which costs the same however large the archive grows. */
#include "server/prove/search/choice.h"

#include <math.h>

enum { DRAWS = 8, STAGE_DRAWS = 48, RECENT_STAGES = 64 };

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
    return stage->worth - 6 * log2(1 + stage->tries / 32.0);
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

static int32_t by_lead(Archive *archive, Random *random)
{
    if (!archive->leads.count)
        return by_worth(archive, random);
    Lead *lead = NULL;
    for (int i = 0; i < DRAWS; i++) {
        Lead *other = &archive->leads.items[draw(random, archive->leads.count)];
        if (!lead || other->tries < lead->tries)
            lead = other;
    }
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

void choose_hops(Archive *archive, Random *random, int32_t *hops, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        int32_t share = draw(random, 100);
        int32_t index = share < 60   ? by_worth(archive, random)
                        : share < 75 ? by_lead(archive, random)
                                     : by_place(archive, random);
        Cell *cell = &archive->cells.items[index];
        cell->tries++;
        archive->stages.items[cell->stage].tries++;
        archive->places.items[cell->place].tries++;
        archive->hops.items[cell->hop].used = ++archive->clock;
        hops[i] = cell->hop;
    }
}
