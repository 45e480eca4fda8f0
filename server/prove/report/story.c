#include "server/prove/report/story.h"

#include "base/hash.h"
#include "server/content/entities/hazard.h"
#include "server/content/entities/item.h"
#include "server/content/entities/puzzle.h"
#include "server/content/entities/reader.h"
#include "server/content/entities/speaker.h"
#include "server/prove/report/deeds.h"
#include "server/prove/search/key_table.h"
#include "server/sim/core/state.h"

enum {
    NOBODY = -1,
    STRIDE = UNIT / 2, /* between footprints */
    LEAP = 4 * UNIT,   /* further than this in a frame is being put somewhere */
    MAX_CLAUSES = 8,   /* in a step */
    SAME_BREATH = FRAMES_PER_SECOND / 2,
};

/* What is remembered of a seat from frame to frame. */
typedef struct Actor {
    const char *name;
    Spot spot;
    bool talking;
    LIST(const char *) choices; /* of their open box */
} Actor;

typedef struct Teller {
    const World *world;
    const Session *session;
    Story story;
    Actor actors[MAX_SEATS];
    SeatSet joined;
    int latest;  /* the seat that last did something */
    int clauses; /* in the last step */
    const char *last_clause;
    int64_t last_frame;
    KeyTable pressed; /* by map and entity: whether a plate is down */
} Teller;

static StoryStep *last_step(Teller *teller)
{
    Story *story = &teller->story;
    return story->steps.count ? &story->steps.items[story->steps.count - 1] : NULL;
}

static void note_clause(Teller *teller, const char *text)
{
    teller->clauses++;
    teller->last_clause = text;
    teller->last_frame = teller->story.frames;
}

static void begin_step(Teller *teller, int seat, const char *text)
{
    if (seat != NOBODY)
        teller->latest = seat;
    const Actor *actor = &teller->actors[teller->latest];
    ARRAY_PUSH(
        teller->story.steps,
        (StoryStep){teller->story.frames, seat == NOBODY ? NULL : actor->name, actor->spot, text});
    teller->clauses = 0;
    note_clause(teller, text);
}

/* Adds to the last step if this is part of the same conversation or moment. */
static void add_clause(Teller *teller, int seat, const char *text)
{
    if (!text)
        return;
    StoryStep *step = last_step(teller);
    bool same_player = seat == NOBODY || seat == teller->latest;
    bool same_scene = teller->actors[teller->latest].talking ||
                      teller->story.frames - teller->last_frame < SAME_BREATH;
    if (!step || !same_player || !same_scene || teller->clauses == MAX_CLAUSES) {
        begin_step(teller, seat, text);
        return;
    }
    step->text = arena_format(&teller->story.arena, "%s; %s", step->text, text);
    note_clause(teller, text);
}

/* Begins a step of a verb and what it is done to, unless that would only say the same again. */
static void act(Teller *teller, int seat, const char *verb, const char *object)
{
    const char *text = arena_format(&teller->story.arena, "%s %s", verb, object);
    if (seat != teller->latest || !text_equal(text, teller->last_clause))
        begin_step(teller, seat, text);
}

static const EntityDef *placed(const MapDef *map, int32_t id)
{
    size_t index = (size_t)id - FIRST_PLACED_ID;
    return map && id >= FIRST_PLACED_ID && index < map->entities.count ? &map->entities.items[index]
                                                                       : NULL;
}

static int seat_named(const Teller *teller, const char *name)
{
    for (int seat = 0; name && seat < MAX_SEATS; seat++)
        if (text_equal(teller->actors[seat].name, name))
            return seat;
    return NOBODY;
}

