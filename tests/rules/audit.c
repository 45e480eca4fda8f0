/* What must hold after every frame of every test. */
#include "tests/rules/game.h"

typedef struct Balance {
    const char *kind, *item;
    int64_t amount;
} Balance;

typedef ARRAY(Balance) Balances;

static void add(Balances *balances, const char *kind, const char *item, int64_t amount)
{
    item = text_equal(kind, "item") || text_equal(kind, "ground") ? item : NULL;
    ARRAY_EACH (Balance, balance, *balances) {
        if (text_equal(balance->kind, kind) && text_equal(balance->item, item)) {
            balance->amount += amount;
            return;
        }
    }
    ARRAY_PUSH(*balances, (Balance){kind, item, amount});
}

static void add_holdings(Balances *balances, const Game *game, int64_t sign)
{
    ARRAY_EACH (const SaveRecord, record, game->save) {
        if (record->type == RECORD_MONEY)
            add(balances, "money", NULL, sign * record->money);
        if (record->type == RECORD_BERRY_FLAG ||
            (record->type == RECORD_NAMED && record->named.kind == SLOT_BERRY))
            add(balances, "berry", NULL, sign);
        if (record->type == RECORD_GROUND)
            add(balances, "ground", record->ground.stack.item, sign * record->ground.stack.count);
        if (record->type == RECORD_CONTAINER)
            ARRAY_EACH (const ItemStack, stack, record->container.stacks)
                add(balances, "item", stack->item, sign * stack->count);
    }
}

void save_record(Game *game, const SaveRecord *record)
{
    const SaveRecord *old = saved(game, *record);
    if (old)
        ARRAY_REMOVE(game->save, (size_t)(old - game->save.items));
    if (record_is_blank(record))
        return;
    const SaveRecord *copy = shape_copy(&SAVE_RECORD_SHAPE, record, 1, &game->arena);
    ARRAY_PUSH(game->save, *copy);
}

/* Nothing appears or vanishes except by a row of the ledger. */
static void apply_and_balance(Game *game, const SaveBatch *changes)
{
    Balances balances = {0};
    add_holdings(&balances, game, 1);
    ARRAY_EACH (const LedgerEntry, entry, changes->ledger) {
        const LedgerEntry *kept = shape_copy(&LEDGER_ENTRY_SHAPE, entry, 1, &game->arena);
        ARRAY_PUSH(game->ledger, *kept);
        add(&balances, kept->kind, kept->item, kept->change);
    }
    ARRAY_EACH (const SaveRecord, record, changes->records)
        save_record(game, record);
    add_holdings(&balances, game, -1);
    ARRAY_EACH (const Balance, balance, balances)
        if (balance->amount)
            fail_msg("the ledger is out by %d on %s", (int)balance->amount,
                     balance->item ? balance->item : balance->kind);
    ARRAY_FREE(balances);
    game->saved_frame = changes->frame;
}

static void compare_with_live_state(const Game *game)
{
    Arena arena = {0};
    SaveRecords live = session_save(game->session, &arena);
    assert_int_equal(live.count, game->save.count);
    ARRAY_EACH (const SaveRecord, record, live) {
        const SaveRecord *kept = saved(game, *record);
        assert_true(kept && shape_equal(&SAVE_RECORD_SHAPE, kept, record));
    }
    arena_free(&arena);
}

void audit_step(Game *game, const SaveBatch *changes)
{
    if (changes->records.count || changes->ledger.count)
        apply_and_balance(game, changes);
    compare_with_live_state(game);
}
