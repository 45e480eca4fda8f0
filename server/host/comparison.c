#include "server/host/comparison.h"

#include <string.h>

/* Comparing by shape would take most of a tick when a party enters a large map. */
static bool same_entity(const EntityInfo *a, const EntityInfo *b)
{
    return a->kind == b->kind && text_equal(a->name, b->name) && text_equal(a->item, b->item) &&
           text_equal(a->look, b->look) && text_equal(a->color, b->color) &&
           text_equal(a->companion, b->companion) && vec_equal(a->position, b->position) &&
           vec_equal(a->size, b->size) && vec_equal(a->offset, b->offset) &&
           a->facing == b->facing && a->pose == b->pose && a->marks == b->marks &&
           a->inside == b->inside && a->pitch == b->pitch && a->roll == b->roll &&
           a->health == b->health && a->max_health == b->max_health && a->owner == b->owner &&
           memcmp(&a->clip, &b->clip, sizeof a->clip) == 0 &&
           memcmp(&a->schedule, &b->schedule, sizeof a->schedule) == 0 && a->worn.count == 0 &&
           b->worn.count == 0;
}

static void omit_below(Comparison *comparison, int32_t id)
{
    PlacedEntities placed = comparison->placed;
    while (comparison->next < placed.count && placed.items[comparison->next].id < id)
        ARRAY_PUSH(comparison->omitted, placed.items[comparison->next++].id);
}

void comparison_add(Comparison *comparison, const EntityInfo *entity)
{
    omit_below(comparison, entity->id);
    PlacedEntities placed = comparison->placed;
    const EntityInfo *known =
        comparison->next < placed.count ? &placed.items[comparison->next] : NULL;
    if (known && known->id == entity->id && same_entity(known, entity)) {
        comparison->next++;
        return;
    }
    omit_below(comparison, entity->id + 1);
    ARRAY_PUSH(comparison->others, *entity);
}

void comparison_finish(Comparison *comparison)
{
    omit_below(comparison, INT32_MAX);
}

void comparison_free(Comparison *comparison)
{
    ARRAY_FREE(comparison->omitted);
    ARRAY_FREE(comparison->others);
}
