#include "server/sim/core/feature.h"

#include <stdalign.h>
#include <string.h>

static void append(const Feature **list, const Feature *feature)
{
    while (*list)
        list++;
    *list = feature;
}

static void add_part(Features *features, Owner owner, const char *name, Feature *feature)
{
    Layout *whole = &features->parts[owner];
    LayoutMember *member = features->part_members[owner];
    while (member->name)
        member++;
    size_t size = feature->parts[owner](NULL)->size;
    *member = (LayoutMember){name, whole->size, size, size, STRUCT(feature->parts[owner])};
    feature->offsets[owner] = whole->size;
    whole->size += (size + alignof(int64_t) - 1) / alignof(int64_t) * alignof(int64_t);
}

void features_add(Features *features, const char *name, Feature *feature)
{
    append(features->all, feature);
    void (*hooks[HOOK_COUNT])(void);
    memcpy((void *)hooks, &feature->on, sizeof hooks);
    for (size_t hook = 0; hook < HOOK_COUNT; hook++)
        if (hooks[hook])
            append(features->with_hook[hook], feature);
    for (Owner owner = OF_SESSION; owner < OWNER_COUNT; owner++) {
        features->parts[owner].members = features->part_members[owner];
        if (feature->parts[owner])
            add_part(features, owner, name, feature);
    }
}

void *features_new_parts(const Session *session, Owner owner)
{
    return memory_alloc(1, session->features->parts[owner].size);
}

const Behaviour *features_behaviour(const Session *session, const EntityDef *def)
{
    static const Behaviour INERT = {.kind = ENTITY_OTHER};
    for (const Feature *const *feature = session->features->all; *feature; feature++)
        for (const Behaviour *const *found = (*feature)->behaviours; found && *found; found++)
            if ((*found)->type == def->type)
                return (*found)->choose ? (*found)->choose(def) : *found;
    return &INERT;
}
