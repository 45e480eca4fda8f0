#include "server/prove/search/traits.h"

#include "base/hash.h"
#include "server/sim/survey.h"

/* What lasts is worth more than what is spent, so that paying for something counts as progress. */
enum { LASTING = 8, ITEM = 6, PASSING = 2, MORE = 1, EXACT_VALUES = 16 };

static uint64_t fact_key(FactKind kind, uint64_t which)
{
    return hash_number(hash_number(0, kind), which);
}

Relevance relevance_create(const World *world, const Facts *facts)
{
    Relevance relevance = {.world = world, .all = !facts};
    for (size_t i = 0; facts && i < facts->count; i++) {
        const Fact *fact = &facts->items[i];
        const ItemDef *item =
            fact->kind == FACT_ITEM && fact->id ? world_item(world, fact->id) : NULL;
        uint64_t which = (uint64_t)fact->slot;
        if (item)
            which = hash_text(0, item->info.id);
        else if (fact->kind == FACT_ITEM || fact->kind == FACT_LATCH || fact->kind == FACT_TIMER)
            which = (uint64_t)ANY_SLOT;
        key_table_put(&relevance.facts, fact_key(fact->kind, which), 0);
    }
    return relevance;
}

void relevance_free(Relevance *relevance)
{
    key_table_free(&relevance->facts);
}

typedef struct Gathering {
    const Relevance *relevance;
    ARRAY(Trait) list;
    int64_t wealth;
} Gathering;

static bool matters(const Gathering *gathering, FactKind kind, uint64_t which)
{
    const KeyTable *facts = &gathering->relevance->facts;
    return gathering->relevance->all || key_table_get(facts, fact_key(kind, which)) != NO_VALUE ||
           key_table_get(facts, fact_key(kind, (uint64_t)ANY_SLOT)) != NO_VALUE;
}

static void add(Gathering *gathering, uint64_t key, int32_t worth)
{
    ARRAY_PUSH(gathering->list, (Trait){key, worth});
}

/* A trait for each of 1, 2, 3, 4, 6, 8, 11, 14... that the amount has reached, so that whatever can
 * be had without end makes few stages. */
static void add_amount(Gathering *gathering, uint64_t key, int64_t amount, int32_t first_worth)
{
    for (int64_t step = 1; step <= amount; step += 1 + step / 4)
        add(gathering, hash_number(key, (uint64_t)step), step == 1 ? first_worth : MORE);
}

static void add_slot(Gathering *gathering, SlotKind kind, int32_t area, int32_t slot, int32_t value)
{
    static const FactKind FACTS[SLOT_KIND_COUNT] = {[SLOT_FLAG] = FACT_FLAG,
                                                    [SLOT_REGIONAL_FLAG] = FACT_REGIONAL_FLAG,
                                                    [SLOT_BERRY] = FACT_BERRY,
                                                    [SLOT_VARIABLE] = FACT_FLAGVAR};
    if (!matters(gathering, FACTS[kind], (uint64_t)slot))
        return;
    uint64_t key = hash_number(fact_key(FACTS[kind], (uint64_t)slot), (uint32_t)area);
    if (kind != SLOT_VARIABLE) {
        add(gathering, key, kind == SLOT_REGIONAL_FLAG ? MORE : LASTING);
        return;
    }
    add_amount(gathering, key, llabs(value), MORE);
    if (llabs(value) <= EXACT_VALUES)
        add(gathering, hash_number(~key, (uint32_t)value), 0);
    gathering->wealth += value;
}

bool is_possessed(const ContainerRecord *container)
{
    return container->player || text_equal(container->name, "key") ||
           text_equal(container->name, "medal") || text_equal(container->name, "storage");
}

