#include "server/host/telling.h"

#include "server/content/texts/translate.h"
#include "server/host/comparison.h"
#include "server/host/member.h"

/* What an entity of a blueprint takes from a tick's allowance: it is not sent, but is compared. */
enum { BYTES_PER_COMPARISON = 6 };

static const Texts *texts_of(const Instance *instance)
{
    return &(instance->session ? instance->world : instance->services->world)->texts;
}

/* It is chosen each time, since a reload can bring or take a language. */
static const Language *language_of(const Member *member)
{
    return texts_choose(texts_of(member->instance), member->languages);
}

Event member_translate(const Member *member, const Event *event, Arena *arena)
{
    const Language *language = language_of(member);
    return language_is_source(language)
               ? *event
               : event_translate(texts_of(member->instance), language, event, arena);
}

void member_decline(const Member *member, RequestType request, const char *reason, const char *text)
{
    Arena arena = {0};
    Event event = {EVENT_DECLINED, .declined = {REQUEST_SHAPE.cases[request].name, reason, text}};
    member_send(member, member_translate(member, &event, &arena));
    arena_free(&arena);
}

void instance_tell(Instance *instance, SeatSet audience, const Event *event)
{
    const Language *languages[MAX_SEATS] = {0};
    for (int seat = 0; seat < MAX_SEATS; seat++)
        if ((audience & seat_bit(seat)) && instance->seats[seat])
            languages[seat] = language_of(instance->seats[seat]);
    for (int first = 0; first < MAX_SEATS; first++) {
        if (!languages[first] || !(audience & seat_bit(first)))
            continue;
        SeatSet readers = 0;
        for (int seat = first; seat < MAX_SEATS; seat++)
            readers |= languages[seat] == languages[first] ? seat_bit(seat) : 0;
        Arena arena = {0};
        Event translated = member_translate(instance->seats[first], event, &arena);
        gate_hold(&instance->gate, readers, &translated);
        arena_free(&arena);
        audience &= ~readers;
    }
}

static void hold_blueprint(Member *member, const PackedBlueprint *blueprint,
                           const Comparison *comparison, int64_t frame)
{
    bool held = held_blueprints_use(&member->blueprints, blueprint->hash.text);
    BlueprintEvent event = {BLUEPRINT_EVENT,
                            frame,
                            blueprint->hash.text,
                            held ? NULL : blueprint->data,
                            {comparison->omitted.items, comparison->omitted.count}};
    gate_hold_blueprint(&member->instance->gate, seat_bit(member->seat), &event);
    member->instance->spared += blueprint->placed.count * BYTES_PER_COMPARISON;
}

static void hold_others(Instance *instance, const Announcement *map, const Comparison *comparison)
{
    enum { ENTITIES_PER_EVENT = 128 };
    for (size_t first = 0; first < comparison->others.count; first += ENTITIES_PER_EVENT) {
        size_t left = comparison->others.count - first;
        Event event = {EVENT_ENTITIES, map->event.frame,
                       .entities = {comparison->others.items + first,
                                    left < ENTITIES_PER_EVENT ? left : ENTITIES_PER_EVENT}};
        instance_tell(instance, map->audience, &event);
    }
}

static size_t tell_by_blueprint(Member *member, const PackedBlueprint *blueprint,
                                const Announcement *told, size_t count)
{
    Instance *instance = member->instance;
    Comparison comparison = {.placed = blueprint->placed};
    size_t end = 1;
    for (; end < count && told[end].event.type == EVENT_ENTITIES; end++) {
        if (!(told[end].audience & told->audience))
            instance_tell(instance, told[end].audience, &told[end].event);
        else if (told[end].audience != told->audience)
            break;
        else
            ARRAY_EACH (const EntityInfo, entity, told[end].event.entities)
                comparison_add(&comparison, entity);
    }
    comparison_finish(&comparison);

    hold_blueprint(member, blueprint, &comparison, told->event.frame);
    Event map = told->event;
    map.map.colliders.count = 0;
    art_tell_map(instance, told->audience, &map);
    hold_others(instance, told, &comparison);
    comparison_free(&comparison);
    return end;
}

size_t instance_tell_map(Instance *instance, const Announcement *told, size_t count)
{
    const PackedBlueprint *blueprint =
        blueprints_find(instance->services->blueprints, instance->world, told->event.map.id);
    for (int seat = 0; blueprint && seat < MAX_SEATS; seat++) {
        Member *member = instance->seats[seat];
        if (told->audience == seat_bit(seat) && member && (member->features & JOIN_BLUEPRINTS))
            return tell_by_blueprint(member, blueprint, told, count);
    }
    art_tell_map(instance, told->audience, &told->event);
    return 1;
}

void instance_tell_access(Instance *instance, SeatSet seats)
{
    SeatSet audience = 0;
    for (int seat = 0; seat < MAX_SEATS; seat++) {
        const Member *member = instance->seats[seat];
        if (member && member->state != MEMBER_SEATED && (member->features & JOIN_ACCESS))
            audience |= 1U << seat;
    }
    if (!(audience & seats))
        return;
    const Login *creator = roster_creator(&instance->roster);
    Event event = {EVENT_ACCESS, .frame = session_frame(instance->session),
                   .access = {.creator = creator ? creator->player : NULL,
                              .locked = creator && creator->locked,
                              .has_password = verifier_is_set(&instance->roster.verifier)}};
    gate_hold(&instance->gate, audience & seats, &event);
}
