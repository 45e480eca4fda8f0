#include "server/prove/traps/step.h"

#include <stdio.h>
#include <string.h>

#include "base/hash.h"
#include "server/content/entities/item.h"
#include "server/sim/survey.h"

enum {
    JUMP_HEIGHT = JUMP_SPEED * JUMP_SPEED / (2 * GRAVITY),
    FALL_GRAIN = 8 * UNIT, /* falls that end this near one another are one step */
};

static const Loss LOSSES[] = {
    {"consume", "eating"},      {"drop", "dropping"},
    {"toss", "throwing away"},  {"fuel", "burning"},
    {"craft", "crafting with"}, {"shoot", "shooting"},
    {"broke", "breaking"},      {"unlock", "opening a lock with"},
};

void step_begin(StepReader *reader, const World *world, const Session *session)
{
    *reader = (StepReader){.world = world};
    for (int seat = 0; seat < MAX_SEATS; seat++) {
        Whereabouts at = survey_player(session, seat);
        reader->starts[seat].map = at.map;
        reader->starts[seat].position = at.body.position;
    }
}

static Tally *tally_of(StepReader *reader, const ItemDef *item)
{
    for (size_t i = 0; i < reader->tally_count; i++)
        if (reader->tallies[i].item == item)
            return &reader->tallies[i];
    if (!item || reader->tally_count == MAX_TALLIES)
        return NULL;
    reader->tallies[reader->tally_count] = (Tally){.item = item};
    return &reader->tallies[reader->tally_count++];
}

static void read_entry(StepReader *reader, const LedgerEntry *entry)
{
    bool is_money = text_equal(entry->kind, "money");
    bool is_found = text_equal(entry->reason, "pickup");
    if (is_money && entry->change < 0)
        reader->step.paid -= entry->change;
    else if (is_money && !is_found)
        reader->step.earned += entry->change;
    if (entry->change < 0 && !reader->step.speaker)
        reader->step.speaker = reader->speaker;
    if (!entry->item || !(is_money || text_equal(entry->kind, "item")))
        return;
    Tally *tally = tally_of(reader, world_item(reader->world, entry->item));
    if (!tally)
        return;
    /* Picking up again what was just put down undoes that. */
    if (is_found && !(tally->loss && tally->change < 0))
        tally->found += entry->change;
    else
        tally->change += entry->change;
    for (size_t i = 0; entry->change < 0 && i < COUNT_OF(LOSSES); i++)
        if (text_equal(entry->reason, LOSSES[i].reason))
            tally->loss = &LOSSES[i];
}

static Change change_named(const char *noun, const char *name, int32_t slot, bool on)
{
    Change change = {noun, .cleared = !on};
    if (name)
        snprintf(change.name, sizeof change.name, "%s", name);
    else
        snprintf(change.name, sizeof change.name, "%d", slot);
    change.is_once = name && strchr(name, '/');
    return change;
}

static Change change_of_slot(const World *world, SlotKind kind, int32_t slot, bool on)
{
    return change_named(SLOT_NOUNS[kind], slot_name(&world->names, kind, slot), slot, on);
}

static Change change_in(const World *world, const SaveRecord *record)
{
    switch (record->type) {
    case RECORD_FLAG:
        return change_of_slot(world, SLOT_FLAG, record->flag.slot, record->flag.on);
    case RECORD_REGIONAL_FLAG:
        return change_of_slot(world, SLOT_REGIONAL_FLAG, record->flag.slot, record->flag.on);
    case RECORD_FLAGVAR:
        return change_of_slot(world, SLOT_VARIABLE, record->flagvar.slot, record->flagvar.value);
    case RECORD_NAMED:
        return change_named(SLOT_NOUNS[record->named.kind], record->named.name, 0,
                            record->named.value);
    case RECORD_LATCH:
        return change_named(text_equal(record->latch.kind, "rule") ? "rule" : "switch or lock",
                            record->latch.name, 0, record->latch.on);
    case RECORD_TIMER:
        return change_named("timer", record->timer.name, 0, record->timer.frames);
    default:
        return (Change){0};
    }
}

static const EntityDef *speaker_of(const Session *session, const Announcement *said)
{
    if (said->event.type != EVENT_DIALOGUE || !said->audience)
        return NULL;
    const MapDef *map = survey_player(session, __builtin_ctz(said->audience)).map;
    int32_t index = said->event.dialogue.speaker - FIRST_PLACED_ID;
    if (!map || index < 0 || (size_t)index >= map->entities.count)
        return NULL;
    return as_pickup(&map->entities.items[index]) ? NULL : &map->entities.items[index];
}

