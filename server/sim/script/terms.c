/* The query terms that need no feature. */
#include "server/sim/core/carried.h"
#include "server/sim/core/player.h"
#include "server/sim/script/commands.h"

enum { MINUTES_A_DAY = 24 * 60, OF_ANYONE = 1, FLAT = 1 };

static bool is_constant(const Run *run, const Term *term)
{
    (void)run;
    return term->form->variant;
}

/* There is no luck here, so @addDailyLuck adds nothing. */
static bool is_lucky(const Run *run, const Term *term)
{
    return random_fraction(&run->session->random) < term->arguments[0].chance;
}

static bool any_holds(const Run *run, const Term *term)
{
    for (size_t i = 0; i < term->argument_count; i++)
        if (query_holds(term->arguments[i].query, run->map, run->player))
            return true;
    return false;
}

static bool flag_is_set(const Run *run, const Term *term)
{
    return progress_flag(&run->session->progress, number_at(run, term, 0));
}

static bool regional_flag_is_set(const Run *run, const Term *term)
{
    return progress_regional_flag(&run->session->progress, run->map->def->area,
                                  number_at(run, term, 0));
}

static bool berry_is_found(const Run *run, const Term *term)
{
    return progress_has_berry(&run->session->progress, number_at(run, term, 0));
}

static bool is_blackout(const Run *run, const Term *term)
{
    (void)term;
    return run->session->progress.blackout;
}

static bool flagvar_is_within(const Run *run, const Term *term)
{
    return term_range_holds(run, term, 1, run_flagvar(run, number_at(run, term, 0)));
}

/* The party shares its money, so it makes no difference whose is asked for. */
static bool money_is_within(const Run *run, const Term *term)
{
    return term_range_holds(run, term, 0, run->session->progress.money);
}

/* What `player` carries, or anyone if that is NULL. The first rules counted chests too. */
static int64_t count_item(const Session *session, const char *player, const char *item)
{
    const Inventory *inventory = &session->inventory;
    if (is_corrected(session, CORRECTION_CARRIED_ITEMS))
        return carried_count(session, player, item);
    int64_t count = 0;
    for (size_t i = 0; i < inventory->containers.count; i++) {
        const Container *container = inventory->containers.items[i];
        bool carried = container->player ? !player || text_equal(container->player, player)
                                         : !text_equal(container->name, "storage");
        for (size_t j = 0; carried && j < container->stacks.count; j++)
            if (text_equal_loosely(container->stacks.items[j].item, item))
                count += container->stacks.items[j].count;
    }
    return count;
}

static bool has_item(const Run *run, const Term *term)
{
    const char *player = run->player && term->form->variant != OF_ANYONE ? run->player->name : NULL;
    return term_range_holds(run, term, 1,
                            count_item(run->session, player, term->arguments[0].text));
}

/* What `checkhas` asks. */
static bool owns(const Run *run, const Term *term)
{
    Inventory *inventory = &run->session->inventory;
    const char *player = run->player->name;
    const ItemDef *given = item_given(run, &term->arguments[0], ITEM_STANDARD);
    if (!given)
        return false;
    const char *item = given->info.id;
    if (is_corrected(run->session, CORRECTION_CARRIED_ITEMS) &&
        carried_count(run->session, player, item))
        return true;
    for (ItemType type = ITEM_STANDARD; type <= ITEM_MEDAL; type++)
        if (container_find(inventory_home(inventory, player, type), item) >= 0)
            return true;
    return false;
}

static bool inventory_has_reached(const Run *run, const Term *term)
{
    const Container *container = container_given(run, &term->arguments[0]);
    bool reached = term->argument_count == 1
                       ? inventory_is_full(container)
                       : (int64_t)container->stacks.count >= number_at(run, term, 1);
    return reached && number_at(run, term, 0) != CONTAINER_KEY;
}

static bool is_on_map(const Run *run, const Term *term)
{
    for (size_t i = 0; i < term->argument_count; i++)
        if (text_equal_loosely(term->arguments[i].text, run->map->def->id))
            return true;
    return false;
}

static bool is_in_area(const Run *run, const Term *term)
{
    return run->map->def->area == number_at(run, term, 0);
}

