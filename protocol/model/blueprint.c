#include "protocol/model/blueprint.h"

#include <string.h>

/* clang-format off */
const Shape BLUEPRINT_SHAPE = {.size = sizeof(Blueprint), .fields = FIELDS(
    FIELD(Blueprint, colliders, "colliders", FIELD_STRUCT, .shape = &COLLIDER_SHAPE, .list = true),
    FIELD(Blueprint, entities, "entities", FIELD_STRUCT, .shape = &ENTITY_SHAPE, .list = true))};

static const ShapeCase CASES[] = {
    [NOT_A_BLUEPRINT] = {"unknown", NULL},
    [BLUEPRINT_EVENT] = {"blueprint", FIELDS(
        FIELD(BlueprintEvent, frame, "frame", FIELD_LONG),
        FIELD(BlueprintEvent, hash, "hash", FIELD_TEXT),
        FIELD(BlueprintEvent, data, "data", FIELD_TEXT),
        FIELD(BlueprintEvent, omitted, "omitted", FIELD_INT, .list = true, .optional = true))},
};
/* clang-format on */

const Shape BLUEPRINT_EVENT_SHAPE = {
    .size = sizeof(BlueprintEvent), .cases = CASES, .case_count = COUNT_OF(CASES)};

bool blueprint_hash_is_valid(const char *text)
{
    return text && strspn(text, "0123456789abcdef") == BLUEPRINT_HASH_DIGITS &&
           !text[BLUEPRINT_HASH_DIGITS];
}

bool held_blueprints_use(HeldBlueprints *held, const char *hash)
{
    BlueprintHash used;
    memcpy(used.text, hash, sizeof used.text);
    size_t place = 0;
    while (place < held->count && !text_equal(held->hashes[place].text, used.text))
        place++;
    bool found = place < held->count;
    if (!found && held->count < MAX_HELD_BLUEPRINTS)
        held->count++;
    for (size_t i = found ? place : held->count - 1; i > 0; i--)
        held->hashes[i] = held->hashes[i - 1];
    held->hashes[0] = used;
    return found;
}
