/* Lines that only ever lead to one another, and what stands after a redirect. */
#include <string.h>

#include "server/prove/lint/linter.h"

typedef struct Stop {
    bool escapes; /* some way through it ends */
    ARRAY(size_t) led_from;
    const Op *onward; /* its last redirect, which leads to `next` */
    size_t next;
    size_t walk; /* from 1: the walk that first came here */
} Stop;

/* A loop with a timed wait is how a rule keeps something going, and a warp ends a dialogue. */
static bool lets_go(const Op *op)
{
    return ((op->form->does & DOES_WAIT) && op->form->playerless) || (op->form->does & DOES_WARP);
}

/* A line that only speaks comes back to its caller. */
static bool goes_straight_through(const Site *site)
{
    for (size_t i = 0; site && i < site->script.count; i++)
        if (lets_go(&site->script.items[i]) ||
            (site->script.items[i].form->does & (DOES_JUMP | DOES_CALL | DOES_TEST)))
            return false;
    return true;
}

/* Links a script to each line that it may go on to. Returns whether it may also end by itself. */
static bool link_site(const Linter *linter, Stop *stops, const bool *straight, size_t index)
{
    const Site *site = &linter->sites.items[index];
    ARRAY_EACH (const Op, op, site->script) {
        if (lets_go(op))
            return true;
        bool leaves = op->form->does & DOES_JUMP;
        for (size_t i = 0; i < op->argument_count; i++) {
            if (op->arguments[i].type != ARG_LINE || (op->form->does & DOES_GIVE))
                continue;
            const Site *target = site_given(linter, site->map, &op->arguments[i]);
            if (!target)
                return true;
            size_t next = (size_t)(target - linter->sites.items);
            if ((op->form->does & DOES_CALL) && straight[next])
                continue;
            leaves |= (op->form->does & DOES_CALL) != 0;
            ARRAY_PUSH(stops[next].led_from, index);
            stops[index].onward = op;
            stops[index].next = next;
        }
        if (leaves)
            return false;
        if ((op->form->does & DOES_GIVE) && op_argument(op, ARG_LINE))
            return true;
    }
    return true;
}

static void find_escapes(Linter *linter, Stop *stops)
{
    size_t count = linter->sites.count;
    bool *straight = ARENA_ARRAY(&linter->arena, bool, count);
    for (size_t i = 0; i < count; i++)
        straight[i] = goes_straight_through(&linter->sites.items[i]);
    ARRAY(size_t) found = {0};
    for (size_t i = 0; i < count; i++) {
        stops[i].escapes = link_site(linter, stops, straight, i);
        if (stops[i].escapes)
            ARRAY_PUSH(found, i);
    }
    while (found.count) {
        const Stop *stop = &stops[found.items[--found.count]];
        ARRAY_EACH (const size_t, from, stop->led_from) {
            if (!stops[*from].escapes)
                ARRAY_PUSH(found, *from);
            stops[*from].escapes = true;
        }
    }
    ARRAY_FREE(found);
}

static void report_circle(const Linter *linter, const Stop *stops, size_t first)
{
    enum { MOST_SHOWN = 6 };
    TextBuffer chain = {0};
    size_t at = first;
    for (int shown = 0; shown <= MOST_SHOWN && (shown == 0 || at != first); shown++) {
        text_append_format(&chain, "%s%.60s", shown ? " then " : "",
                           shown < MOST_SHOWN ? stops[at].onward->source : "others");
        at = stops[at].next;
    }
    report_finding(linter->sites.items[first].origin, FINDING_ENDLESS_REDIRECT,
                   "this line never ends: %s leads back to it, and no test or choice on the way "
                   "leads out",
                   text_of(&chain));
    ARRAY_FREE(chain);
}

/* One finding for each circle, and none for the lines that merely lead into it. */
static void find_circles(Linter *linter)
{
    size_t count = linter->sites.count;
    Stop *stops = ARENA_ARRAY(&linter->arena, Stop, count);
    find_escapes(linter, stops);
    for (size_t i = 0; i < count; i++) {
        ARRAY_FREE(stops[i].led_from);
        if (stops[i].escapes)
            continue;
        size_t at = i;
        for (; !stops[at].walk; at = stops[at].next)
            stops[at].walk = i + 1;
        if (stops[at].walk == i + 1)
            report_circle(linter, stops, at);
    }
}

static bool would_be_missed(const Linter *linter, const Op *op)
{
    if (op->form == linter->world->vocabulary.text)
        return op->source[strspn(op->source, " \t\r\n")] != '\0';
    return op->form->writes || (op->form->does & (DOES_JUMP | DOES_CALL | DOES_START_EVENT));
}

static void check_remainder(const Linter *linter, const Site *site)
{
    const Op *jump = NULL;
    ARRAY_EACH (const Op, op, site->script) {
        if (jump && would_be_missed(linter, op)) {
            bool is_text = op->form == linter->world->vocabulary.text;
            report_finding(site->origin, FINDING_AFTER_REDIRECT,
                           "%s%.60s%s is never reached, because |%s| before it does not come back; "
                           "put it first, or in the line that follows",
                           is_text ? "\"" : "", op->source, is_text ? "\"" : "", jump->form->name);
            return;
        }
        if (!jump && (op->form->does & DOES_JUMP))
            jump = op;
    }
}

void lint_redirects(Linter *linter)
{
    find_circles(linter);
    ARRAY_EACH (const Site, site, linter->sites)
        check_remainder(linter, site);
}
