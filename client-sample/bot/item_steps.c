#include "item_steps.h"

#include <string.h>

#include "attempt.h"
#include "output.h"

enum { CATCHING_UP = 1, REFRESHING, ASKING, HEARING };

static const char *const WORN[] = {"weapon", "torso", "leggings", "shoes", "off_hand", NULL};

/* Makes one request. Returns STEP_FAILED if it cannot, or else STEP_BUSY. */
typedef StepResult (*Ask)(Attempt *attempt);

/* Whether the mirror shows the outcome of every earlier step. */
static bool is_up_to_date(Attempt *attempt)
{
    return server_caught_up(attempt) && round_trip(attempt, REFRESHING);
}

static bool may_ask(const Attempt *attempt)
{
    const SbSelf *self = sb_self(attempt->client);
    return self && (self->free_to_move || self->paused);
}

/* Asks, and asks again for as long as items are left or a cooldown is the only obstacle. */
static StepResult request(Attempt *attempt, Ask ask)
{
    if (attempt->phase < ASKING) {
        if (!is_up_to_date(attempt))
            return wait_for(attempt, "the server");
        if (!may_ask(attempt))
            return wait_until_free(attempt);
        attempt->problem[0] = '\0';
        attempt->too_soon = attempt->crafted = false;
        if (ask(attempt) == STEP_FAILED)
            return STEP_FAILED;
    }
    if (!round_trip(attempt, HEARING))
        return wait_for(attempt, "the server");
    if (attempt->problem[0] && !attempt->too_soon)
        return STEP_FAILED;
    if (!attempt->too_soon && attempt->left == 0)
        return STEP_DONE;
    attempt->phase = 0;
    return wait_for(attempt, "the server to allow it");
}

static StepResult sent(Attempt *attempt, bool went)
{
    return went ? STEP_BUSY : fail_with(attempt, "the request could not be sent");
}

/* Finds the first stack of the step's item that holds more than `above`. */
static bool find_stack(const Attempt *attempt, const char *container, int32_t above, size_t *index)
{
    const SbStack *stack;
    for (*index = 0; (stack = sb_stack_at(attempt->client, container, *index)); ++*index)
        if (strcmp(stack->item, attempt->step.texts[0]) == 0 && stack->count > above)
            return true;
    return false;
}

typedef struct Portion {
    size_t index;
    int32_t count;
} Portion;

/* The next part of an amount that may span stacks. `wanted` is 0 for all. */
static bool next_portion(Attempt *attempt, const char *container, double wanted, Portion *portion)
{
    const char *item = attempt->step.texts[0];
    int64_t held = sb_count(attempt->client, container, item);
    if (attempt->left == 0)
        attempt->left = wanted > 0 ? (int64_t)wanted : held;
    if (held < attempt->left || !find_stack(attempt, container, 0, &portion->index)) {
        fail_with(attempt, "%s holds %ld of %s", container, (long)held, item);
        return false;
    }
    int32_t count = sb_stack_at(attempt->client, container, portion->index)->count;
    portion->count = attempt->left < count ? (int32_t)attempt->left : count;
    attempt->left -= portion->count;
    return true;
}

static StepResult ask_use(Attempt *attempt)
{
    size_t index;
    if (find_stack(attempt, "bag", 0, &index))
        return sent(attempt, sb_use(attempt->client, "bag", index));
    for (const char *const *worn = WORN; *worn; worn++)
        if (find_stack(attempt, *worn, 0, &index))
            return sent(attempt, sb_use(attempt->client, *worn, index));
    return fail_with(attempt, "the player has no %s", attempt->step.texts[0]);
}

static StepResult ask_drop(Attempt *attempt)
{
    Portion part;
    if (!next_portion(attempt, "bag", attempt->step.arguments[1], &part))
        return STEP_FAILED;
    return sent(attempt, sb_drop(attempt->client, "bag", part.index, part.count));
}

static StepResult ask_split(Attempt *attempt)
{
    int32_t count = (int32_t)attempt->step.arguments[1];
    size_t index;
    if (!find_stack(attempt, "bag", count, &index))
        return fail_with(attempt, "bag has no stack of more than %d %s", count,
                         attempt->step.texts[0]);
    return sent(attempt, sb_split(attempt->client, "bag", index, count));
}

static StepResult transfer(Attempt *attempt, const char *from, const char *to, double wanted)
{
    Portion part;
    if (!from || !to)
        return fail_with(attempt, "no chest or bag is open");
    if (!next_portion(attempt, from, wanted, &part))
        return STEP_FAILED;
    return sent(attempt, sb_move(attempt->client, from, part.index, part.count, to, 0));
}

