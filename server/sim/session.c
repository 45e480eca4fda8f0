#include "server/sim/session.h"

#include "server/sim/core/party.h"
#include "server/sim/core/view.h"

/* Positions are saved with every gain and on leaving, and otherwise this often. */
enum { FRAMES_BETWEEN_SAVES = 30 * FRAMES_PER_SECOND };

static void restore(Session *session, const SaveRecord *record)
{
    if (record->type == RECORD_CONTAINER) {
        inventory_restore(&session->inventory, &record->container);
    } else if (record->type == RECORD_OBJECT) {
        objects_restore(&session->objects, &record->object);
    } else if (!progress_restore(&session->progress, record)) {
        const SaveRecord *kept = shape_copy(&SAVE_RECORD_SHAPE, record, 1, &session->arena);
        if (kept->type == RECORD_PLAYER)
            ARRAY_PUSH(session->members, kept->player);
        else
            ARRAY_PUSH(session->strays, *kept);
    }
}

Session *session_create(const World *world, SaveRecords save, int64_t frame, uint64_t seed)
{
    Session *session = NEW(Session);
    session->world = world;
    session->rules = CURRENT_RULES;
    session->random.state = seed;
    session->outbox.frame = frame;
    session->inventory = (Inventory){.world = world, .outbox = &session->outbox};
    session->objects.outbox = &session->outbox;
    progress_init(&session->progress, world, &session->outbox);
    ARRAY_EACH (const SaveRecord, record, save)
        restore(session, record);
    inventory_match_catalogue(&session->inventory);
    objects_report_strays(&session->objects, world);
    if (session->strays.count)
        outbox_warn(&session->outbox,
                    "%zu saved values are in slots that the world does not have; they are kept",
                    session->strays.count);
    return session;
}

void session_use_rules(Session *session, int32_t version)
{
    session->rules = version;
}

void session_free(Session *session)
{
    if (!session)
        return;
    for (SeatSet left = session->seated; left;)
        party_free_player(take_player(session, &left));
    ARRAY_EACH (Map *, map, session->maps)
        map_free(*map);
    ARRAY_FREE(session->maps);
    ARRAY_FREE(session->members);
    ARRAY_FREE(session->strays);
    inventory_free(&session->inventory);
    objects_free(&session->objects);
    progress_free(&session->progress);
    outbox_free(&session->outbox);
    arena_free(&session->arena);
    free(session);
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
            map_free(session->maps.items[i]);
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
        if (conditions_changed || (session->inventory.changed && (*map)->def->has_conditions))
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
    bool adjourned = false;
    for (size_t i = 0; i < count; i++) {
        take_input(session, &inputs[i]);
        adjourned |= inputs[i].type == INPUT_ADMIN && inputs[i].order->type == ORDER_ADJOURN;
    }
    if (!adjourned)
        move_everything(session);
    equipment_show_changes(session);
    settle_maps(session);
    save_changes(session);
    return outbox_deliver(&session->outbox);
}

void session_working_set(const Session *session, WorkingSet *set)
{
    working_set_add(set, session, sizeof *session);
    for (SeatSet left = session->seated; left;)
        working_set_add(set, take_player(session, &left), offsetof(Player, dialogue.pending));
    working_set_add(set, session->maps.items, session->maps.count * sizeof(Map *));
    ARRAY_EACH (Map *const, map, session->maps)
        map_working_set(*map, set);
}

View session_view(Session *session, int seat)
{
    return view_of(session->seats[seat]);
}

PlayerRecord session_player(const Session *session, int seat)
{
    return travel_destination(session->seats[seat]);
}

int64_t session_frame(const Session *session)
{
    return session->outbox.frame;
}

static int32_t count_set(const bool *flags, int32_t slots)
{
    int32_t count = 0;
    for (int32_t slot = 0; slot < slots; slot++)
        count += flags[slot];
    return count;
}

SessionTotals session_totals(const Session *session)
{
    const Progress *progress = &session->progress;
    const WorldSizes *sizes = &session->world->sizes;
    return (SessionTotals){.money = progress->money,
                           .berries = count_set(progress->berries, sizes->crystalbfflags),
                           .flags = count_set(progress->flags, sizes->flags)};
}

SaveRecords session_save(const Session *session, Arena *arena)
{
    RecordArray records = {0};
    progress_list(&session->progress, &records);
    inventory_list(&session->inventory, &records);
    objects_list(&session->objects, &records);
    ARRAY_EACH (const PlayerRecord, member, session->members)
        if (member->map) /* a newcomer has none until the end of their first step */
            ARRAY_PUSH(records, (SaveRecord){RECORD_PLAYER, .player = *member});
    ARRAY_EACH (const SaveRecord, stray, session->strays)
        ARRAY_PUSH(records, *stray);
    SaveRecords copy = {shape_copy(&SAVE_RECORD_SHAPE, records.items, records.count, arena),
                        records.count};
    ARRAY_FREE(records);
    return copy;
}

size_t session_memory_estimate(const World *world, size_t players)
{
    size_t entities = 0;
    ARRAY_EACH (const MapDef, map, world->maps)
        entities = map->entities.count > entities ? map->entities.count : entities;
    /* An entity is also in the grid and the map's lists. Its description is held as an event, as
     * a message and as a packet. */
    size_t map = sizeof(Map) + MAX_LOOSE_ENTITIES +
                 entities * (sizeof(Entity) + sizeof(EntityRow) + 6 * sizeof(Entity *));
    size_t player = sizeof(Player) + entities * 3 * sizeof(EntityInfo);
    const WorldSizes *sizes = &world->sizes;
    size_t slots = (size_t)sizes->flags + (size_t)sizes->crystalbfflags +
                   (size_t)sizes->flagvars * sizeof(int32_t) +
                   (size_t)sizes->flagstrings * sizeof(char *);
    size_t maps = players < world->maps.count ? players : world->maps.count;
    return sizeof(Session) + slots + maps * map + players * player;
}
