#include "server/sim/session.h"

#include "server/sim/core/layouts.h"
#include "server/sim/core/map.h"
#include "server/sim/core/party.h"
#include "server/sim/core/player.h"
#include "server/sim/core/records.h"
#include "server/sim/core/turn.h"
#include "server/sim/core/view.h"
#include "server/sim/features.h"

/* Positions are saved with every gain and on leaving, and otherwise this often. */
enum { FRAMES_BETWEEN_SAVES = 30 * FRAMES_PER_SECOND };

Session *session_create(const World *world, SaveRecords save, int64_t frame, uint64_t seed)
{
    Session *session = NEW(Session);
    *session = (Session){world, features_all(), .rules = CURRENT_RULES, .random = {seed},
                         .outbox.frame = frame};
    session->parts = features_new_parts(session, OF_SESSION);
    records_restore(session, save);
    return session;
}

Session *session_copy(const Session *session)
{
    Session *copy = layout_copy(session_layout(NULL), session);
    outbox_copy_pending(&copy->outbox, &session->outbox);
    return copy;
}

void session_free(Session *session)
{
    layout_free(session_layout(NULL), session);
}

void session_use_rules(Session *session, int32_t version)
{
    session->rules = version;
}

static void take_input(Session *session, const Input *input)
{
    if (input->type == INPUT_ADMIN) {
        const char *verdict = order_obey(session, input->order);
        ARRAY_PUSH(session->outbox.verdicts, verdict);
        return;
    }
    if (input->seat < 0 || input->seat >= MAX_SEATS)
        return;
    Player *player = session->seats[input->seat];
    if (!player && input->type == INPUT_JOIN)
        party_join(session, input->seat, input->name);
    else if (player && input->type == INPUT_LEAVE)
        party_leave(player);
    else if (player && input->type == INPUT_COMMAND)
        player_command(player, input->command);
    else if (player && input->type == INPUT_REQUEST)
        player_request(player, input->request);
}

/* Only now, so that a player who reconnects within a step finds the map as they left it. */
static void drop_empty_maps(Session *session)
{
    for (size_t i = session->maps.count; i-- > 0;) {
        if (!session->maps.items[i]->seats) {
            CALL_FEATURES(session, unload_map, session->maps.items[i]);
            layout_free(map_layout(NULL), session->maps.items[i]);
            ARRAY_REMOVE(session->maps, i);
        }
    }
}

static void settle_maps(Session *session)
{
    drop_empty_maps(session);
    bool conditions_changed = session->progress.conditions_changed;
    session->progress.conditions_changed = false;
    ARRAY_EACH (Map *, map, session->maps) {
        if (conditions_changed || (session->inventory.changed && (*map)->def->reads_items))
            map_apply_conditions(*map);
        view_send_entity_changes(*map);
    }
}

static void save_changes(Session *session)
{
    bool due = session->outbox.frame % FRAMES_BETWEEN_SAVES == 0;
    for (SeatSet left = session->seated; left;) {
        Player *player = take_player(session, &left);
        if (due || player->unsaved)
            party_save_player(player);
    }
    inventory_save_changes(&session->inventory);
    view_send_save_changes(session);
}

static void move_everything(Session *session)
{
    /* Not those that load meanwhile, or an event that warps on arrival would never end. */
    for (size_t i = 0, count = session->maps.count; i < count; i++)
        map_step(session->maps.items[i]);
    for (SeatSet left = session->seated; left;)
        player_step(take_player(session, &left));
}

Outcome session_step(Session *session, const Input *inputs, size_t count)
{
    outbox_begin(&session->outbox);
    if (!session->started)
        CALL_FEATURES(session, start, session);
    session->started = true;
    bool adjourned = false;
    for (size_t i = 0; i < count; i++) {
        take_input(session, &inputs[i]);
        adjourned |= inputs[i].type == INPUT_ADMIN && inputs[i].order->type == ORDER_ADJOURN;
    }
    if (!adjourned)
        move_everything(session);
    CALL_FEATURES(session, step_ending, session);
    settle_maps(session);
    save_changes(session);
    return outbox_deliver(&session->outbox);
}

View session_view(Session *session, int seat)
{
    return view_of(session->seats[seat]);
}

PlayerRecord session_player(const Session *session, int seat)
{
    return player_record(session->seats[seat]);
}

int64_t session_frame(const Session *session)
{
    return session->outbox.frame;
}

static int32_t count_set(const bool *flags, size_t slots)
{
    int32_t count = 0;
    for (size_t slot = 0; slot < slots; slot++)
        count += flags[slot];
    return count;
}

SessionTotals session_totals(const Session *session)
{
    const Progress *progress = &session->progress;
    return (SessionTotals){.money = progress->money,
                           .berries = count_set(progress->berries.items, progress->berries.count),
                           .flags = count_set(progress->flags.items, progress->flags.count)};
}

size_t session_memory_estimate(const World *world, size_t players)
{
    enum { OWN_BYTES = 144 }; /* what an item keeps, which is the most of any type */
    size_t entities = 0;
    ARRAY_EACH (const MapDef, map, world->maps)
        entities = map->entities.count > entities ? map->entities.count : entities;
    /* An entity is also in the grid and the map's lists. Its description is held as an event, as
     * a message and as a packet. */
    size_t map = sizeof(Map) + MAX_LOOSE_ENTITIES +
                 entities * (sizeof(Entity) + OWN_BYTES + sizeof(EntityRow) + 6 * sizeof(Entity *));
    size_t player =
        sizeof(Player) + features_all()->parts[OF_PLAYER].size + entities * 3 * sizeof(EntityInfo);
    const WorldSizes *sizes = &world->sizes;
    size_t slots = (size_t)sizes->flags + (size_t)sizes->crystalbfflags +
                   (size_t)sizes->flagvars * sizeof(int32_t) +
                   (size_t)sizes->flagstrings * sizeof(char *);
    size_t maps = players < world->maps.count ? players : world->maps.count;
    return sizeof(Session) + slots + maps * map + players * player;
}

SaveRecords session_save(const Session *session, Arena *arena)
{
    return records_list(session, arena);
}
