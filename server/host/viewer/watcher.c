#include "server/host/viewer/watcher.h"

#include <string.h>

#include "protocol/wire/snapshot.h"
#include "server/content/texts/translate.h"
#include "server/sim/recap.h"

enum {
    NORMAL_SPEED = 100,
    MAX_SPEED = 16 * NORMAL_SPEED,
    SEEK_FRAMES_PER_TICK = 5000,
    TICKS_PER_REPORT = FRAMES_PER_SECOND / 2,
    WINDOW_BYTES = 32 * 1024, /* unacknowledged, at which the recording waits for its page */
    NOBODY = -1,
    NO_SEEK = -1,

    /* How long a text box stays, in frames, however soon it was answered. */
    READING_FRAMES = FRAMES_PER_SECOND,
    READING_FRAMES_PER_BYTE = 2,
    MAX_READING_FRAMES = 8 * FRAMES_PER_SECOND,
};

struct Watcher {
    Connection *connection;
    const Language *language;
    Playhead playhead;
    char wanted[MAX_NAME_BYTES + 1]; /* whom to follow whenever they are there */
    int seat;                        /* that the page is showing, or NOBODY */
    int64_t target;                  /* of the seek that is under way, or NO_SEEK */
    int32_t speed;
    int32_t credit;  /* hundredths of a frame that are due */
    int32_t reading; /* frames for which the text box has yet to stay */
    int32_t choice;
    int32_t visit; /* numbered afresh, since a seek can repeat the rules' own numbers */
    int64_t shift;
    int64_t newest_snapshot;
    int unreported_ticks, unshown_ticks;
};

static void send_as_is(const Watcher *watcher, Event event)
{
    event.frame = watcher->target == NO_SEEK ? playhead_frame(&watcher->playhead) : watcher->target;
    Bytes bytes = {0};
    message_encode(&bytes, &EVENT_SHAPE, &event);
    connection_send(watcher->connection, (Slice){bytes.items, bytes.count});
    ARRAY_FREE(bytes);
}

static void report(Watcher *watcher)
{
    FrameRange shown = watcher->playhead.reel->shown;
    send_as_is(watcher,
               (Event){EVENT_PLAYBACK, .playback = {shown.first, shown.last, watcher->shift,
                                                    watcher->speed, watcher->choice}});
    watcher->unreported_ticks = 0;
}

static void begin_reading(Watcher *watcher, const DialogueBox *box)
{
    size_t bytes = 0;
    for (size_t i = (size_t)box->shown; i < box->spans.count; i++)
        bytes += box->spans.items[i].text ? strlen(box->spans.items[i].text) : 0;
    ARRAY_EACH (const char *const, choice, box->choices)
        bytes += strlen(*choice);
    size_t frames = READING_FRAMES + READING_FRAMES_PER_BYTE * bytes;
    watcher->reading = frames < MAX_READING_FRAMES ? (int32_t)frames : MAX_READING_FRAMES;
}

static void tell(Watcher *watcher, Event event)
{
    const World *world = watcher->playhead.reel->world;
    const MapTiles *tiles = NULL;
    if (event.type == EVENT_MAP) {
        event.map.visit = ++watcher->visit;
        tiles = name_table_get(&world->art.tiles, event.map.id);
    }
    Arena arena = {0};
    if (!language_is_source(watcher->language))
        event = event_translate(&world->texts, watcher->language, &event, &arena);
    if (event.type == EVENT_DIALOGUE)
        begin_reading(watcher, &event.dialogue);
    send_as_is(watcher, event);
    arena_free(&arena);
    if (tiles)
        send_as_is(watcher, (Event){EVENT_TILES, .tiles = *tiles});
}

static void tell_outcome(Watcher *watcher, Outcome outcome)
{
    ARRAY_EACH (const Announcement, announcement, outcome.announcements)
        if (announcement->audience & seat_bit(watcher->seat))
            tell(watcher, announcement->event);
}

/* The wanted player's; or else the one that is being shown, or any. */
static int choose_seat(const Watcher *watcher)
{
    int chosen = NOBODY;
    for (int seat = 0; seat < MAX_SEATS; seat++) {
        const char *holder = session_seat_holder(watcher->playhead.now.session, seat);
        if (holder && text_equal(holder, watcher->wanted))
            return seat;
        if (holder && (chosen == NOBODY || seat == watcher->seat))
            chosen = seat;
    }
    return chosen;
}

/* Has the page start afresh at this frame, as if the player had just joined. */
static void cut(Watcher *watcher)
{
    Still *now = &watcher->playhead.now;
    const Reel *reel = watcher->playhead.reel;
    watcher->seat = choose_seat(watcher);
    watcher->reading = watcher->choice = 0;
    watcher->shift = watcher->newest_snapshot + 1 - session_frame(now->session);
    report(watcher);
    if (watcher->seat == NOBODY)
        return;
    const char *player = session_seat_holder(now->session, watcher->seat);
    send_as_is(watcher, (Event){EVENT_JOINED, .joined = {.protocol = PROTOCOL_VERSION,
                                                         .world = reel->world->name,
                                                         .session = reel->session,
                                                         .player = player,
                                                         .entity = seat_entity(watcher->seat)}});
    if (watcher->visit == 0)
        send_as_is(watcher, (Event){EVENT_ART, .art = art_list(&reel->world->art)});
    tell_outcome(watcher, session_recap(now->session, watcher->seat));
    ARRAY_EACH (KeptEvent *, kept, now->standing[watcher->seat])
        tell(watcher, *(*kept)->event);
}

