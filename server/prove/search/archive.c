#include "server/prove/search/archive.h"

#include "base/hash.h"

enum { MAX_HOPS = 1000 * 1000, MAX_MOVES = 8 * 1000 * 1000, FRAMES_WORTH_SAVING = 300 };
enum { LISTINGS_FOR_A_CHOICE = 3 };

void archive_free(Archive *archive)
{
    ARRAY_EACH (int32_t, hop, archive->kept)
        session_free(archive->hops.items[*hop].session);
    ARRAY_EACH (Room, room, archive->rooms)
        ARRAY_FREE(room->cells);
    ARRAY_EACH (Stage, stage, archive->stages)
        ARRAY_FREE(stage->rooms);
    ARRAY_FREE(archive->moves);
    ARRAY_FREE(archive->hops);
    ARRAY_FREE(archive->cells);
    ARRAY_FREE(archive->rooms);
    ARRAY_FREE(archive->stages);
    ARRAY_FREE(archive->places);
    ARRAY_FREE(archive->leads);
    ARRAY_FREE(archive->kept);
    key_table_free(&archive->cell_keys);
    key_table_free(&archive->room_keys);
    key_table_free(&archive->stage_keys);
    key_table_free(&archive->place_keys);
    key_table_free(&archive->lead_keys);
    key_table_free(&archive->map_keys);
    key_table_free(&archive->visits);
    key_table_free(&archive->talk_keys);
    key_table_free(&archive->footholds);
    ARRAY_FREE(archive->talks);
}

static bool betters_cell(const Archive *archive, const Finding *finding)
{
    int32_t index = key_table_get(&archive->cell_keys, finding->cell);
    if (index == NO_VALUE)
        return true;
    const Cell *cell = &archive->cells.items[index];
    if (finding->traits.wealth != cell->wealth)
        return finding->traits.wealth > cell->wealth;
    return finding->frame + FRAMES_WORTH_SAVING < archive->hops.items[cell->hop].frame;
}

bool archive_wants(const Archive *archive, const Finding *finding)
{
    return betters_cell(archive, finding) ||
           (finding->talk && key_table_get(&archive->talk_keys, finding->talk) == NO_VALUE);
}

/* The index that goes with the key. A new key gets the next, and sets `is_new`. */
static int32_t index_for(KeyTable *table, uint64_t key, bool *is_new)
{
    int32_t index = key_table_get(table, key);
    *is_new = index == NO_VALUE;
    if (*is_new) {
        index = (int32_t)table->count;
        key_table_put(table, key, index);
    }
    return index;
}

static int32_t worth_of(const Archive *archive, int32_t stage)
{
    return archive->stages.items[stage].worth;
}

static int32_t stage_for(Archive *archive, const Traits *traits, int32_t hop)
{
    bool is_new = false;
    int32_t stage = index_for(&archive->stage_keys, traits->key, &is_new);
    if (!is_new)
        return stage;
    ARRAY_PUSH(archive->stages, (Stage){.first_hop = hop, .worth = traits->worth});
    if (traits->worth > worth_of(archive, archive->best_stage))
        archive->best_stage = stage;
    ARRAY_EACH (const Trait, trait, traits->list) {
        int32_t lead = index_for(&archive->lead_keys, trait->key, &is_new);
        archive->stages.items[stage].leads[lead % LEAD_BITS / 64] |= (uint64_t)1 << lead % 64;
        if (is_new)
            ARRAY_PUSH(archive->leads,
                       (Lead){.best_stage = stage, .first_hop = hop, .worth = trait->worth});
        else if (traits->worth > worth_of(archive, archive->leads.items[lead].best_stage))
            archive->leads.items[lead].best_stage = stage;
    }
    return stage;
}

static uint64_t visit_key(int32_t stage, int32_t place)
{
    return hash_number((uint64_t)stage << 32, (uint64_t)place);
}

int32_t archive_cell_at(const Archive *archive, int32_t stage, int32_t place)
{
    return key_table_get(&archive->visits, visit_key(stage, place));
}

