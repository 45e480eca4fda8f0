#include "client-sample/lib/mailbox.h"

#include <inttypes.h>

#include "client-sample/lib/convert.h"

typedef struct Letter {
    SbEvent summary; /* first, so that mailbox_json can find the rest from it */
    Event event;
    const char *json;           /* of a server's event, NULL until it is asked for */
    const Blueprint *blueprint; /* holds the event's list, which only its JSON needs; or NULL */
} Letter;

static SbEvent summarise_item_event(const Event *event)
{
    switch (event->type) {
    case EVENT_OPENED:
        return (SbEvent){SB_EVENT_OPENED, .entity = event->opened.entity,
                         .code = event->opened.container};
    case EVENT_CLOSED:
        return (SbEvent){.type = SB_EVENT_CLOSED};
    case EVENT_DESK:
        return (SbEvent){SB_EVENT_DESK, .entity = event->desk.entity, .code = event->desk.item};
    case EVENT_FUEL:
        return (SbEvent){SB_EVENT_FUEL, .entity = event->fuel.entity,
                         .code = FUEL_CHANGE_NAMES[event->fuel.change],
                         .value = event->fuel.fire.units};
    case EVENT_CRAFTING:
        return (SbEvent){SB_EVENT_CRAFTING, .entity = event->craft.entity,
                         .code = event->craft.recipe, .value = event->craft.frames};
    case EVENT_CRAFTED:
        return (SbEvent){SB_EVENT_CRAFTED, .entity = event->craft.entity,
                         .code = event->craft.recipe, .text = event->craft.item,
                         .value = event->craft.count};
    case EVENT_CRAFT_INTERRUPTED:
        return (SbEvent){SB_EVENT_CRAFT_INTERRUPTED, .entity = event->craft.entity,
                         .code = event->craft.reason, .text = event->craft.text};
    default:
        return (SbEvent){.type = SB_EVENT_OTHER};
    }
}

static SbEvent summarise(const Event *event)
{
    switch (event->type) {
    case EVENT_JOINED:
        return (SbEvent){SB_EVENT_JOINED, .player = event->joined.player,
                         .entity = event->joined.entity};
    case EVENT_REFUSED:
    case EVENT_GOODBYE:
        return (SbEvent){event->type == EVENT_REFUSED ? SB_EVENT_REFUSED : SB_EVENT_GOODBYE,
                         .code = REASON_NAMES[event->parting.reason], .text = event->parting.text};
    case EVENT_NOTICE:
        return (SbEvent){SB_EVENT_NOTICE, .code = event->notice.code, .text = event->notice.text};
    case EVENT_CATALOGUE:
        return (SbEvent){.type = SB_EVENT_CATALOGUE};
    case EVENT_SAVE:
        return (SbEvent){.type = SB_EVENT_SAVE};
    case EVENT_MAP:
        return (SbEvent){SB_EVENT_MAP, .code = event->map.id, .text = event->map.name};
    case EVENT_ENTITIES:
        return (SbEvent){.type = SB_EVENT_ENTITIES};
    case EVENT_VANISHED:
        return (SbEvent){SB_EVENT_VANISHED, .entity = event->vanished};
    case EVENT_PLAYER_JOINED:
    case EVENT_PLAYER_LEFT:
        return (SbEvent){event->type == EVENT_PLAYER_LEFT ? SB_EVENT_PLAYER_LEFT
                                                          : SB_EVENT_PLAYER_JOINED,
                         .player = event->member.player, .entity = event->member.entity};
    case EVENT_COLLECTED:
        return (SbEvent){SB_EVENT_COLLECTED,
                         .player = event->collected.player,
                         .entity = event->collected.entity,
                         .code = event->collected.item,
                         .text = event->collected.name,
                         .value = event->collected.money,
                         .count = event->collected.count ? event->collected.count : 1};
    case EVENT_SPRING:
        return (SbEvent){SB_EVENT_SPRING, .player = event->spring.player,
                         .entity = event->spring.entity, .value = event->spring.spring};
    case EVENT_DIALOGUE:
        return (SbEvent){SB_EVENT_DIALOGUE, .entity = event->dialogue.speaker,
                         .text = event->dialogue.text, .value = event->dialogue.box};
    case EVENT_DIALOGUE_END:
        return (SbEvent){.type = SB_EVENT_DIALOGUE_END};
    case EVENT_CUE:
        return (SbEvent){SB_EVENT_CUE,
                         .code = event->cue.name,
                         .entity = event->cue.entity,
                         .text = event->cue.text,
                         .value = event->cue.value,
                         .position = to_units(event->cue.position)};
    case EVENT_CHAT:
        return (SbEvent){SB_EVENT_CHAT, .player = event->chat.player, .text = event->chat.text};
    case EVENT_PING:
        return (SbEvent){SB_EVENT_PING, .player = event->ping.player, .code = event->ping.map,
                         .text = event->ping.map_name, .position = to_units(event->ping.position)};
    case EVENT_ART:
        return (SbEvent){.type = SB_EVENT_ART};
    case EVENT_TILES:
        return (SbEvent){SB_EVENT_TILES, .code = event->tiles.map};
    case EVENT_ACCESS:
        return (SbEvent){SB_EVENT_ACCESS, .player = event->access.creator,
                         .value = event->access.locked, .count = event->access.has_password};
    case EVENT_PARTNERS:
        return (SbEvent){.type = SB_EVENT_PARTNERS};
    case EVENT_QUEST:
        return (SbEvent){SB_EVENT_QUEST, .code = event->quest.id, .text = event->quest.title,
                         .value = (int32_t)event->quest.state, .count = !event->quest.recap};
    case EVENT_DECLINED:
        return (SbEvent){SB_EVENT_DECLINED, .code = event->declined.reason,
                         .text = event->declined.text};
    case EVENT_SYNCED:
        return (SbEvent){SB_EVENT_SYNCED, .value = event->synced};
    default:
        return summarise_item_event(event);
    }
}