/* The first change counts, but any that the author wrote outweighs a `once`. */
static void read_record(StepReader *reader, const SaveRecord *record, bool picks_up)
{
    Change *held = &reader->step.change;
    if (held->noun && !held->is_once)
        return;
    Change change = change_in(reader->world, record);
    change.is_once |= picks_up;
    change.speaker = picks_up ? NULL : reader->speaker;
    if (change.noun && (!held->noun || !change.is_once))
        *held = change;
}

void step_watch(void *context, const PlayedFrame *frame)
{
    StepReader *reader = context;
    ARRAY_EACH (const Announcement, said, frame->outcome->announcements) {
        const EntityDef *speaker = speaker_of(frame->session, said);
        if (speaker)
            reader->speaker = speaker;
    }
    bool picks_up = false;
    ARRAY_EACH (const LedgerEntry, entry, frame->outcome->changes.ledger) {
        read_entry(reader, entry);
        picks_up |= text_equal(entry->reason, "pickup");
    }
    ARRAY_EACH (const SaveRecord, record, frame->outcome->changes.records)
        read_record(reader, record, picks_up);
}

static uint64_t hash_item(uint64_t hash, const ItemDef *item)
{
    return hash_text(hash, item ? item->info.id : "");
}

static uint64_t hash_place(uint64_t hash, Vec3 position, int32_t grain)
{
    hash = hash_number(hash, (uint64_t)(position.x / grain));
    hash = hash_number(hash, (uint64_t)(position.y / UNIT));
    return hash_number(hash, (uint64_t)(position.z / grain));
}

static uint64_t key_of(const Step *step)
{
    uint64_t key = hash_number(0, step->kind);
    switch (step->kind) {
    case STEP_NONE:
    case STEP_FALL:
        return hash_place(hash_text(key, step->map->id), step->position, FALL_GRAIN);
    case STEP_CHANGE:
        key = hash_text(hash_text(key, step->change.noun), step->change.name);
        return hash_number(key, step->change.cleared);
    case STEP_TRAVEL:
        return hash_text(hash_text(key, step->from->id), step->map->id);
    default:
        if (step->loss)
            return hash_text(hash_item(key, step->lost), step->loss->reason);
        key = hash_item(hash_item(key, step->lost), step->gained);
        return step->speaker ? hash_place(key, step->speaker->position, 1) : key;
    }
}

static StepKind kind_of(const Step *step, Vec3 start)
{
    if (step->lost)
        return STEP_LOSE;
    if (step->paid > step->earned)
        return STEP_SPEND;
    if (step->from != step->map)
        return STEP_TRAVEL;
    if (step->change.noun)
        return STEP_CHANGE;
    return start.y - step->position.y > JUMP_HEIGHT ? STEP_FALL : STEP_NONE;
}

Step step_end(const StepReader *reader, const Session *session, int seat)
{
    Step step = reader->step;
    Whereabouts at = survey_player(session, seat);
    step.seat = seat;
    step.map = at.map ? at.map : reader->world->start_map;
    step.position = at.body.position;
    step.from = reader->starts[seat].map ? reader->starts[seat].map : step.map;
    for (size_t i = reader->tally_count; i-- > 0;) {
        const Tally *tally = &reader->tallies[i];
        if (tally->change > 0)
            step.gained = tally->item;
        if (tally->change < 0) {
            step.lost = tally->item;
            step.loss = tally->loss;
        }
    }
    if (!step.speaker)
        step.speaker = reader->speaker;
    /* What was only picked up is no part of a bargain. */
    for (size_t i = 0; i < reader->tally_count && !step.gained && !step.lost && !step.paid; i++)
        if (reader->tallies[i].found > 0)
            step.gained = reader->tallies[i].item;
    step.kind =
        kind_of(&step, reader->starts[seat].map ? reader->starts[seat].position : step.position);
    step.key = key_of(&step);
    return step;
}

bool steps_are_alike(const Step *a, const Step *b)
{
    if (a->kind == STEP_DESERT && b->kind == STEP_DESERT)
        return true;
    return a->key == b->key || (a->kind <= STEP_FALL && b->kind <= STEP_FALL && a->map == b->map &&
                                abs(a->position.y - b->position.y) < UNIT);
}