/* Its name, or NULL. */
static const char *open_container(const Attempt *attempt)
{
    const SbOpened *opened = sb_opened(attempt->client);
    return opened && opened->kind == SB_OPENED_CONTAINER ? opened->container : NULL;
}

static StepResult ask_move(Attempt *attempt)
{
    const Step *step = &attempt->step;
    return transfer(attempt, step->texts[1], step->texts[2], step->arguments[3]);
}

static StepResult ask_store(Attempt *attempt)
{
    return transfer(attempt, "bag", open_container(attempt), attempt->step.arguments[1]);
}

static StepResult ask_take(Attempt *attempt)
{
    return transfer(attempt, open_container(attempt), "bag", attempt->step.arguments[1]);
}

static StepResult ask_attack(Attempt *attempt)
{
    return sent(attempt, sb_attack(attempt->client));
}

static StepResult ask_fuel(Attempt *attempt)
{
    Portion part;
    if (!next_portion(attempt, "bag", attempt->step.arguments[1], &part))
        return STEP_FAILED;
    return sent(attempt, sb_add_fuel(attempt->client, "bag", part.index, part.count));
}

static StepResult ask_craft(Attempt *attempt)
{
    return sent(attempt, sb_craft(attempt->client, attempt->step.texts[0]));
}

static StepResult ask_close(Attempt *attempt)
{
    return sent(attempt, sb_close(attempt->client));
}

static StepResult ask_lock(Attempt *attempt)
{
    return sent(attempt, sb_lock(attempt->client, true));
}

static StepResult ask_unlock(Attempt *attempt)
{
    return sent(attempt, sb_lock(attempt->client, false));
}

StepResult advance_use(Attempt *attempt)
{
    return request(attempt, ask_use);
}

StepResult advance_drop(Attempt *attempt)
{
    return request(attempt, ask_drop);
}

StepResult advance_split(Attempt *attempt)
{
    return request(attempt, ask_split);
}

StepResult advance_move(Attempt *attempt)
{
    return request(attempt, ask_move);
}

StepResult advance_store(Attempt *attempt)
{
    return request(attempt, ask_store);
}

StepResult advance_take(Attempt *attempt)
{
    return request(attempt, ask_take);
}

StepResult advance_attack(Attempt *attempt)
{
    return request(attempt, ask_attack);
}

StepResult advance_fuel(Attempt *attempt)
{
    return request(attempt, ask_fuel);
}

StepResult advance_close(Attempt *attempt)
{
    return request(attempt, ask_close);
}

StepResult advance_lock(Attempt *attempt)
{
    return request(attempt, ask_lock);
}

StepResult advance_unlock(Attempt *attempt)
{
    return request(attempt, ask_unlock);
}

StepResult advance_craft(Attempt *attempt)
{
    StepResult result = request(attempt, ask_craft);
    return result == STEP_DONE && !attempt->crafted ? wait_for(attempt, "the product") : result;
}

/* Each stack is an element of the list that is being printed. */
static void output_stacks(const SbClient *client, const char *container, size_t *printed)
{
    const SbStack *stack;
    for (size_t i = 0; (stack = sb_stack_at(client, container, i)); i++) {
        printf("%s{\"index\": %zu", (*printed)++ ? ", " : "", i);
        output_text(stdout, "container", container);
        output_text(stdout, "item", stack->item);
        output_number(stdout, "count", stack->count);
        if (*stack->material)
            output_text(stdout, "material", stack->material);
        if (stack->durability)
            output_number(stdout, "durability", stack->durability);
        putchar('}');
    }
}

StepResult advance_inventory(Attempt *attempt)
{
    if (!is_up_to_date(attempt))
        return wait_for(attempt, "the server");
    const SbClient *client = attempt->client;
    size_t printed = 0;
    output_begin(stdout, "inventory");
    output_number(stdout, "money", sb_money(client));
    output_number(stdout, "health", sb_health(client));
    fputs(", \"stacks\": [", stdout);
    output_stacks(client, "bag", &printed);
    for (const char *const *worn = WORN; *worn; worn++)
        output_stacks(client, *worn, &printed);
    output_stacks(client, "key", &printed);
    output_stacks(client, "medal", &printed);
    if (open_container(attempt))
        output_stacks(client, open_container(attempt), &printed);
    putchar(']');
    output_end(stdout);
    return STEP_DONE;
}
