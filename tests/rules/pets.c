#include "tests/rules/pets.h"

#include "server/sim/features/companions/companion.h"
#include "server/sim/session.h"

void open_next_frame(Game *game)
{
    outbox_begin(&game->session->outbox);
    game->session->outbox.frame--;
}

Guest *adopt(Game *game, const char *id)
{
    Guest *ana = join(game, "Ana");
    open_next_frame(game);
    companion_choose(player_of(ana), id);
    run(game, 1);
    return ana;
}

Guest *with_pet_among(const char *members, const char *entities)
{
    Arena arena = {0};
    Game *game = game_of({"companions/pet.json", arena_format(&arena, "{pet: {%s}}", members)},
                         {"maps/field.json",
                          arena_format(&arena, "{solids: [" FLOOR "], entities: [%s]}", entities)},
                         {"maps/yard.json", "{solids: [" FLOOR "]}"});
    arena_free(&arena);
    return adopt(game, "pet");
}

Guest *with_pet(const char *members)
{
    return with_pet_among(members, "");
}

void put_flag(Game *game, int slot, bool on)
{
    open_next_frame(game);
    progress_set_flag(&game->session->progress, slot, on);
}

const EntityInfo *seen_pet(const Guest *viewer, const Guest *owner)
{
    ARRAY_EACH (const EntityInfo, entity, viewer->entities)
        if (entity->kind == ENTITY_COMPANION && entity->owner == seat_entity(owner->seat))
            return entity;
    return NULL;
}

static const ClipTable *table_of(const Guest *guest, const char *id)
{
    const ClipTable *table = NULL;
    ARRAY_EACH (const Event, event, guest->events)
        if (event->type == EVENT_CLIPS && text_equal(event->clips.id, id))
            table = &event->clips;
    assert_non_null(table);
    return table;
}

Sprite sprite_of(const Guest *guest)
{
    const EntityInfo *pet = seen_pet(guest, guest);
    assert_non_null(pet);
    Sprite sprite = clip_sprite(table_of(guest, pet->companion), pet->clip,
                                session_frame(guest->game->session));
    assert_int_equal(
        sprite.frame,
        clip_step_frame(sprite.clip, company_of(player_of(guest))->companion->animator.step));
    return sprite;
}

const char *key_of(const Guest *guest)
{
    const char *key = sprite_of(guest).clip->key;
    return key ? key : "";
}

int ticks_to_next_frame(Guest *guest)
{
    int32_t frame = sprite_of(guest).frame;
    int64_t start = session_frame(guest->game->session);
    run_until(guest->game, sprite_of(guest).frame != frame);
    return (int)(session_frame(guest->game->session) - start);
}

const char *frames_of(Guest *guest, int changes)
{
    Arena *arena = &guest->game->arena;
    const char *frames = arena_format(arena, "%d", sprite_of(guest).frame);
    while (changes-- > 0) {
        ticks_to_next_frame(guest);
        frames = arena_format(arena, "%s %d", frames, sprite_of(guest).frame);
    }
    return frames;
}
