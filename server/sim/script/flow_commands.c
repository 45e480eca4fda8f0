/* Commands that wait, redirect and ask. */
#include "server/sim/script/commands.h"
#include "server/sim/script/dialogue.h"

static void do_nothing(Player *player, const Op *op)
{
    (void)player, (void)op;
}

static void wait_for_confirm(Player *player, const Op *op)
{
    dialogue_wait_for_confirm(player);
    if (op->code == OP_NEXT)
        text_box_clear(&dialogue_of(player)->box);
}

static void end(Player *player, const Op *op)
{
    (void)op;
    dialogue_waive_confirm(player);
}

static void call(Player *player, const Op *op)
{
    const Script *line = line_of(player, &op->arguments[0]);
    if (line)
        dialogue_splice(player, *line);
}

static void go_to(Player *player, const Op *op)
{
    Dialogue *dialogue = dialogue_of(player);
    const Script *line = line_of(player, &op->arguments[0]);
    if (!line)
        return;
    if (op->code != OP_GOTO_KEEP)
        dialogue_blank(player);
    size_t count = op->argument_count - 1;
    for (size_t i = 0; i < count; i++) {
        const Argument *command = &op->arguments[i + 1];
        dialogue->appended[i] = (Op){.code = (Opcode)command->number, .text = command->text};
    }
    dialogue->depth = 0;
    dialogue_splice(player, (Script){dialogue->appended, count});
    dialogue_splice(player, *line);
}

static void go_to_random(Player *player, const Op *op)
{
    uint32_t pick = random_below(&player->session->random, (uint32_t)op->argument_count);
    const Script *line = line_of(player, &op->arguments[pick]);
    if (line)
        dialogue_redirect(player, *line);
}

static void start_event(Player *player, const Op *op)
{
    dialogue_queue_event(player, number_at(player, op, 0));
    dialogue_waive_confirm(player);
}

static void set_in_event(Player *player, const Op *op)
{
    dialogue_of(player)->in_event = number_at(player, op, 0);
}

/* The choice that cancelling makes: by default "no", and none in a list. */
static int32_t cancel_choice(const Op *op)
{
    const Argument *cancel = op_argument(op, ARG_CANCEL);
    return cancel ? cancel->number : op->code == OP_PROMPT_YES_NO ? 1 : NO_CANCEL;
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
    const Script *line = line_of(player, op_argument(op, ARG_LINE) + choice);
    if (line)
        dialogue_redirect(player, *line);
}

static const Question WHICH_LINE = {"line", follow_choice};

static void prompt(Player *player, const Op *op)
{
    const char *labels[MAX_CHOICES] = {"Yes", "No"};
    size_t count = op->code == OP_PROMPT ? (size_t)number_at(player, op, 1) : 2;
    const Argument *written = op_argument(op, ARG_LABEL);
    for (size_t i = 0; written && i < count; i++) {
        labels[i] = label_text(player, &written[i], &player->session->outbox.arena);
        if (!labels[i])
            return;
    }
    dialogue_of(player)->asking = op;
    dialogue_prompt(player, (Prompt){.labels = labels,
                                     .count = count,
                                     .question = &WHICH_LINE,
                                     .cancellable = cancel_choice(op) != NO_CANCEL});
}

const Handler FLOW_COMMANDS[OPCODE_COUNT] = {
    [OP_NOTHING] = do_nothing,
    [OP_BREAK] = wait_for_confirm,
    [OP_NEXT] = wait_for_confirm,
    [OP_END] = end,
    [OP_CALL] = call,
    [OP_GOTO] = go_to,
    [OP_GOTO_KEEP] = go_to,
    [OP_GOTO_RANDOM] = go_to_random,
    [OP_EVENT] = start_event,
    [OP_IN_EVENT] = set_in_event,
    [OP_PROMPT_YES_NO] = prompt,
    [OP_PROMPT] = prompt,
};