static void continue_seek(Watcher *watcher)
{
    Playhead *playhead = &watcher->playhead;
    playhead_cue(playhead, watcher->target);
    for (int i = 0; i < SEEK_FRAMES_PER_TICK && playhead_frame(playhead) < watcher->target; i++)
        playhead_step(playhead);
    if (playhead_frame(playhead) == watcher->target) {
        watcher->target = NO_SEEK;
        cut(watcher);
    }
}

/* The followed player's answer to a text box in the step that is to come, or NULL. */
static const Request *coming_answer(const Watcher *watcher)
{
    ARRAY_EACH (const Input, input, watcher->playhead.next.inputs) {
        if (input->type != INPUT_REQUEST || input->seat != watcher->seat)
            continue;
        RequestType type = input->request->type;
        if (type == REQUEST_CONFIRM || type == REQUEST_CHOOSE || type == REQUEST_CANCEL)
            return input->request;
    }
    return NULL;
}

/* `prove` answers at once, and nobody could read along. */
static bool waits_for_reader(Watcher *watcher)
{
    const Request *answer = NULL;
    if (watcher->reading > 0) {
        watcher->reading--;
        answer = coming_answer(watcher);
    }
    bool chooses = answer && answer->type == REQUEST_CHOOSE && answer->answer.choice < INT32_MAX;
    int32_t choice = chooses ? answer->answer.choice + 1 : 0;
    if (choice != watcher->choice) {
        watcher->choice = choice;
        report(watcher);
    }
    return answer != NULL;
}

static bool seat_changes_hands(const Watcher *watcher)
{
    ARRAY_EACH (const Input, input, watcher->playhead.next.inputs)
        if (input->type == INPUT_LEAVE && input->seat == watcher->seat)
            return true;
    return false;
}

static void play_frame(Watcher *watcher)
{
    if (playhead_frame(&watcher->playhead) == watcher->playhead.reel->shown.last) {
        watcher->speed = watcher->credit = 0;
        report(watcher);
    } else if (!waits_for_reader(watcher)) {
        bool left = seat_changes_hands(watcher);
        Outcome outcome = playhead_step(&watcher->playhead);
        if (left || choose_seat(watcher) != watcher->seat)
            cut(watcher);
        else if (watcher->seat != NOBODY)
            tell_outcome(watcher, outcome);
    }
}

/* As often as a live game does; or, at speed, as few frames apart as it can. */
static void send_snapshot(Watcher *watcher)
{
    int64_t unshown =
        playhead_frame(&watcher->playhead) + watcher->shift - watcher->newest_snapshot;
    if (++watcher->unshown_ticks < FRAMES_PER_SNAPSHOT && unshown < FRAMES_PER_SNAPSHOT)
        return;
    watcher->unshown_ticks = 0;
    View view = session_view(watcher->playhead.now.session, watcher->seat);
    view.frame += watcher->shift;
    view.self.visit = watcher->visit;
    watcher->newest_snapshot = view.frame;
    connections_send_views(&watcher->connection, &view, 1);
}

void watcher_tick(Watcher *watcher)
{
    if (connection_unacknowledged(watcher->connection) > WINDOW_BYTES)
        return;
    if (watcher->target != NO_SEEK) {
        continue_seek(watcher);
    } else {
        if (watcher->seat != NOBODY)
            send_snapshot(watcher);
        for (watcher->credit += watcher->speed; watcher->credit >= NORMAL_SPEED;) {
            watcher->credit -= NORMAL_SPEED;
            play_frame(watcher);
        }
    }
    if (++watcher->unreported_ticks >= TICKS_PER_REPORT)
        report(watcher);
}

static int64_t within(int64_t value, int64_t least, int64_t most)
{
    return value < least ? least : value > most ? most : value;
}

void watcher_request(Watcher *watcher, const Request *request)
{
    FrameRange shown = watcher->playhead.reel->shown;
    if (request->type == REQUEST_PLAY) {
        watcher->speed = (int32_t)within(request->speed, 0, MAX_SPEED);
        report(watcher);
    } else if (request->type == REQUEST_SEEK) {
        watcher->target = within(request->seek, shown.first, shown.last);
    } else if (request->type == REQUEST_FOLLOW && request->follow) {
        snprintf(watcher->wanted, sizeof watcher->wanted, "%s", request->follow);
        if (watcher->target == NO_SEEK)
            watcher->target = playhead_frame(&watcher->playhead);
    }
}

Watcher *watcher_create(Reel *reel, Connection *connection, const JoinRequest *join)
{
    Watcher *watcher = NEW(Watcher);
    *watcher = (Watcher){.connection = connection,
                         .language = texts_choose(&reel->world->texts, join->language),
                         .playhead.reel = reel,
                         .seat = NOBODY,
                         .target = reel->shown.first,
                         .speed = NORMAL_SPEED};
    connection_adopt(connection, watcher);
    connection_admit(connection);
    return watcher;
}

void watcher_free(Watcher *watcher)
{
    playhead_free(&watcher->playhead);
    free(watcher);
}
