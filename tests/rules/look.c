/* Questions about what guests have seen and what has been saved. */
#include "server/sim/core/player.h"
#include "tests/rules/game.h"

Player *player_of(const Guest *guest)
{
    assert_in_range(guest->seat, 0, MAX_SEATS - 1);
    return guest->game->session->seats[guest->seat];
}

Vec3 position_of(const Guest *guest)
{
    return player_of(guest)->body.position;
}

bool is_free(const Guest *guest)
{
    return player_locks(player_of(guest)) == 0;
}

Vec3 units(double x, double y, double z)
{
    return (Vec3){round_to_int(x * UNIT), round_to_int(y * UNIT), round_to_int(z * UNIT)};
}

void assert_vec_near(Vec3 actual, Vec3 expected, const char *file, int line)
{
    if (vec_closer_than(actual, expected, UNIT / 10))
        return;
    print_error("at (%.3f, %.3f, %.3f)\n", (double)actual.x / UNIT, (double)actual.y / UNIT,
                (double)actual.z / UNIT);
    _fail(file, line);
}

/* Counts the events of a type, and of a name if they are cues, and finds the last. */
static int find_events(const Guest *guest, EventType type, const char *cue, const Event **last)
{
    int count = 0;
    ARRAY_EACH (const Event, event, guest->events) {
        if (event->type == type && (!cue || text_equal(event->cue.name, cue))) {
            *last = event;
            count++;
        }
    }
    return count;
}

int count_events(const Guest *guest, EventType type)
{
    const Event *last = NULL;
    return find_events(guest, type, NULL, &last);
}

const Event *last_event(const Guest *guest, EventType type)
{
    const Event *last = NULL;
    assert_true(find_events(guest, type, NULL, &last));
    return last;
}

int count_cues(const Guest *guest, const char *name)
{
    const Event *last = NULL;
    return find_events(guest, EVENT_CUE, name, &last);
}

const Event *last_cue(const Guest *guest, const char *name)
{
    const Event *last = NULL;
    assert_true(find_events(guest, EVENT_CUE, name, &last));
    return last;
}

const char *box_text(const Guest *guest)
{
    const char *text = "";
    ARRAY_EACH (const Event, event, guest->events) {
        if (event->type == EVENT_DIALOGUE)
            text = event->dialogue.text;
        if (event->type == EVENT_DIALOGUE_END)
            text = "";
    }
    return text;
}

const EntityInfo *seen(const Guest *guest, int32_t id)
{
    ARRAY_EACH (const EntityInfo, entity, guest->entities)
        if (entity->id == id)
            return entity;
    return NULL;
}

const EntityInfo *seen_placed(const Guest *guest, int index)
{
    return seen(guest, FIRST_PLACED_ID + index);
}

const EntityInfo *seen_item(const Guest *guest, const char *item)
{
    ARRAY_EACH (const EntityInfo, entity, guest->entities)
        if (entity->kind == ENTITY_ITEM && text_equal(entity->item, item))
            return entity;
    return NULL;
}

const SaveRecord *saved(const Game *game, SaveRecord key)
{
    ARRAY_EACH (const SaveRecord, record, game->save)
        if (record_same_key(record, &key))
            return record;
    return NULL;
}

int saved_money(const Game *game)
{
    const SaveRecord *record = saved(game, (SaveRecord){.type = RECORD_MONEY});
    return record ? record->money : 0;
}

bool saved_flag(const Game *game, int slot)
{
    return saved(game, (SaveRecord){RECORD_FLAG, .flag = {.slot = slot}}) != NULL;
}

bool saved_regional_flag(const Game *game, int area, int slot)
{
    return saved(game, (SaveRecord){RECORD_REGIONAL_FLAG, .flag = {area, slot, true}}) != NULL;
}

bool saved_berry(const Game *game, int slot)
{
    return saved(game, (SaveRecord){RECORD_BERRY_FLAG, .flag = {.slot = slot}}) != NULL;
}

int saved_flagvar(const Game *game, int slot)
{
    const SaveRecord *record = saved(game, (SaveRecord){RECORD_FLAGVAR, .flagvar = {.slot = slot}});
    return record ? record->flagvar.value : 0;
}

const char *saved_items(Game *game, const char *player, const char *container)
{
    const SaveRecord *record = saved(
        game, (SaveRecord){RECORD_CONTAINER, .container = {.player = player, .name = container}});
    const char *list = "";
    for (size_t i = 0; record && i < record->container.stacks.count; i++) {
        const ItemStack *stack = &record->container.stacks.items[i];
        list = arena_format(&game->arena, "%s%s%s", list, i ? "," : "", stack->item);
        if (stack->count != 1)
            list = arena_format(&game->arena, "%s*%d", list, stack->count);
    }
    return list;
}
