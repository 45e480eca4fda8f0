/* Named countdowns that the party shares. They go by the session's frames, so no menu stops them,
 * and a restart takes them up where they were last saved. */
#include <string.h>

#include "server/sim/script/dialogue.h"

enum { MAX_TIMERS = 256, MAX_NAME_LENGTH = 120 };

typedef struct Timers {
    ARRAY(TimerRecord) all; /* those that run or have run out */
    int64_t next_second;    /* the next frame at which one shows a second less; 0 if none runs */
    Pool texts;
} Timers;

static LAYOUT(timers_layout, Timers, ARRAY_MEMBER(all, UNSHOWN), MEMBER(next_second),
              MEMBER(texts));

extern Feature TIMERS_FEATURE;

static Timers *timers_of(const Session *session)
{
    return PART(session, OF_SESSION, TIMERS_FEATURE);
}

static TimerRecord *find(const Session *session, const char *name)
{
    ARRAY_EACH (TimerRecord, timer, timers_of(session)->all)
        if (text_equal_loosely(timer->name, name))
            return timer;
    return NULL;
}

static void save(Session *session, const TimerRecord *timer)
{
    outbox_save(&session->outbox, &(SaveRecord){RECORD_TIMER, .timer = *timer});
    session->progress.conditions_changed = true;
}

static void schedule(Session *session)
{
    Timers *timers = timers_of(session);
    timers->next_second = 0;
    ARRAY_EACH (const TimerRecord, timer, timers->all) {
        int64_t left = timer->until - session->outbox.frame;
        if (left <= 0)
            continue;
        int64_t next = session->outbox.frame + (left - 1) % FRAMES_PER_SECOND + 1;
        if (!timers->next_second || next < timers->next_second)
            timers->next_second = next;
    }
}

/* Saving it again saves the session's frame, so that a crash gives back a second at most. */
static void count_down(Session *session)
{
    Timers *timers = timers_of(session);
    if (timers->next_second != session->outbox.frame)
        return;
    ARRAY_EACH (const TimerRecord, timer, timers->all) {
        int64_t left = timer->until - session->outbox.frame;
        if (left >= 0 && left % FRAMES_PER_SECOND == 0 && timer->frames)
            save(session, timer);
    }
    schedule(session);
}

static void start(const Run *run, const Op *op)
{
    Session *session = run->session;
    Timers *timers = timers_of(session);
    const char *name = op->arguments[0].text;
    if (!find(session, name)) {
        if (timers->all.count >= MAX_TIMERS || !*name || strlen(name) > MAX_NAME_LENGTH) {
            dialogue_fail(run, "a session has at most %d timers, each with a short name",
                          MAX_TIMERS);
            return;
        }
        ARRAY_PUSH(timers->all,
                   (TimerRecord){.name = arena_text(pool_arena(&timers->texts), name)});
    }
    TimerRecord *timer = find(session, name);
    timer->frames =
        clamp_int((int64_t)number_at(run, op, 1) * FRAMES_PER_SECOND / 1000, 1, INT32_MAX);
    timer->until = session->outbox.frame + timer->frames;
    save(session, timer);
    count_down(session); /* so that no other misses this frame */
    schedule(session);
}

/* It keeps its place, so that starting it again takes no more memory. */
static void stop(const Run *run, const Op *op)
{
    TimerRecord *timer = find(run->session, op->arguments[0].text);
    if (!timer || !timer->frames)
        return;
    *timer = (TimerRecord){.name = timer->name};
    save(run->session, timer);
}

static bool is_running(const Run *run, const Term *term)
{
    const TimerRecord *timer = find(run->session, term->arguments[0].text);
    int64_t left = timer ? timer->until - run->session->outbox.frame : 0;
    return left > 0 &&
           term_range_holds(run, term, 1, (left + FRAMES_PER_SECOND - 1) / FRAMES_PER_SECOND);
}

static bool has_run_out(const Run *run, const Term *term)
{
    const TimerRecord *timer = find(run->session, term->arguments[0].text);
    return timer && timer->frames && timer->until <= run->session->outbox.frame;
}

static bool restore(Session *session, const SaveRecord *record)
{
    if (record->type != RECORD_TIMER)
        return false;
    Timers *timers = timers_of(session);
    const SaveRecord *copy = shape_copy(&SAVE_RECORD_SHAPE, record, 1, pool_arena(&timers->texts));
    ARRAY_PUSH(timers->all, copy->timer);
    return true;
}

static void list(const Session *session, RecordArray *records)
{
    ARRAY_EACH (const TimerRecord, timer, timers_of(session)->all)
        if (timer->frames)
            ARRAY_PUSH(*records, (SaveRecord){RECORD_TIMER, .timer = *timer});
}

static const CommandForm COMMANDS[] = {
    {"timer", "<timer_name>,stop", stop, .writes = FACT_TIMER, .playerless = true},
    {"timer", "<timer_name>,<duration>", start, .writes = FACT_TIMER, .playerless = true},
    {0},
};

static const TermForm TERMS[] = {
    {"TIMER", "name [min] [max]", "<timer_name>,<integer>?,<max>?", is_running,
     .reads = FACT_TIMER},
    {"TIMER_DONE", "name", "<timer_name>", has_run_out, .reads = FACT_TIMER,
     .means = MEANS_STARTED},
    {0},
};

Feature TIMERS_FEATURE = {
    .parts[OF_SESSION] = timers_layout,
    .commands = COMMANDS,
    .terms = TERMS,
    .on = {.restore = restore, .restored = schedule, .list = list, .step_ending = count_down},
};