static void add_cell(Archive *archive, const Finding *finding, int32_t hop)
{
    bool is_new = false;
    int32_t cell = (int32_t)archive->cells.count;
    int32_t stage = stage_for(archive, &finding->traits, hop);
    int32_t place = index_for(&archive->place_keys, finding->place, &is_new);
    ARRAY_PUSH(archive->cells, (Cell){.stage = stage, .place = place});
    if (is_new)
        ARRAY_PUSH(archive->places, (Place){.best_cell = cell, .first_hop = hop});
    int32_t *best = &archive->places.items[place].best_cell;
    if (finding->traits.worth > worth_of(archive, archive->cells.items[*best].stage))
        *best = cell;

    key_table_put(&archive->visits, visit_key(stage, place), cell);
    key_table_put(&archive->map_keys, finding->map, 0);
    int32_t room =
        index_for(&archive->room_keys, hash_number(finding->traits.key, finding->map), &is_new);
    if (is_new) {
        ARRAY_PUSH(archive->rooms, (Room){0});
        ARRAY_PUSH(archive->stages.items[stage].rooms, room);
    }
    ARRAY_PUSH(archive->rooms.items[room].cells, cell);
}

int32_t archive_add(Archive *archive, const Finding *finding, int32_t parent, const Move *moves,
                    size_t count)
{
    bool is_new = false;
    int32_t hop = (int32_t)archive->hops.count;
    bool is_better = betters_cell(archive, finding);
    int32_t index = index_for(&archive->cell_keys, finding->cell, &is_new);
    if (is_new)
        add_cell(archive, finding, hop);
    Cell *cell = &archive->cells.items[index];
    if (finding->traits.wealth > cell->wealth)
        cell->tries = 0;
    if (is_better) {
        cell->hop = hop;
        cell->wealth = finding->traits.wealth;
    }
    if (finding->grounded)
        key_table_put(&archive->footholds, finding->place, 0);
    /* A question is listed many times, since each answer has to be tried. */
    if (finding->talk && key_table_put(&archive->talk_keys, finding->talk, 0))
        for (int32_t i = 0; i <= LISTINGS_FOR_A_CHOICE * finding->choices; i++)
            ARRAY_PUSH(archive->talks, hop);

    ARRAY_PUSH(archive->hops, (Hop){.parent = parent,
                                    .place = cell->place,
                                    .frame = finding->frame,
                                    .first_move = (uint32_t)archive->moves.count,
                                    .move_count = (uint32_t)count});
    for (size_t i = 0; i < count; i++)
        ARRAY_PUSH(archive->moves, moves[i]);
    if (finding->session)
        archive_keep(archive, hop, finding->session);
    return hop;
}

void archive_keep(Archive *archive, int32_t hop, Session *session)
{
    Hop *kept = &archive->hops.items[hop];
    if (kept->session) {
        session_free(session);
        return;
    }
    kept->session = session;
    kept->used = ++archive->clock;
    ARRAY_PUSH(archive->kept, hop);
}

static int later_first(const void *a, const void *b, void *context)
{
    const Hop *hops = context;
    int64_t left = hops[*(const int32_t *)a].used;
    int64_t right = hops[*(const int32_t *)b].used;
    return (left < right) - (left > right);
}

void archive_trim(Archive *archive)
{
    if (archive->kept.count <= archive->most_kept)
        return;
    archive->hops.items[0].used = ++archive->clock; /* all else can be played from the start */
    qsort_r(archive->kept.items, archive->kept.count, sizeof(int32_t), later_first,
            archive->hops.items);
    while (archive->kept.count > 1 + archive->most_kept * 3 / 4) {
        Hop *hop = &archive->hops.items[archive->kept.items[--archive->kept.count]];
        session_free(hop->session);
        hop->session = NULL;
    }
}

void archive_moves(const Archive *archive, int32_t from, int32_t to, Route *route)
{
    Indexes path = {0};
    for (int32_t hop = to; hop != from; hop = archive->hops.items[hop].parent)
        ARRAY_PUSH(path, hop);
    while (path.count) {
        const Hop *hop = &archive->hops.items[path.items[--path.count]];
        if (hop->move_count)
            route_append(route, &archive->moves.items[hop->first_move], hop->move_count);
    }
    ARRAY_FREE(path);
}

Session *archive_session(const Archive *archive, const World *world, int32_t hop, int64_t *frames)
{
    int32_t kept = hop;
    while (!archive->hops.items[kept].session)
        kept = archive->hops.items[kept].parent;
    const Session *from = archive->hops.items[kept].session;
    Play play = {.world = world, .session = session_copy(from)};
    Route rest = {0};
    archive_moves(archive, kept, hop, &rest);
    ARRAY_EACH (const Move, move, rest.moves)
        move_perform(&play, *move);
    route_free(&rest);
    *frames += session_frame(play.session) - session_frame(from);
    return play.session;
}

bool archive_is_full(const Archive *archive)
{
    return archive->hops.count >= MAX_HOPS || archive->moves.count >= MAX_MOVES;
}