static void hear_input(Teller *teller, const Input *input)
{
    Actor *actor = &teller->actors[input->seat];
    Arena *arena = &teller->story.arena;
    if (input->type == INPUT_JOIN) {
        *actor = (Actor){.name = arena_text(arena, input->name)};
    } else if (input->type == INPUT_LEAVE) {
        begin_step(teller, input->seat, "leave the game");
        actor->talking = false;
    } else if (input->type == INPUT_REQUEST && input->request->type == REQUEST_ATTACK) {
        act(teller, input->seat, "attack", "with what is in hand");
    } else if (input->type == INPUT_REQUEST && input->request->type == REQUEST_STRIKE) {
        act(teller, input->seat, "strike with the", STRIKE_KIND_NAMES[input->request->strike]);
    } else if (input->type == INPUT_REQUEST && input->request->type == REQUEST_CHOOSE) {
        size_t choice = (size_t)input->request->answer.choice;
        if (choice < actor->choices.count)
            add_clause(teller, input->seat,
                       arena_format(arena, "answer \"%s\"", actor->choices.items[choice]));
    }
}

static void follow_player(Teller *teller, int seat)
{
    const Player *player = teller->session->seats[seat];
    if (!player || !player->map)
        return;
    Story *story = &teller->story;
    Actor *actor = &teller->actors[seat];
    Spot before = actor->spot, now = {player->map->def, player->body.position};
    actor->spot = now;
    bool follows = before.map == now.map && vec_closer_than(before.position, now.position, LEAP);
    size_t count = story->trails[seat].count;
    if (!follows ||
        !vec_closer_than(story->trails[seat].items[count - 1].spot.position, now.position, STRIDE))
        ARRAY_PUSH(story->trails[seat], (Footprint){now, follows});
    if (before.map == now.map)
        return;
    bool is_new = !(teller->joined & seat_bit(seat));
    teller->joined |= seat_bit(seat);
    story->players += is_new;
    act(teller, seat, before.map ? "go to" : is_new ? "start in" : "come back to", now.map->name);
}

static void hear_dialogue(Teller *teller, int seat, const DialogueBox *box)
{
    Actor *actor = &teller->actors[seat];
    Arena *arena = &teller->story.arena;
    const EntityDef *speaker = placed(actor->spot.map, box->speaker);
    if (!actor->talking && speaker && speaker->type != &ITEM_READER && !as_trigger(speaker) &&
        speaker->type != &BERRY_READER && speaker->type != &DIALOGUE_TRIGGER_READER) {
        act(teller, seat, "talk to", entity_title(speaker, arena));
        actor->talking = true;
    }
    const char **choices = ARENA_ARRAY(arena, const char *, box->choices.count);
    for (size_t i = 0; i < box->choices.count; i++)
        choices[i] = arena_text(arena, box->choices.items[i]);
    actor->choices.items = choices;
    actor->choices.count = box->choices.count;
}

/* The seat on that map that is nearest to a point. */
static int seat_nearest(const Teller *teller, SeatSet seats, Vec3 point)
{
    int nearest = NOBODY;
    int64_t least = INT64_MAX;
    for (int seat = 0; seat < MAX_SEATS; seat++) {
        int64_t distance = vec_length_squared(vec_sub(teller->actors[seat].spot.position, point));
        if (seats & seat_bit(seat) && distance < least) {
            nearest = seat;
            least = distance;
        }
    }
    return nearest;
}

static void hear_entity(Teller *teller, const MapDef *map, SeatSet seats, const EntityInfo *info)
{
    if (info->kind == ENTITY_BEEMERANG)
        act(teller, seat_nearest(teller, seats, info->position), "throw", "the beemerang");
    const EntityDef *def = placed(map, info->id);
    if (!as_plate(def))
        return;
    uint64_t key = hash_text((uint64_t)info->id, map->id);
    bool down = info->marks & MARK_ON, was_down = key_table_get(&teller->pressed, key) == 1;
    key_table_put(&teller->pressed, key, down);
    if (down && !was_down)
        act(teller, seat_nearest(teller, seats, def->position), "weigh down",
            entity_title(def, &teller->story.arena));
}

