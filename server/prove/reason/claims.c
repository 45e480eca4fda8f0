/* The claims about what a party has saved, and the ways of gaining it. */
#include <ctype.h>
#include <stdio.h>

#include "server/prove/reason/model.h"

enum { UNKNOWN_SLOT = -2, BERRY_TUTORIAL_LINE = -88, MEDAL_TUTORIAL_LINE = -32 };

Claim claim_name(Model *model, Claim claim, Topic topic)
{
    graph_at(&model->graph, claim)->topic = (int32_t)model->topics.count;
    ARRAY_PUSH(model->topics, topic);
    return claim;
}

Claim claim_about(Model *model, Claim ground, Topic topic)
{
    Claim claim = claim_name(model, graph_any(&model->graph), topic);
    graph_imply(&model->graph, ground, claim);
    return claim;
}

static Claim remember(Model *model, const char *key, Claim claim)
{
    name_table_put(&model->known, arena_text(&model->arena, key),
                   arena_copy(&model->arena, &claim, 1, sizeof claim));
    return claim;
}

/* Gives a slot's new claim the grounds that no script or entity gives it. */
static void ground_slot(Model *model, Claim claim, Subject subject, int32_t slot)
{
    Graph *graph = &model->graph;
    if (subject == ABOUT_FLAG_OFF) {
        graph_imply(graph, save_has_slot(model, SLOT_FLAG, slot) ? NEVER : ALWAYS, claim);
        graph_imply(graph, claim_of_slot(model, ABOUT_FLAG_CLEARED, slot), claim);
    } else if (subject == ABOUT_BERRY_LEFT) {
        graph_imply(graph, save_has_slot(model, SLOT_BERRY, slot) ? NEVER : ALWAYS, claim);
    } else if (subject != ABOUT_BLACKOUT) {
        graph_imply(graph, claim_of_any_slot(model, subject), claim);
    }
}

Claim claim_of_slot(Model *model, Subject subject, int32_t slot)
{
    if (slot == NO_SLOT)
        return NEVER;
    char key[32];
    snprintf(key, sizeof key, "%d#%d", (int)subject, slot);
    const Claim *known = name_table_get(&model->known, key);
    if (known)
        return *known;
    Topic topic = {subject, .number = slot};
    if (subject == ABOUT_HIGHEST || subject == ABOUT_LOWEST) {
        int64_t value = save_flagvar(model, slot);
        Claim tally = graph_tally(&model->graph, subject == ABOUT_LOWEST ? -value : value, ENDLESS);
        return remember(model, key, claim_name(model, tally, topic));
    }
    if (slot == UNKNOWN_SLOT)
        return remember(model, key, graph_any(&model->graph));
    Claim claim = remember(model, key, claim_about(model, NEVER, topic));
    ground_slot(model, claim, subject, slot);
    return claim;
}

Claim claim_of_any_slot(Model *model, Subject subject)
{
    return claim_of_slot(model, subject, UNKNOWN_SLOT);
}

/* Names are matched loosely, as the rules match most of them. */
static TextBuffer name_key(Subject subject, const char *name)
{
    TextBuffer key = {0};
    text_append_format(&key, "%d:", (int)subject);
    for (const char *at = name; *at; at++)
        if (*at != '_' && *at != '-' && *at != ' ')
            text_append_slice(&key, &(char){(char)tolower((unsigned char)*at)}, 1);
    return key;
}

Claim claim_if_named(const Model *model, Subject subject, const char *name)
{
    TextBuffer key = name_key(subject, name);
    const Claim *known = name_table_get(&model->known, text_of(&key));
    ARRAY_FREE(key);
    return known ? *known : NEVER;
}

Claim claim_of_name(Model *model, Subject subject, const char *name)
{
    Claim claim = claim_if_named(model, subject, name);
    if (claim != NEVER)
        return claim;
    TextBuffer key = name_key(subject, name);
    claim =
        remember(model, text_of(&key), claim_about(model, NEVER, (Topic){subject, .name = name}));
    ARRAY_FREE(key);
    return claim;
}

