#include "protocol/model/blueprint.h"

#include <string.h>

/* clang-format off */
const Shape BLUEPRINT_SHAPE = {.size = sizeof(Blueprint), .fields = FIELDS(
    FIELD(Blueprint, collider_patterns, "collider_patterns", FIELD_STRUCT, .shape = &COLLIDER_SHAPE, .list = true),
    FIELD(Blueprint, entity_patterns, "entity_patterns", FIELD_STRUCT, .shape = &ENTITY_SHAPE, .list = true),
    FIELD(Blueprint, colliders, "colliders", FIELD_INT, .list = true),
    FIELD(Blueprint, entities, "entities", FIELD_INT, .list = true))};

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

static void subtract_rows(int32_t *numbers, size_t count, size_t width)
{
    for (size_t i = count; i-- > width;)
        numbers[i] -= numbers[i - width];
}

void blueprint_to_wire(Blueprint *blueprint)
{
    subtract_rows((int32_t *)blueprint->colliders.items, blueprint->colliders.count, COLLIDER_ROW);
    subtract_rows((int32_t *)blueprint->entities.items, blueprint->entities.count, ENTITY_ROW);
}

static bool add_rows(int32_t *numbers, size_t count, size_t width, size_t patterns)
{
    for (size_t i = 0; i < count; i++) {
        int64_t sum = (int64_t)numbers[i] + (i < width ? 0 : numbers[i - width]);
        if (sum < -MAX_COORDINATE || sum > MAX_COORDINATE)
            return false;
        numbers[i] = (int32_t)sum;
    }
    for (size_t i = 0; i < count; i += width)
        if ((size_t)numbers[i] >= patterns)
            return false;
    return count % width == 0;
}

/* The least that a thing, and a part of one, take in a message apart from their texts. */
enum { THING_BYTES = 32, PART_BYTES = 8 };

static size_t length_of(const char *text)
{
    return text ? strlen(text) : 0;
}

static size_t collider_bytes(const Collider *collider)
{
    return THING_BYTES + length_of(collider->look) + length_of(collider->color) +
           PART_BYTES * collider->route.count;
}

static size_t entity_bytes(const EntityInfo *entity)
{
    size_t bytes = THING_BYTES + length_of(entity->name) + length_of(entity->item) +
                   length_of(entity->look) + length_of(entity->color) +
                   length_of(entity->companion);
    ARRAY_EACH (const WornItem, worn, entity->worn)
        bytes += PART_BYTES + length_of(worn->item) + length_of(worn->color);
    return bytes;
}

/* A few bytes of rows could otherwise repeat a large pattern until memory runs out. */
static bool map_fits(const Blueprint *blueprint)
{
    size_t bytes = 0;
    const int32_t *rows = blueprint->colliders.items;
    for (size_t i = 0; i < blueprint->colliders.count && bytes <= MAX_BLUEPRINT_MAP_BYTES;
         i += COLLIDER_ROW)
        bytes += collider_bytes(&blueprint->collider_patterns.items[rows[i]]);
    rows = blueprint->entities.items;
    for (size_t i = 0; i < blueprint->entities.count && bytes <= MAX_BLUEPRINT_MAP_BYTES;
         i += ENTITY_ROW)
        bytes += entity_bytes(&blueprint->entity_patterns.items[rows[i]]);
    return bytes <= MAX_BLUEPRINT_MAP_BYTES;
}

bool blueprint_from_wire(Blueprint *blueprint, Error *error)
{
    int32_t *entities = (int32_t *)blueprint->entities.items;
    if (!add_rows((int32_t *)blueprint->colliders.items, blueprint->colliders.count, COLLIDER_ROW,
                  blueprint->collider_patterns.count) ||
        !add_rows(entities, blueprint->entities.count, ENTITY_ROW,
                  blueprint->entity_patterns.count))
        return error_set(error, "a blueprint has a row that is cut short or out of range");
    for (size_t id = ENTITY_ROW + 1; id < blueprint->entities.count; id += ENTITY_ROW)
        if (entities[id] <= entities[id - ENTITY_ROW])
            return error_set(error, "a blueprint's entity %d is out of order", entities[id]);
    return map_fits(blueprint) ||
           error_set(error, "a blueprint's map is over %d MiB", MAX_BLUEPRINT_MAP_BYTES >> 20);
}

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