static void add_container(Gathering *gathering, const ContainerRecord *container)
{
    if (!is_possessed(container))
        return;
    uint64_t home = hash_text(hash_text(0, container->player), container->name);
    /* A hoarder can be given nothing more, so the last slot is worth more empty. */
    if (text_equal(container->name, "bag") &&
        container->stacks.count >= (size_t)gathering->relevance->world->sizes.bag)
        add(gathering, home, -(ITEM + PASSING));
    const ItemStack *stacks = container->stacks.items;
    KeyTable counted = {0};
    for (size_t i = 0; i < container->stacks.count; i++) {
        uint64_t item = hash_text(0, stacks[i].item);
        if (!matters(gathering, FACT_ITEM, item) || !key_table_put(&counted, item, 0))
            continue;
        int64_t count = 0;
        for (size_t j = i; j < container->stacks.count; j++)
            count += text_equal(stacks[j].item, stacks[i].item) ? stacks[j].count : 0;
        /* What is worn is worth a little more than what is carried, and what is stored, less. */
        bool is_worn = container->player && !text_equal(container->name, "bag");
        int32_t worth = text_equal(container->name, "storage") ? PASSING : ITEM + is_worn;
        add_amount(gathering, hash_number(home, item), count, worth);
        gathering->wealth += count;
    }
    key_table_free(&counted);
}

static void add_named(Gathering *gathering, const NamedRecord *named)
{
    int32_t slot = NO_SLOT;
    if (slot_find_saved(&gathering->relevance->world->names, named->kind, named->name, &slot))
        add_slot(gathering, named->kind, named->area, slot, named->value);
}

static void add_record(Gathering *gathering, const SaveRecord *record, int64_t frame)
{
    uint64_t key = hash_number(UINT32_MAX, record->type);
    switch (record->type) {
    case RECORD_MONEY:
        if (matters(gathering, FACT_MONEY, 0))
            add_amount(gathering, key, record->money, MORE);
        gathering->wealth += record->money;
        break;
    case RECORD_FLAG:
        add_slot(gathering, SLOT_FLAG, 0, record->flag.slot, 1);
        break;
    case RECORD_REGIONAL_FLAG:
        add_slot(gathering, SLOT_REGIONAL_FLAG, record->flag.area, record->flag.slot, 1);
        break;
    case RECORD_BERRY_FLAG:
        add_slot(gathering, SLOT_BERRY, 0, record->flag.slot, 1);
        break;
    case RECORD_FLAGVAR:
        add_slot(gathering, SLOT_VARIABLE, 0, record->flagvar.slot, record->flagvar.value);
        break;
    case RECORD_NAMED:
        add_named(gathering, &record->named);
        break;
    case RECORD_CONTAINER:
        add_container(gathering, &record->container);
        break;
    case RECORD_BLACKOUT:
        if (matters(gathering, FACT_BLACKOUT, 0))
            add(gathering, key, PASSING);
        break;
    case RECORD_LATCH:
        key = hash_text(hash_text(hash_text(key, record->latch.kind), record->latch.map),
                        record->latch.name);
        add(gathering, key, text_equal(record->latch.kind, "switch") ? PASSING : LASTING);
        break;
    case RECORD_TIMER:
        if (record->timer.frames && record->timer.until > frame)
            add(gathering, hash_text(key, record->timer.name), PASSING);
        break;
    default:
        break;
    }
}

Traits traits_of(const Relevance *relevance, const Session *session, Arena *arena)
{
    Gathering gathering = {.relevance = relevance};
    SaveRecords save = session_save(session, arena);
    ARRAY_EACH (const SaveRecord, record, save)
        add_record(&gathering, record, session_frame(session));
    for (SeatSet left = survey_seated(session); left; left &= left - 1)
        add(&gathering, hash_number(UINT64_MAX, (uint64_t)__builtin_ctz(left)), LASTING);

    size_t count = gathering.list.count;
    Traits traits = {.list = {arena_copy(arena, gathering.list.items, count, sizeof(Trait)), count},
                     .wealth = gathering.wealth};
    ARRAY_EACH (const Trait, trait, gathering.list) {
        traits.key += trait->key;
        traits.worth += trait->worth;
    }
    ARRAY_FREE(gathering.list);
    return traits;
}

bool traits_may_differ(const Outcome *outcome)
{
    ARRAY_EACH (const SaveRecord, record, outcome->changes.records)
        if (record->type != RECORD_PLAYER && record->type != RECORD_SCENE)
            return true;
    return false;
}

static uint64_t box_along(int32_t coordinate, int32_t grain)
{
    return (uint64_t)(((int64_t)coordinate + grain / 2 + (int64_t)grain * INT32_MAX) / grain);
}

uint64_t hash_grid(uint64_t hash, Vec3 position, Vec3 grain)
{
    hash = hash_number(hash, box_along(position.x, grain.x));
    hash = hash_number(hash, box_along(position.y, grain.y));
    return hash_number(hash, box_along(position.z, grain.z));
}
