/* The movement step agrees with the published test vectors. */
#include "tests/test.h"

#include "protocol/wire/replicated.h"
#include "tests/unit/vectors/vectors.h"

enum { ENTITY_IDS = 32 };

static Arena arena;
static json_object *vectors;

static int32_t number_of(json_object *object, const char *key)
{
    return json_object_get_int(member(object, key));
}

static Vec3 vec_of(json_object *object, const char *key)
{
    json_object *list = member(object, key);
    return (Vec3){json_object_get_int(at(list, 0)), json_object_get_int(at(list, 1)),
                  json_object_get_int(at(list, 2))};
}

static bool says(json_object *object, const char *key, const char *text)
{
    return strcmp(string_of(member(object, key)), text) == 0;
}

static Spring spring_of(json_object *spring)
{
    return (Spring){
        .position = vec_of(spring, "position"),
        .trigger = says(spring, "trigger", "falling") ? SPRING_WHEN_FALLING : SPRING_ON_TOUCH,
        .from_above = number_of(spring, "from_above"),
        .speed = number_of(spring, "speed"),
        .jump_to = number_of(spring, "jump_to"),
        .target = vec_of(spring, "target"),
        .arc = number_of(spring, "arc"),
        .multiplier = number_of(spring, "multiplier"),
    };
}

static Legs route_of(json_object *list)
{
    Leg *legs = ARENA_ARRAY(&arena, Leg, length_of(list));
    for (size_t i = 0; i < length_of(list); i++)
        legs[i] = (Leg){vec_of(at(list, i), "to"), number_of(at(list, i), "frames")};
    return (Legs){legs, length_of(list)};
}

static Schedule schedule_of(json_object *given)
{
    return (Schedule){number_of(given, "since"), number_of(given, "phase"),
                      number_of(given, "frames")};
}

static Terrain terrain_of(json_object *list)
{
    Collider *colliders = ARENA_ARRAY(&arena, Collider, length_of(list));
    for (size_t i = 0; i < length_of(list); i++) {
        json_object *given = at(list, i);
        colliders[i] = (Collider){.box = {vec_of(given, "min"), vec_of(given, "max")},
                                  .inside = number_of(given, "inside"),
                                  .entity = number_of(given, "entity"),
                                  .ramp = number_of(given, "ramp"),
                                  .route = route_of(member(given, "route")),
                                  .schedule = schedule_of(member(given, "schedule")),
                                  .spring = spring_of(member(given, "spring"))};
        if (says(given, "kind", "moving"))
            colliders[i].kind = COLLIDER_MOVING;
        else if (!says(given, "kind", "sensor"))
            colliders[i].kind = says(given, "kind", "spring") ? COLLIDER_SPRING : COLLIDER_SOLID;
    }
    return terrain_build(colliders, length_of(list), &arena);
}

static void take_step(SelfState *self, json_object *step, const Space *space, const char *place)
{
    Vec3 held = vec_of(step, "command");
    for (int32_t frame = 0; frame < number_of(step, "frames"); frame++)
        body_step(&self->body, (Command){(int8_t)held.x, (int8_t)held.y, (uint8_t)held.z}, space);
    for (size_t i = 0; i < COUNT_OF(SELF_FIELDS); i++) {
        const Replicated *field = &SELF_FIELDS[i];
        if (replicated_get(field, self) != number_of(member(step, "self"), field->name))
            fail_msg("%s: %s is %d", place, field->name, replicated_get(field, self));
    }
}

static void take_walk(json_object *walk)
{
    Terrain terrain = terrain_of(member(walk, "colliders"));
    bool exists[ENTITY_IDS] = {0};
    json_object *entities = member(walk, "entities");
    for (size_t i = 0; i < length_of(entities); i++)
        exists[json_object_get_int(at(entities, i))] = true;

    Gait gait = {number_of(walk, "walk_speed"), number_of(walk, "jump_speed"),
                 number_of(walk, "no_jump")};
    SelfState self = {0};
    for (size_t i = 0; i < COUNT_OF(SELF_FIELDS); i++)
        replicated_set(&SELF_FIELDS[i], &self,
                       number_of(member(walk, "start"), SELF_FIELDS[i].name));
    json_object *steps = member(walk, "steps");
    assert_true(length_of(steps) > 0);
    for (size_t i = 0; i < length_of(steps); i++)
        take_step(&self, at(steps, i),
                  &(Space){.terrain = &terrain, .exists = exists, .gait = gait},
                  arena_format(&arena, "%s, step %zu", string_of(member(walk, "name")), i));
}

TEST(every_walk_goes_as_published)
{
    json_object *walks = member(vectors, "walks");
    assert_true(length_of(walks) > 0);
    for (size_t i = 0; i < length_of(walks); i++)
        take_walk(at(walks, i));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_walk_goes_as_published),
    };
    vectors = json_object_from_file(SOURCE_ROOT "/protocol/vectors/movement.json");
    int failures = cmocka_run_group_tests(tests, NULL, NULL);
    json_object_put(vectors);
    arena_free(&arena);
    return failures;
}