static void hear_vanishing(Teller *teller, const EntityDef *def)
{
    Arena *arena = &teller->story.arena;
    if (def && (def->type == &GATE_READER || as_actor(def)))
        add_clause(teller, NOBODY,
                   arena_format(arena, "the %s%s%s %s", def->type->name, def->name ? " " : "",
                                def->name ? def->name : "", as_actor(def) ? "is gone" : "opens"));
}

/* What players do, which comes before what it changes. */
static void hear_action(Teller *teller, int seat, const Announcement *announcement)
{
    const Event *event = &announcement->event;
    const MapDef *map = teller->actors[seat].spot.map;
    Arena *arena = &teller->story.arena;
    if (event->type == EVENT_DIALOGUE) {
        hear_dialogue(teller, seat, &event->dialogue);
    } else if (event->type == EVENT_SPRING && event->spring.player) {
        const EntityDef *def = placed(map, event->spring.spring);
        if (def)
            act(teller, seat_named(teller, event->spring.player), "bounce on",
                entity_title(def, arena));
    } else if (event->type == EVENT_OPENED && placed(map, event->opened.entity)) {
        act(teller, seat, "open", entity_title(placed(map, event->opened.entity), arena));
    } else if (event->type == EVENT_ENTITIES) {
        ARRAY_EACH (const EntityInfo, info, event->entities)
            hear_entity(teller, map, announcement->audience, info);
    }
}

static void hear_result(Teller *teller, int seat, const Announcement *announcement)
{
    const Event *event = &announcement->event;
    if (event->type == EVENT_VANISHED) {
        hear_vanishing(teller, placed(teller->actors[seat].spot.map, event->vanished));
    } else if (event->type == EVENT_DIALOGUE_END) {
        teller->actors[seat].talking = false;
    } else if (event->type == EVENT_QUEST && event->quest.state == QUEST_DONE &&
               !event->quest.recap) {
        const char *text =
            arena_format(&teller->story.arena, "quest \"%s\" is done", event->quest.title);
        if (!text_equal(text, teller->last_clause))
            add_clause(teller, NOBODY, text);
    }
}

static void hear_all(Teller *teller, const Outcome *outcome,
                     void (*hear)(Teller *, int, const Announcement *))
{
    ARRAY_EACH (const Announcement, announcement, outcome->announcements) {
        SeatSet seats = announcement->audience & teller->session->seated;
        if (seats)
            hear(teller, __builtin_ctz(seats), announcement);
    }
}

static void watch(void *context, const PlayedFrame *frame)
{
    Teller *teller = context;
    Arena *arena = &teller->story.arena;
    teller->session = frame->session;
    teller->story.frames = session_frame(frame->session);
    for (size_t i = 0; i < frame->input_count; i++)
        hear_input(teller, &frame->inputs[i]);
    for (int seat = 0; seat < MAX_SEATS; seat++)
        follow_player(teller, seat);
    hear_all(teller, frame->outcome, hear_action);
    ARRAY_EACH (const LedgerEntry, entry, frame->outcome->changes.ledger)
        add_clause(teller, seat_named(teller, entry->player),
                   deed_of_ledger(teller->world, entry, arena));
    ARRAY_EACH (const SaveRecord, record, frame->outcome->changes.records)
        add_clause(
            teller, NOBODY,
            deed_of_record(teller->world, teller->actors[teller->latest].spot.map, record, arena));
    hear_all(teller, frame->outcome, hear_result);
}

Story story_of(const World *world, const Route *route)
{
    Teller teller = {.world = world};
    session_free(route_play(world, route, (Watcher){watch, &teller}));
    key_table_free(&teller.pressed);
    size_t moves = route->moves.count;
    teller.story.end = teller.actors[moves ? route->moves.items[moves - 1].seat : 0].spot;
    return teller.story;
}

void story_free(Story *story)
{
    ARRAY_FREE(story->steps);
    for (int seat = 0; seat < MAX_SEATS; seat++)
        ARRAY_FREE(story->trails[seat]);
    arena_free(&story->arena);
}
