/* Random worlds of one-time rewards, played by one to four players who leave, crash and reload at
 * random waits. Each reward must come exactly once. The fixture audits the ledger in every frame.
 */
#include "server/sim/script/dialogue.h"
#include "tests/rules/game.h"

enum { WORLDS = 150, REWARDS = 4, ACTIONS = 150, FIRST_FLAG = 10, SPACING = 8 };

/* What keeps a reward from coming twice. */
typedef enum Guard {
    BY_ACTIVATION,
    BY_LIMIT,
    BY_GREETING,
    BY_TEST,
    BY_QUERY,
    BY_PICKUP,
    BY_BERRY,
    GUARD_COUNT
} Guard;

typedef struct Author {
    Random random;
    TextBuffer entities, lines, events;
    int line_count;
} Author;

static int roll(Random *random, int bound)
{
    return (int)random_below(random, (uint32_t)bound);
}

/* Carries the script on in a new line or event, or else just waits, or does nothing. */
static TextBuffer *write_pause(Author *author, TextBuffer *script)
{
    static const char *const WAITS[] = {
        "", "", "Hm.|next|", "Ah.|break|", "|wait,0.05|", "|addvar,9,1|Oh.|next|"};
    int kind = roll(&author->random, COUNT_OF(WAITS) + 3) - (int)COUNT_OF(WAITS);
    int number = ++author->line_count;
    if (kind < 0) {
        text_append(script, WAITS[-kind - 1]);
        return script;
    }
    if (kind == 0)
        text_append_format(script, "|goto,%d|", number);
    else if (kind == 1)
        text_append_format(script, "So?|prompt,yesno,%d,%d|", number, number);
    else
        text_append_format(script, "|event,%d|", number);
    TextBuffer *table = kind == 2 ? &author->events : &author->lines;
    text_append_format(table, "', '%d': '", number);
    return table;
}

/* The gift and the flag come in either order, with anything before, between and after. */
static void write_body(Author *author, int reward, bool sets_flag)
{
    text_append_format(&author->events, "', '%d': '", 1000 + reward);
    TextBuffer *script = &author->events;
    bool flag_first = roll(&author->random, 2);
    for (int part = 0; part < 2; part++) {
        script = write_pause(author, write_pause(author, script));
        if (part == flag_first)
            text_append_format(
                script, roll(&author->random, 2) ? "|giveitem,1,prize%d|" : "|additem,1,prize%d|",
                reward);
        else if (sets_flag)
            text_append_format(script, "|flag,%d,true|", FIRST_FLAG + reward);
    }
    write_pause(author, script);
}

static void write_reward(Author *author, int reward)
{
    static const char *const ENTITIES[] = {
        [BY_ACTIVATION] = "type: 'trigger', activationflag: %d, event: %d",
        [BY_LIMIT] = "type: 'trigger', limit: [%d], event: %d",
        [BY_GREETING] = "type: 'npc', dialogues: [{event: %2$d}, {flag: %1$d, says: 'Done.'}]",
        [BY_TEST] = "type: 'npc', says: '|checktrue,%d,done|Well.|event,%d|'",
        [BY_QUERY] = "type: 'npc', says: '|checkquery,done,ANY \"FLAG %d\" FALSE||event,%d|'",
        [BY_PICKUP] = "type: 'item', item: 'key', activationflag: %d, event: %d",
        [BY_BERRY] = "type: 'crystal_berry', slot: %d, event: %d",
    };
    Guard guard = (Guard)roll(&author->random, GUARD_COUNT);
    text_append_format(&author->entities, "{position: [%d, 0, 0], ", (reward + 1) * SPACING);
    text_append_format(&author->entities, ENTITIES[guard], FIRST_FLAG + reward, 1000 + reward);
    text_append(&author->entities, "},");
    write_body(author, reward, guard >= BY_LIMIT && guard <= BY_QUERY);
}

static Game *random_world(uint64_t seed)
{
    Author author = {.random = {seed}};
    Arena arena = {0};
    for (int reward = 0; reward < REWARDS; reward++)
        write_reward(&author, reward);
    Game *game = game_of(
        {"world.json",
         arena_format(&arena, "{format: 1, start: {map: 'field'}, events: {'0': '%s'}}",
                      text_of(&author.events))},
        {"items/prizes.json", "[{id: 'prize0', type: 'key'}, {id: 'prize1', type: 'key'}, {id: "
                              "'prize2', type: 'key'}, {id: 'prize3', type: 'key'}]"},
        {"maps/field.json",
         arena_format(&arena, "{solids: [" FLOOR "], lines: {done: 'Done.%s'}, entities: [%s]}",
                      text_of(&author.lines), text_of(&author.entities))});
    ARRAY_FREE(author.entities);
    ARRAY_FREE(author.lines);
    ARRAY_FREE(author.events);
    arena_free(&arena);
    return game;
}

static void go_for(Guest *guest, int reward)
{
    put(guest, 0, 0, 0);
    run(guest->game, 1);
    put(guest, (reward + 1) * SPACING, 0, 0);
    press(guest, BUTTON_INTERACT);
    run(guest->game, 1);
}

static void answer(Guest *guest)
{
    queue_request(guest, (Request){.type = dialogue_of(player_of(guest))->wait == WAIT_CHOICE
                                               ? REQUEST_CHOOSE
                                               : REQUEST_CONFIRM});
    run(guest->game, 1);
}

static void reload(Game *game)
{
    ARRAY_PUSH(game->inputs, (Input){INPUT_ADMIN, .order = &(Order){.type = ORDER_ADJOURN}});
    run(game, 1);
    restart(game);
}

static void play_at_random(Game *game, Random *random)
{
    static const char *const NAMES[] = {"Ana", "Ben", "Cy", "Di"};
    int players = 1 + roll(random, COUNT_OF(NAMES));
    for (int i = 0; i < players; i++)
        join(game, NAMES[i]);
    for (int action = 0; action < ACTIONS; action++) {
        Guest *guest = &game->guests[roll(random, players)];
        int mishap = roll(random, 40);
        if (guest->seat < 0)
            join(game, guest->name);
        else if (is_free(guest)) /* mostly all for the same one */
            go_for(guest, roll(random, 4) ? action * REWARDS / ACTIONS : roll(random, REWARDS));
        else if (mishap < 2)
            restart(game);
        else if (mishap == 2)
            reload(game);
        else if (mishap < 5)
            leave(guest);
        else if (mishap < 25)
            answer(guest);
    }
}

static int count_gifts(const Game *game, int reward)
{
    const char id[] = {'p', 'r', 'i', 'z', 'e', (char)('0' + reward), '\0'};
    int count = 0;
    ARRAY_EACH (const LedgerEntry, row, game->ledger)
        count += text_equal(row->item, id) ? row->change : 0;
    return count;
}

TEST(each_one_time_reward_comes_exactly_once)
{
    for (uint64_t seed = 1; seed <= WORLDS; seed++) {
        Game *game = random_world(seed);
        play_at_random(game, &(Random){~seed});
        restart(game);
        Guest *last = join(game, "Ana");
        for (int reward = 0; reward < 2 * REWARDS; reward++) {
            for (go_for(last, reward % REWARDS); !is_free(last);)
                answer(last);
        }
        for (int reward = 0; reward < REWARDS; reward++)
            if (count_gifts(game, reward) != 1)
                fail_msg("seed %d: reward %d came %d times", (int)seed, reward,
                         count_gifts(game, reward));
        assert_string_equal(text_of(&game->warnings), "");
        game_free(game);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_one_time_reward_comes_exactly_once),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
