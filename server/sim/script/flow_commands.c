/* Commands that wait, redirect, test and ask. */
#include "server/sim/script/assumptions.h"
#include "server/sim/script/commands.h"

enum { CLEARS = 1 };

static void do_nothing(const Run *run, const Op *op)
{
    (void)run, (void)op;
}

static void wait_for_confirm(const Run *run, const Op *op)
{
    dialogue_wait_for_confirm(run->player);
    if (op->form->variant == CLEARS)
        text_box_clear(&run->dialogue->box);
}

static void wait_seconds(const Run *run, const Op *op)
{
    int32_t frames = (number_at(run, op, 0) * FRAMES_PER_SECOND + 500) / 1000;
    dialogue_wait_frames(run, frames > 0 ? frames : 1);
}

static void end(const Run *run, const Op *op)
{
    (void)op;
    run->dialogue->confirm_waived = true;
}

static void call(const Run *run, const Op *op)
{
    const Script *line = line_of(run, &op->arguments[0]);
    if (line)
        dialogue_splice(run, *line);
}

static void go_to(const Run *run, const Op *op)
{
    const Script *line = line_of(run, &op->arguments[0]);
    if (!line)
        return;
    if (op->form->variant == CLEARS)
        dialogue_blank(run);
    run->dialogue->depth = 0;
    dialogue_splice(run, op->appended);
    dialogue_splice(run, *line);
}

static void redirect(const Run *run, const Argument *reference)
{
    const Script *line = line_of(run, reference);
    if (line)
        dialogue_redirect(run, *line);
}

static void go_to_random(const Run *run, const Op *op)
{
    uint32_t pick = random_below(&run->session->random, (uint32_t)op->argument_count);
    redirect(run, &op->arguments[pick]);
}

static void check(const Run *run, const Op *op)
{
    if (op_argument(op, ARG_ITEM) && !item_of(run, op))
        return;
    if (assume_test(run, op))
        redirect(run, op_argument(op, ARG_LINE));
}

static void start_event(const Run *run, const Op *op)
{
    dialogue_queue_event(run->player, number_at(run, op, 0));
    run->dialogue->confirm_waived = true;
}

static void set_in_event(const Run *run, const Op *op)
{
    dialogue_of(run->player)->in_event = number_at(run, op, 0);
}

/* The choice that cancelling makes: by default "no", and none in a list. */
static int32_t cancel_choice(const Op *op)
{
    const Argument *cancel = op_argument(op, ARG_CANCEL);
    return cancel ? cancel->number : op_argument(op, ARG_LABEL) ? NO_CANCEL : 1;
}

static void follow_choice(Player *player, int32_t choice)
{
    const Op *op = dialogue_of(player)->asking;
    if (choice < 0)
        choice = cancel_choice(op);
    if (choice == NO_CANCEL) { /* only by leaving */
        dialogue_waive_confirm(player);
        return;
    }
    Run run = run_of(player);
    redirect(&run, op_argument(op, ARG_LINE) + choice);
}

static const Question WHICH_LINE = {"line", follow_choice};

static void prompt(const Run *run, const Op *op)
{
    const char *labels[MAX_CHOICES] = {"Yes", "No"};
    const Argument *written = op_argument(op, ARG_LABEL);
    size_t count = written ? (size_t)number_at(run, op, 1) : 2;
    for (size_t i = 0; written && i < count; i++) {
        labels[i] = label_text(run, &written[i], &run->session->outbox.arena);
        if (!labels[i])
            return;
    }
    dialogue_prompt(run->player, (Prompt){.labels = labels,
                                          .count = count,
                                          .question = &WHICH_LINE,
                                          .cancellable = cancel_choice(op) != NO_CANCEL});
}

#define TESTS(query) check, DOES_TEST, .test = (query), .playerless = true

const CommandForm FLOW_COMMANDS[] = {
    {"lockmovement", "", do_nothing,
     .playerless = true}, /* every dialogue already holds its player still */
    {"checkitem", "<word>*", do_nothing, .playerless = true},
    {"break", "", wait_for_confirm, .does = DOES_WAIT},
    {"next", "", wait_for_confirm, DOES_WAIT, .variant = CLEARS},
    {"wait", "<seconds>", wait_seconds, DOES_WAIT, .playerless = true},
    {"end", "", end, .playerless = true},
    {"call", "<line>", call, DOES_CALL, .playerless = true},
    {"goto", "random,<line>,<line>*", go_to_random, DOES_JUMP, FACT_CHANCE, .playerless = true},
    {"goto", "<line>,keep,<command>*", go_to, DOES_JUMP, .playerless = true},
    {"goto", "<line>,<command>*", go_to, DOES_JUMP, .variant = CLEARS, .playerless = true},
    {"event", "<bool>", .run = set_in_event},
    {"event", "<event>", start_event, .does = DOES_START_EVENT},
    {"prompt", "yesno,<line>,<line>,<cancel>?", prompt, .does = DOES_WAIT | DOES_JUMP},
    {"prompt", "map,<word>,<choices>,<cancel>?", prompt, .does = DOES_WAIT | DOES_JUMP},

    {"checktrue", "var,<flagvar>,<number>,<line>", TESTS("!FLAGVAR $0 $1 $1")},
    {"checktrue", "<flags>,<line>", TESTS("FLAG $0")},
    {"checkflag", "var,<flagvar>,<number>,<line>", TESTS("!FLAGVAR $0 $1 $1")},
    {"checkflag", "<flags>,<line>", TESTS("!FLAG $0")},
    {"checkregional", "<regionalflag>,<line>,true", TESTS("REGIONAL_FLAG $0")},
    {"checkregional", "<regionalflag>,<line>,<bool>?", TESTS("!REGIONAL_FLAG $0")},
    {"checkvar", "atleast,<flagvar>,<number>,<line>", TESTS("!FLAGVAR $0 $1")},
    {"checkvar", "moreand,<flagvar>,<number>,<line>", TESTS("FLAGVAR $0 $1")},
    {"checkvar", "<flagvar>,<number>,<line>", TESTS("FLAGVAR $0 $1 $1")},
    {"checkmoney", "<number>,<line>", TESTS("!MONEY $0")},
    {"checkinvqtd", "<inventory>,full,<line>", check, DOES_TEST, .test = "INVENTORY $0"},
    {"checkinvqtd", "<inventory>,<number>,<line>", check, DOES_TEST, .test = "INVENTORY $0 $1"},
    {"checkhas", "<item>,<line>", check, DOES_TEST, .test = "!OWNS $0"},
    {"checkquery", "<line>,<query>", TESTS(NULL)},
    {0},
};
