/* What the spellings of a condition are lowered to, and what a tool can ask of the result. */
#include "server/content/script/facts.h"
#include "server/sim/vocabulary.h"
#include "tests/unit/content/draft.h"

static Script parse(const char *source, Arena *arena)
{
    Vocabulary vocabulary = rules_vocabulary();
    Script script;
    assert_true(script_parse(&vocabulary, source, arena, &script, (ScriptFaults){0}));
    return script;
}

static void assert_facts(Facts facts, const Fact *wanted, size_t count)
{
    assert_int_equal(facts.count, count);
    for (size_t i = 0; i < count; i++) {
        assert_int_equal(facts.items[i].kind, wanted[i].kind);
        assert_int_equal(facts.items[i].slot, wanted[i].slot);
        assert_true(text_equal(facts.items[i].id, wanted[i].id));
    }
    ARRAY_FREE(facts);
}

TEST(every_key_that_decides_existence_joins_one_query)
{
    Draft draft = draft_new();
    draft_write(&draft, "maps/field.json",
                "{" FLOOR ", entities: [{type: 'item', item: 'MoneyBig', position: [1, 0, 0],"
                " requires: [1, -9, 2], limit: [3, -4, 5], regionalflag: 6, condition: 'MONEY 7',"
                " activationflag: 8}, {type: 'crystal_berry', slot: 9, position: [2, 0, 0],"
                " requires: [-1, 2], limit: [-1, 3]}]}");
    const EntityDef *defs = draft_load(&draft)->start_map->entities.items;
    assert_query(defs[0].exists, "FLAG 1, FLAG 2, !FLAG 4, !ANY (FLAG 3, FLAG 5), "
                                 "!REGIONAL_FLAG 6, MONEY 7, !FLAG 8");
    assert_query(defs[1].exists, "!BERRY 9");
    draft_free(&draft);
}

TEST(a_scripts_tests_are_queries)
{
    Arena arena = {0};
    Script script = parse("|checkflag,3@-4@0,0||checkmoney,5,0||checkvar,6,7,0|", &arena);
    assert_query(script.items[0].test, "!FLAG 3, FLAG 4, FLAG 0");
    assert_query(script.items[1].test, "!MONEY 5");
    assert_query(script.items[2].test, "FLAGVAR 6 7 7");
    arena_free(&arena);
}

TEST(a_script_says_what_it_reads_and_writes)
{
    Arena arena = {0};
    Script script = parse("Hi|checkquery,0,ANY \"FLAG 1\" \"HAS_ITEM leaf\"||checkmoney,var,2,0|"
                          "|flag,3,true||flag,var,4,true||giveitem,0,key||goto,0,resetregion|",
                          &arena);
    const Fact reads[] = {{FACT_FLAG, 1, NULL},
                          {FACT_ITEM, ANY_SLOT, "leaf"},
                          {FACT_MONEY, ANY_SLOT, NULL},
                          {FACT_FLAGVAR, 2, NULL},
                          {FACT_FLAGVAR, 4, NULL}};
    const Fact writes[] = {{FACT_FLAG, 3, NULL},
                           {FACT_FLAG, ANY_SLOT, NULL},
                           {FACT_ITEM, ANY_SLOT, "key"},
                           {FACT_REGIONAL_FLAG, ANY_SLOT, NULL}};
    Facts read = {0};
    Facts written = {0};
    script_reads(script, &read);
    script_writes(script, &written);
    assert_facts(read, reads, COUNT_OF(reads));
    assert_facts(written, writes, COUNT_OF(writes));
    arena_free(&arena);
}

TEST(a_scripts_ops_spell_it_out_again)
{
    static const char SOURCE[] = "Well, |COLOR, 1|now|checkquery,0,TRUE, !FLAG 2||goto,0,break|";
    Arena arena = {0};
    TextBuffer text = {0};
    Script script = parse(SOURCE, &arena);
    ARRAY_EACH (const Op, op, script)
        text_append(&text, op->source);
    assert_string_equal(text_of(&text), SOURCE);
    assert_string_equal(script.items[4].appended.items[0].source, "|break|");
    ARRAY_FREE(text);
    arena_free(&arena);
}

TEST(authors_cannot_write_what_only_lowering_needs)
{
    Arena arena = {0};
    Vocabulary vocabulary = rules_vocabulary();
    Script script;
    Query query;
    Error error;
    assert_false(script_parse(&vocabulary, "|broadcast,go|", &arena, &script, (ScriptFaults){0}));
    assert_false(script_parse(&vocabulary, "|flag,$0,true|", &arena, &script, (ScriptFaults){0}));
    assert_false(query_parse(&vocabulary, "RELEASED 99", &arena, &query, &error));
    assert_false(query_parse(&vocabulary, "FLAG $0", &arena, &query, &error));
    assert_false(query_parse(&vocabulary, "ANY $0", &arena, &query, &error));
    arena_free(&arena);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_key_that_decides_existence_joins_one_query),
        cmocka_unit_test(a_scripts_tests_are_queries),
        cmocka_unit_test(a_script_says_what_it_reads_and_writes),
        cmocka_unit_test(a_scripts_ops_spell_it_out_again),
        cmocka_unit_test(authors_cannot_write_what_only_lowering_needs),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
