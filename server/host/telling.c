#include "server/host/telling.h"

#include "server/content/texts/translate.h"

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
