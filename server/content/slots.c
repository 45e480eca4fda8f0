#include "server/content/slots.h"

#include "server/content/findings.h"

typedef enum SpecialKind { OF_FLAG, OF_FLAGVAR, OF_FLAGSTRING, OF_MEDAL } SpecialKind;

typedef struct SpecialSlot {
    const char *key;
    size_t offset;
    SpecialKind kind;
    int32_t usual;      /* in Bug Fables */
    const char *danger; /* for a flag that costs a world something if it takes it for its own */
} SpecialSlot;

#define SLOT(member) #member, offsetof(SpecialSlots, member)

static const SpecialSlot SLOTS[] = {
    {SLOT(berry_count), OF_FLAGVAR, 14, NULL},
    {SLOT(medal_tutorial), OF_FLAG, 31, "is set by the party's first medal"},
    {SLOT(berry_tutorial), OF_FLAG, 108, "is set by the party's first crystal berry"},
    {SLOT(mystery), OF_FLAG, 681, "turns every medal into a mystery medal"},
    {SLOT(mystery_new_file), OF_FLAG, 696, NULL},
    {SLOT(mystery_queue), OF_FLAGSTRING, 13, NULL},
    {SLOT(mystery_exempt_medal), OF_MEDAL, 59, NULL},
    {SLOT(detector_medal), OF_MEDAL, 2, NULL},
    {SLOT(beemerang_withheld), OF_FLAG, 41, "takes away throwing the beemerang"},
    {SLOT(beemerang_granted), OF_FLAG, 11, NULL},
    {SLOT(beemerang_hold), OF_FLAG, 21, NULL},
    {SLOT(blackout), OF_FLAG, 61, "is set and cleared with the blackout"},
    {SLOT(cleared_on_load), OF_FLAG, 400, "is cleared whenever a map is loaded"},
};

static int32_t last_slot(const WorldSizes *sizes, SpecialKind kind)
{
    return kind == OF_FLAG         ? sizes->flags - 1
           : kind == OF_FLAGVAR    ? sizes->flagvars - 1
           : kind == OF_FLAGSTRING ? sizes->flagstrings - 1
                                   : INT32_MAX;
}

/* A feature is off where the sizes have no room for its usual slot, but berries are not left
 * uncounted by accident. */
static int32_t read_special(Node node, const SpecialSlot *slot, int32_t last, bool has_usual)
{
    if (has_usual && slot->kind == OF_FLAGVAR && slot->usual > last && !node_given(node))
        report_error(node_origin(node),
                     "the usual slot, %d, does not fit \"sizes\"; choose one from %d to %d",
                     slot->usual, FIRST_SAVED_SLOT, last);
    int32_t fallback = has_usual && slot->usual <= last ? slot->usual : NO_SLOT;
    if (slot->kind == OF_FLAGVAR)
        return node_int(node, FIRST_SAVED_SLOT, last, fallback);
    int32_t chosen = node_int(node, NO_SLOT, last, fallback);
    if (slot->kind == OF_FLAGSTRING && chosen != NO_SLOT && chosen < FIRST_SAVED_SLOT)
        report_error(node_origin(node), "flagstrings 0 and 1 are scratch and are not saved");
    return chosen;
}

static int32_t read_special_name(Loader *loader, Node node, const char *name, SpecialKind kind)
{
    int32_t slot =
        slot_named(loader, kind == OF_FLAG ? SLOT_FLAG : SLOT_VARIABLE, name, node_origin(node));
    if (kind == OF_FLAGVAR && slot != NO_SLOT && slot < FIRST_SAVED_SLOT)
        report_error(node_origin(node), "flagvars 0 and 1 are scratch and are not saved");
    return slot;
}

void slots_read(Loader *loader, Node node)
{
    World *world = loader->world;
    node_object(node);
    Node asked = node_get(node, "bugfables");
    bool has_usual = node_bool(asked, world->format == FIRST_FORMAT);
    for (size_t i = 0; i < COUNT_OF(SLOTS); i++) {
        Node given = node_get(node, SLOTS[i].key);
        const char *name = SLOTS[i].kind <= OF_FLAGVAR ? node_slot_name(given) : NULL;
        *(int32_t *)((char *)&world->slots + SLOTS[i].offset) =
            name ? read_special_name(loader, given, name, SLOTS[i].kind)
                 : read_special(given, &SLOTS[i], last_slot(&world->sizes, SLOTS[i].kind),
                                has_usual);
        if (has_usual && !node_given(asked) && !node_given(given))
            world->slots.unasked |= 1U << i;
    }
    node_finish(node);
}

void slots_check_flag(const World *world, Origin origin, int32_t flag)
{
    for (size_t i = 0; i < COUNT_OF(SLOTS); i++)
        if (SLOTS[i].danger && SLOTS[i].usual == flag && (world->slots.unasked >> i & 1))
            report_finding(origin, FINDING_RESERVED_FLAG,
                           "in format 1, flag %d %s; use another flag or \"format\": 2, or if "
                           "that is meant, say \"slots\": {\"%s\": %d} in world.json",
                           flag, SLOTS[i].danger, SLOTS[i].key, flag);
}