/* The session's clock starts at midnight and runs a minute for each second of play. */
static bool clock_is_within(const Run *run, const Term *term)
{
    int64_t now = run->session->outbox.frame / FRAMES_PER_SECOND % MINUTES_A_DAY;
    int64_t from = number_at(run, term, 0) * (int64_t)60 + number_at(run, term, 1);
    int64_t to = number_at(run, term, 2) * (int64_t)60 + number_at(run, term, 3);
    return from <= to ? now >= from && now <= to : now >= from || now <= to;
}

static bool player_is_near(const Run *run, const Term *term)
{
    Vec3 centre = position_at(run, term, 0);
    Vec3 point = run->player->body.position;
    if (term->form->variant == FLAT)
        point.y = centre.y;
    return vec_closer_than(point, centre, number_at(run, term, 3));
}

static bool player_touches(const Run *run, const Term *term)
{
    return box_overlaps(run->map->def->entities.items[number_at(run, term, 0)].box,
                        body_box(&run->player->body));
}

#define RANGE "<integer>,<max>?"
#define ITEM_RANGE "<item_id>,<integer>?,<max>?"
#define AROUND "<x>,<y>,<z>,<range>"

const TermForm SCRIPT_TERMS[] = {
    {"TRUE", "", "", is_constant, .variant = true, .means = MEANS_CONSTANT},
    {"FALSE", "", "", is_constant, .variant = false, .means = MEANS_CONSTANT},
    {"RANDOM", "chance", "<chance>", is_lucky, .reads = FACT_CHANCE},
    {"RANDOM", "chance", "<chance>,@addDailyLuck", is_lucky, .reads = FACT_CHANCE},
    {"ANY", "\"query\"...", "<query>,<query>*", .holds = any_holds, .means = MEANS_ANY},
    {"FLAG", "slot", "<flag>", flag_is_set, .reads = FACT_FLAG, .means = MEANS_ON},
    {"REGIONAL_FLAG", "slot", "<regionalflag>", regional_flag_is_set, .reads = FACT_REGIONAL_FLAG,
     .means = MEANS_ON},
    {"BERRY", "slot", "<berry>", berry_is_found, .reads = FACT_BERRY, .means = MEANS_ON},
    {"FLAGVAR", "slot min [max]", "<flagvar>," RANGE, flagvar_is_within, .reads = FACT_FLAGVAR,
     .means = MEANS_WITHIN},
    {"MONEY", "min [max]", RANGE, money_is_within, .reads = FACT_MONEY, .means = MEANS_WITHIN},
    {"HAS_ITEM", "id [min] [max]", ITEM_RANGE, has_item, .reads = FACT_ITEM, .means = MEANS_WITHIN},
    {"MAP", "id...", "<map_id>,<map_id>*", .holds = is_on_map, .means = MEANS_MAP},
    {"AREA", "number", "<index>", .holds = is_in_area},
    {"PLAYER_CURRENT_MONEY", "Current min [max]", "Current|Target|Any|All|Host," RANGE,
     money_is_within, .reads = FACT_MONEY, .means = MEANS_WITHIN},
    {"PLAYER_HAS_ITEM", "Current|Any id [min] [max]", "Any," ITEM_RANGE, has_item,
     .reads = FACT_ITEM, .variant = OF_ANYONE, .means = MEANS_WITHIN},
    {"PLAYER_HAS_ITEM", "Current|Any id [min] [max]", "Current|Target," ITEM_RANGE, has_item,
     .reads = FACT_ITEM, .means = MEANS_WITHIN},
    {"LOCATION_NAME", "Here id...", "Here|Target,<map_id>,<map_id>*", .holds = is_on_map,
     .means = MEANS_MAP},
    {"BLACKOUT", "", "", is_blackout, .reads = FACT_BLACKOUT, .means = MEANS_ON},
    {"CLOCK", "hour minute hour minute", "<index>,<index>,<index>,<index>", clock_is_within,
     .reads = FACT_CLOCK},

    /* Lowering uses these only where there is a player. */
    {"OWNS", "", "<item>", owns, FACT_ITEM, .internal = true, .means = MEANS_WITHIN},
    {"INVENTORY", "", "<inventory>,<number>?", inventory_has_reached, FACT_ITEM, .internal = true},
    {"PLAYER_IN_CIRCLE", "", AROUND, player_is_near, FACT_PRESENCE, FLAT, .internal = true},
    {"PLAYER_IN_SPHERE", "", AROUND, player_is_near, FACT_PRESENCE, .internal = true},
    {"PLAYER_TOUCHES", "", "<index>", player_touches, FACT_PRESENCE, .internal = true},
    {0},
};
