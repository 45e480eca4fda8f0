#include "server/sim/features/pickups/mystery.h"

#include <string.h>

#include "server/sim/features/pickups/pickup.h"

static const char REFILL[] = "0,1,2,3,4,5,6,7,8,9";

static const char *saved_queue(const Session *session)
{
    return progress_flagstring(&session->progress, session->world->slots.mystery_queue);
}

/* The medal whose number starts `entry`, or NULL. */
static const ItemDef *medal_at(const World *world, const char *entry)
{
    char digits[24] = "";
    size_t length = strcspn(entry, ",");
    if (length < sizeof digits)
        memcpy(digits, entry, length);
    int64_t number;
    if (!text_to_integer(digits, 0, INT32_MAX, &number))
        return NULL;
    return world_item_numbered(world, ITEM_MEDAL, (int32_t)number);
}

static const char *next_entry(const char *entry)
{
    entry += strcspn(entry, ",");
    return entry + (*entry == ',');
}

/* The first medal of `queue` that is not spoken for. `showing` holds the players whose medal has
 * yet to be matched with an entry. */
static const ItemDef *first_unshown(const Session *session, const char *queue, SeatSet *showing)
{
    for (; *queue; queue = next_entry(queue)) {
        const ItemDef *medal = medal_at(session->world, queue);
        for (SeatSet left = *showing; medal && left;) {
            const Player *player = take_player(session, &left);
            if (pickup_of(player)->drawn == medal) {
                *showing &= ~seat_bit(player->seat);
                medal = NULL;
            }
        }
        if (medal)
            return medal;
    }
    return NULL;
}

bool mystery_replaces(const Session *session, const ItemDef *medal)
{
    const SpecialSlots *slots = &session->world->slots;
    bool exempt = medal->number != NO_NUMBER && medal->number == slots->mystery_exempt_medal &&
                  progress_flag(&session->progress, slots->mystery_new_file);
    return progress_flag(&session->progress, slots->mystery) && !exempt;
}

const ItemDef *mystery_peek(const Session *session)
{
    const SpecialSlots *slots = &session->world->slots;
    if (slots->mystery_queue == NO_SLOT || !progress_flag(&session->progress, slots->mystery))
        return NULL;
    SeatSet showing = session->seated;
    const ItemDef *medal = first_unshown(session, saved_queue(session), &showing);
    /* Each refill that yields nothing matches at least one player, or none ever will. */
    for (int refills = 0; !medal && refills < MAX_SEATS; refills++)
        medal = first_unshown(session, REFILL, &showing);
    return medal;
}

static const char *find_entry(const World *world, const char *queue, const ItemDef *medal)
{
    while (*queue && medal_at(world, queue) != medal)
        queue = next_entry(queue);
    return queue;
}

void mystery_take(Session *session, const ItemDef *medal)
{
    Arena *arena = &session->outbox.arena;
    const char *queue = saved_queue(session);
    if (!*find_entry(session->world, queue, medal) && *find_entry(session->world, REFILL, medal))
        queue = arena_format(arena, "%s%s%s", queue, *queue ? "," : "", REFILL);
    const char *entry = find_entry(session->world, queue, medal);
    if (!*entry)
        return; /* a script has rewritten the queue meanwhile */
    const char *rest = next_entry(entry);
    int kept = (int)(entry - queue) - (entry > queue && !*rest);
    progress_set_flagstring(&session->progress, session->world->slots.mystery_queue,
                            arena_format(arena, "%.*s%s", kept, queue, rest));
}

const ItemDef *mystery_draw(Session *session)
{
    const ItemDef *medal = mystery_peek(session);
    if (medal)
        mystery_take(session, medal);
    return medal;
}
