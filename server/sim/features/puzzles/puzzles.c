/* Parts for a party, and the words with which scripts and queries get at them. */
#include "server/content/entities/puzzle.h"
#include "server/sim/core/entity.h"
#include "server/sim/core/map.h"
#include "server/sim/features/puzzles/crate.h"
#include "server/sim/features/puzzles/presence.h"
#include "server/sim/features/puzzles/switch.h"
#include "server/sim/script/commands.h"

typedef enum Where { IN_PARTY, ON_MAP, IN_ZONE } Where;

static bool are_pressed(const Run *run, const Term *term)
{
    for (size_t i = 0; i < term->argument_count; i++) {
        const char *name = term->arguments[i].text;
        size_t next = 0;
        const Entity *plate = puzzle_part_next(run->map, &PLATE_READER, name, &next);
        if (!plate)
            return false;
        for (; plate; plate = puzzle_part_next(run->map, &PLATE_READER, name, &next))
            if (!entity_exists(plate) || !(plate->marks & MARK_ON))
                return false;
    }
    return true;
}

static bool are_switched(const Run *run, const Term *term)
{
    for (size_t i = 0; i < term->argument_count; i++)
        if (!switch_is_on(run->map, term->arguments[i].text))
            return false;
    return true;
}

static SeatSet seats_asked(const Run *run, const Term *term)
{
    return term->form->variant == IN_ZONE  ? presence_in_zone(run->map, term->arguments[0].text)
           : term->form->variant == ON_MAP ? run->map->seats
                                           : run->session->seated;
}

static bool heads_are_within(const Run *run, const Term *term)
{
    return term_range_holds(run, term, term->form->variant == IN_ZONE,
                            __builtin_popcount(seats_asked(run, term)));
}

static bool everyone_is_there(const Run *run, const Term *term)
{
    return run->session->seated && seats_asked(run, term) == run->session->seated;
}

static bool player_is_in_zone(const Run *run, const Term *term)
{
    return (presence_in_zone(run->map, term->arguments[0].text) & seat_bit(run->player->seat)) != 0;
}

static void set_switch(const Run *run, const Op *op)
{
    switch_set(run->map, op->arguments[0].text, number_at(run, op, 1));
}

static void send_back(const Run *run, const Op *op)
{
    Entity *entity = map_entity(run->map, entity_id_at(run, op, 0));
    if (entity && entity->behaviour == &CRATE_BEHAVIOUR)
        entity->behaviour->send_back(entity);
}

static void count_heads(Session *session)
{
    if (session->world->has_rules || session->world->has_puzzles)
        ARRAY_EACH (Map *, map, session->maps)
            presence_update(*map);
}

static const CommandForm COMMANDS[] = {
    {"switch", "<switch>,<bool>", set_switch, .writes = FACT_LATCH, .playerless = true},
    {"sendback", "<who>", send_back, .writes = FACT_MAP_STATE, .playerless = true},
    {0},
};

#define COUNTS(where) FACT_OCCUPANCY, .variant = (where)

static const TermForm TERMS[] = {
    {"PRESSED", "name...", "<plate>,<plate>*", are_pressed, .reads = FACT_OCCUPANCY,
     .means = MEANS_ON},
    {"SWITCHED", "name...", "<switch>,<switch>*", are_switched, .reads = FACT_LATCH,
     .means = MEANS_ON},
    {"PLAYERS", "min [max]", "<integer>,<max>?", heads_are_within, COUNTS(IN_PARTY)},
    {"PLAYERS_HERE", "min [max]", "<integer>,<max>?", heads_are_within, COUNTS(ON_MAP)},
    {"PLAYERS_IN", "zone [min] [max]", "<zone>,<integer>?,<max>?", heads_are_within,
     COUNTS(IN_ZONE)},
    {"EVERYONE_HERE", "", "", everyone_is_there, COUNTS(ON_MAP)},
    {"EVERYONE_IN", "zone", "<zone>", everyone_is_there, COUNTS(IN_ZONE)},
    {"PLAYER_IN_ZONE", "", "<zone>", player_is_in_zone, FACT_OCCUPANCY, .internal = true},
    {0},
};

Feature PUZZLES_FEATURE = {
    .parts[OF_MAP] = presence_layout,
    .behaviours =
        BEHAVIOURS(&PLATE_BEHAVIOUR, &NAMED_ZONE_BEHAVIOUR, &SWITCH_BEHAVIOUR, &CRATE_BEHAVIOUR),
    .commands = COMMANDS,
    .terms = TERMS,
    .on.step_ending = count_heads,
};