Claim claim_amount(Model *model, Claim tally, int64_t amount)
{
    char key[48];
    snprintf(key, sizeof key, "%d>%lld", tally, (long long)amount);
    const Claim *known = name_table_get(&model->known, key);
    if (known)
        return *known;
    Claim enough = graph_at_least(&model->graph, tally, amount);
    return remember(model, key, claim_name(model, enough, (Topic){ABOUT_AMOUNT, .number = tally}));
}

Claim claim_has(Model *model, const ItemDef *item, int32_t count)
{
    return item ? claim_amount(model, model_item(model, item)->tally, count) : NEVER;
}

void site_gains(Model *model, Site site, Claim tally, int64_t amount)
{
    Graph *graph = &model->graph;
    if (amount <= 0)
        return;
    if (site.again != ALWAYS)
        graph_gain(graph, site.at, tally, amount);
    graph_gain(graph, graph_both(graph, site.at, site.again), tally, ENDLESS);
}

/* The first medal and the first berry set a flag, and show a common line. */
static void show_tutorial(Model *model, Site site, int32_t flag, int32_t line)
{
    if (flag == NO_SLOT)
        return;
    graph_imply(&model->graph, site.at, claim_of_slot(model, ABOUT_FLAG, flag));
    site_calls(model, (Site){.at = site.at, .again = ALWAYS},
               &(Argument){ARG_LINE, .number = line});
}

static ScriptContainer home_of(ItemType type)
{
    return type == ITEM_KEY ? CONTAINER_KEY : type == ITEM_MEDAL ? CONTAINER_MEDAL : CONTAINER_BAG;
}

void site_gives(Model *model, Site site, const ItemDef *item, int32_t count, ItemType type)
{
    if (!item)
        return;
    ItemClaims *claims = model_item(model, item);
    claims->homes |= 1U << home_of(type);
    if (type == ITEM_STANDARD) /* once it is put down, it is picked up as what it is */
        claims->homes |= 1U << CONTAINER_STORAGE | 1U << home_of(item->info.type);
    site_gains(model, site, model->money, (int64_t)item->info.money * count);
    site_gains(model, site, claims->tally, count);
    if (type == ITEM_MEDAL)
        show_tutorial(model, site, model->world->slots.medal_tutorial, MEDAL_TUTORIAL_LINE);
}

void site_gives_berry(Model *model, Site site, Claim berry)
{
    const SpecialSlots *slots = &model->world->slots;
    const Topic topic = *model_topic(model, berry);
    graph_imply(&model->graph, site.at, berry);
    show_tutorial(model, site, slots->berry_tutorial, BERRY_TUTORIAL_LINE);
    if (slots->berry_count == NO_SLOT || berry == NEVER)
        return;
    /* However many give it, a berry counts once. */
    Claim count = claim_of_slot(model, ABOUT_HIGHEST, slots->berry_count);
    char key[32];
    snprintf(key, sizeof key, "counted %d", berry);
    if (name_table_get(&model->known, key))
        return;
    remember(model, key, berry);
    if (topic.subject != ABOUT_BERRY)
        graph_gain(&model->graph, berry, count, ENDLESS);
    else if (!save_has_slot(model, SLOT_BERRY, topic.number))
        graph_gain(&model->graph, berry, count, 1);
}

Claim claim_of_lock(Model *model, const MapDef *map, const char *name)
{
    const char *key = arena_format(&model->arena, "lock\n%s\n%s", map->id, name);
    const Claim *known = name_table_get(&model->known, key);
    if (known)
        return *known;
    Claim opened = graph_any(&model->graph);
    graph_imply(&model->graph, save_has_latch(model, "lock", map, name) ? ALWAYS : NEVER, opened);
    return remember(model, key, opened);
}
