/* Driving the session, and keeping each guest's view of it. */
#include "tests/rules/game.h"

#include "protocol/motion/angle.h"

static void forget_entity(Guest *guest, int32_t id)
{
    const EntityInfo *known = seen(guest, id);
    if (known)
        ARRAY_REMOVE(guest->entities, (size_t)(known - guest->entities.items));
}

static void receive_event(Guest *guest, const Event *sent)
{
    const Event *event = shape_copy(&EVENT_SHAPE, sent, 1, &guest->game->arena);
    ARRAY_PUSH(guest->events, *event);
    if (event->type == EVENT_MAP)
        guest->entities.count = 0;
    if (event->type == EVENT_VANISHED)
        forget_entity(guest, event->vanished);
    if (event->type != EVENT_ENTITIES)
        return;
    ARRAY_EACH (const EntityInfo, entity, event->entities) {
        forget_entity(guest, entity->id);
        ARRAY_PUSH(guest->entities, *entity);
    }
}

static void receive_view(Guest *guest, View view)
{
    for (size_t i = 0; i < view.row_count; i++) {
        const EntityRow *row = &view.rows[i];
        assert_true(i == 0 || row[-1].id < row->id);
        EntityInfo *entity = (EntityInfo *)seen(guest, row->id);
        assert_non_null(entity);
        entity->position = (Vec3){row->x * ROW_GRAIN, row->y * ROW_GRAIN, row->z * ROW_GRAIN};
        entity->facing = row->facing;
        entity->pose = row->pose;
        entity->marks = row->marks;
        entity->inside = row->inside;
        entity->clip = row->clip;
    }
}

static void run_frame(Game *game)
{
    for (Guest *guest = game->guests; guest < game->guests + game->guest_count; guest++)
        if (guest->seat >= 0)
            ARRAY_PUSH(game->inputs, (Input){INPUT_COMMAND, guest->seat, .command = guest->held});
    Outcome outcome = session_step(game->session, game->inputs.items, game->inputs.count);
    game->inputs.count = 0;

    audit_step(game, &outcome.changes);
    ARRAY_EACH (const char *const, warning, outcome.warnings)
        text_append_format(&game->warnings, "%s\n", *warning);
    for (Guest *guest = game->guests; guest < game->guests + game->guest_count; guest++) {
        if (guest->seat < 0)
            continue;
        ARRAY_EACH (const Announcement, announcement, outcome.announcements)
            if (announcement->audience & seat_bit(guest->seat))
                receive_event(guest, &announcement->event);
        receive_view(guest, session_view(game->session, guest->seat));
    }
}

void run(Game *game, int frames)
{
    while (frames-- > 0)
        run_frame(game);
}

Guest *join(Game *game, const char *name)
{
    Guest *guest = game->guests;
    while (guest < game->guests + game->guest_count && !text_equal(guest->name, name))
        guest++;
    if (guest == game->guests + game->guest_count) {
        assert_true(game->guest_count++ < MAX_SEATS);
        *guest = (Guest){.game = game, .name = arena_text(&game->arena, name)};
    }
    guest->seat = __builtin_ctz(~game->session->seated);
    guest->held = (Command){0};
    guest->events.count = 0;
    ARRAY_PUSH(game->inputs, (Input){INPUT_JOIN, guest->seat, .name = guest->name});
    run(game, 1);
    return guest;
}

void leave(Guest *guest)
{
    ARRAY_PUSH(guest->game->inputs, (Input){.type = INPUT_LEAVE, .seat = guest->seat});
    guest->seat = -1;
    run(guest->game, 1);
}

void restart(Game *game)
{
    session_free(game->session);
    SaveRecords save = {game->save.items, game->save.count};
    game->session = session_create(game->world, save, game->saved_frame, game->seed++);
    game->inputs.count = 0;
    for (size_t i = 0; i < game->guest_count; i++)
        game->guests[i].seat = -1;
}

void restart_with(Game *game, SaveRecord record)
{
    save_record(game, &record);
    restart(game);
}

void queue_request(Guest *guest, Request request)
{
    const Request *kept = shape_copy(&REQUEST_SHAPE, &request, 1, &guest->game->arena);
    ARRAY_PUSH(guest->game->inputs, (Input){INPUT_REQUEST, guest->seat, .request = kept});
}

void ask(Guest *guest, Request request)
{
    queue_request(guest, request);
    run(guest->game, 1);
}

void confirm(Guest *guest)
{
    ask(guest, (Request){.type = REQUEST_CONFIRM});
}

void choose(Guest *guest, int choice)
{
    ask(guest, (Request){REQUEST_CHOOSE, .answer = {.choice = choice}});
}

void cancel(Guest *guest)
{
    ask(guest, (Request){.type = REQUEST_CANCEL});
}

void hold(Guest *guest, int x, int z, int buttons)
{
    guest->held = (Command){(int8_t)x, (int8_t)z, (uint8_t)buttons};
}

void press(Guest *guest, int button)
{
    guest->held.buttons |= (uint8_t)button;
    run(guest->game, 1);
    guest->held.buttons &= (uint8_t)~button;
}

/* Points the stick at the goal, easing off over the last stride. True once the walk is over. */
static bool steer(Guest *guest, Vec3 goal)
{
    const int32_t stride = 8 * UNIT_PER_SECOND;
    Vec3 way = vec_sub(goal, position_of(guest));
    way.y = 0;
    int32_t distance = vec_length(way);
    bool over = distance < UNIT / 100 || !is_free(guest) || player_of(guest)->body.spring_cooldown;
    int32_t push = over ? 0 : distance >= stride ? FULL_STICK : distance * FULL_STICK / stride;
    Vec3 stick = vec_with_length(way, push);
    hold(guest, stick.x, stick.z, guest->held.buttons);
    return over;
}

void walk_to(Guest *guest, double x, double z)
{
    run_until(guest->game, steer(guest, units(x, 0, z)));
}

void put(Guest *guest, double x, double y, double z)
{
    Player *player = player_of(guest);
    body_place(&player->body, units(x, y, z), &player->map->space);
}