static Letter *post(Mailbox *mailbox, SbEvent summary)
{
    summary.player = or_empty(summary.player);
    summary.code = or_empty(summary.code);
    summary.text = or_empty(summary.text);
    Letter *letter = ARENA_NEW(&mailbox->arena, Letter);
    letter->summary = summary;
    ARRAY_PUSH(mailbox->letters, letter);
    return letter;
}

static const char *keep_text(Mailbox *mailbox, TextBuffer *buffer)
{
    const char *text = arena_text(&mailbox->arena, text_of(buffer));
    ARRAY_FREE(*buffer);
    return text;
}

void mailbox_add(Mailbox *mailbox, const Event *event, const char *own_player)
{
    SbEvent summary = summarise(event);
    summary.name = shape_case(&EVENT_SHAPE, event)->name;
    summary.frame = event->frame;
    summary.own = text_equal(summary.player, own_player);
    Letter *letter = post(mailbox, summary);
    letter->event = *event;
    if (event->type == EVENT_JOINED)
        letter->event.joined.token = NULL; /* the JSON ends up in logs */
}

void mailbox_furnish(Mailbox *mailbox, const Blueprint *blueprint, const char *own_player)
{
    Letter *map = mailbox->letters.items[mailbox->letters.count - 1];
    mailbox_add(mailbox, &(Event){EVENT_ENTITIES, .frame = map->event.frame}, own_player);
    map->blueprint = mailbox->letters.items[mailbox->letters.count - 1]->blueprint = blueprint;
}

void mailbox_add_ready(Mailbox *mailbox, int64_t frame)
{
    post(mailbox, (SbEvent){SB_EVENT_READY, "ready", .frame = frame})->json =
        arena_format(&mailbox->arena, "{\"type\": \"ready\", \"frame\": %" PRId64 "}", frame);
}

static void add_trouble(Mailbox *mailbox, SbEventType type, const char *name, const char *reason,
                        const char *text)
{
    TextBuffer json = {0};
    text_append_format(&json, "{\"type\": \"%s\", \"reason\": \"%s\", \"text\": ", name, reason);
    text_append_json(&json, text);
    text_append(&json, "}");
    SbEvent summary = {type, name, .code = reason, .text = arena_text(&mailbox->arena, text)};
    post(mailbox, summary)->json = keep_text(mailbox, &json);
}

void mailbox_add_error(Mailbox *mailbox, const char *reason, const char *text)
{
    add_trouble(mailbox, SB_EVENT_ERROR, "error", reason, text);
}

void mailbox_add_reconnecting(Mailbox *mailbox, const char *reason, const char *text)
{
    add_trouble(mailbox, SB_EVENT_RECONNECTING, "reconnecting", reason, text);
}

void mailbox_add_own_move(Mailbox *mailbox, SbEvent move)
{
    post(mailbox, move)->json =
        arena_format(&mailbox->arena,
                     "{\"type\": \"%s\", \"entity\": %d, \"value\": %d, \"frame\": %" PRId64 "}",
                     move.name, move.entity, move.value, move.frame);
}

void mailbox_clear(Mailbox *mailbox)
{
    mailbox->letters.count = mailbox->read = 0;
    arena_free(&mailbox->arena); /* events are rare, and the first ones are far the largest */
}

void mailbox_free(Mailbox *mailbox)
{
    mailbox_clear(mailbox);
    ARRAY_FREE(mailbox->letters);
}

const SbEvent *mailbox_next(Mailbox *mailbox)
{
    return mailbox->read < mailbox->letters.count
               ? &mailbox->letters.items[mailbox->read++]->summary
               : NULL;
}

static void spell_out(Event *event, const Blueprint *blueprint, Arena *arena)
{
    if (event->type == EVENT_MAP) {
        size_t count = event->map.colliders.count = blueprint_collider_count(blueprint);
        Collider *colliders = ARENA_ARRAY(arena, Collider, count);
        for (size_t i = 0; i < count; i++)
            colliders[i] = blueprint_collider(blueprint, i);
        event->map.colliders.items = colliders;
    } else {
        size_t count = event->entities.count = blueprint_entity_count(blueprint);
        EntityInfo *entities = ARENA_ARRAY(arena, EntityInfo, count);
        for (size_t i = 0; i < count; i++)
            entities[i] = blueprint_entity(blueprint, i);
        event->entities.items = entities;
    }
}

const char *mailbox_json(Mailbox *mailbox, const SbEvent *event)
{
    Letter *letter = (Letter *)event;
    if (!letter->json) {
        if (letter->blueprint)
            spell_out(&letter->event, letter->blueprint, &mailbox->arena);
        TextBuffer json = {0};
        shape_append_json(&json, &EVENT_SHAPE, &letter->event);
        letter->json = keep_text(mailbox, &json);
    }
    return letter->json;
}
