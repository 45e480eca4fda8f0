#include <string.h>

#include "base/random.h"
#include "server/content/json/parse.h"
#include "server/content/json/value.h"
#include "tests/unit/content/draft.h"

typedef struct Reading {
    Diagnostics diagnostics;
    Arena arena;
    JsonFile file;
    bool parsed;
} Reading;

static Node read_bytes(Reading *reading, const char *bytes, size_t size)
{
    *reading = (Reading){0};
    FileBytes file = {arena_slice(&reading->arena, bytes, size), size};
    Origin origin = {&reading->diagnostics, "a.json", ""};
    Source source;
    reading->parsed = source_decode(&source, file, origin, &reading->arena) &&
                      json_file_parse(&reading->file, &source, &reading->arena);
    return json_file_root(&reading->file);
}

static Node read_text(Reading *reading, const char *text)
{
    return read_bytes(reading, text, strlen(text));
}

/* Ends a reading, which must have had exactly these faults. */
#define finish(reading, ...) finish_list(reading, (const char *[]){__VA_ARGS__, NULL})
static void finish_list(Reading *reading, const char *const *faults)
{
    assert_fault_list(&reading->diagnostics, faults);
    if (reading->parsed)
        json_file_close(&reading->file);
    diagnostics_free(&reading->diagnostics);
    arena_free(&reading->arena);
}

TEST(every_way_of_saving_a_file_reads_alike)
{
    static const char *const SPELLINGS[] = {
        "{\"item_name\": \"it's\", \"n\": 5}",
        "\xEF\xBB\xBF{\r\n\"item_name\": \"it's\",\r\n\"n\": 5\r\n}\r\n",
        "// title\r{/* a */ \"item_name\": \"it's\", # b\n \"n\": 5,} // end",
        "```json\n{\"item_name\": \"\\tit's\\n\", \"n\": 5}\n```\n",
        "{'ItemName': 'it\\'s', 'N': '5'}",
        "{item-name: \"it\\u0027s\", n: +5.0}",
        "{“item name”: “it's”,\u00A0‘n’: 05}",
        "{\"$schema\": \"x\", \"//\": 1, \"//\": 2, \"ITEM_NAME\": \"it's\", \"n\": \" 5 \"}",
    };
    for (size_t i = 0; i < COUNT_OF(SPELLINGS); i++) {
        Reading reading;
        Node root = read_text(&reading, SPELLINGS[i]);
        assert_string_equal(node_name(node_get(root, "item_name"), ""), "it's");
        assert_int_equal(node_int(node_get(root, "n"), 0, 9, 0), 5);
        node_finish(root);
        finish(&reading, NULL);
    }
}

TEST(quotes_and_slashes_within_a_text_are_kept)
{
    Reading reading;
    Node root = read_text(&reading, "[\"“a”, // b\", ‘it’s \"c\"’, 'tab\there']");
    assert_string_equal(node_text(node_at(root, 0), 99, ""), "“a”, // b");
    assert_string_equal(node_text(node_at(root, 1), 99, ""), "it’s \"c\"");
    assert_string_equal(node_text(node_at(root, 2), 99, ""), "tab\there");
    finish(&reading, NULL);
}

TEST(utf16_is_read_in_both_byte_orders)
{
    Reading reading;
    Node root = read_bytes(&reading, "\xFF\xFE'\0\xE9\0\x3C\xD8\x53\xDF'\0", 12);
    assert_string_equal(node_text(root, 99, ""), "é🍓");
    finish(&reading, NULL);
    root = read_bytes(&reading, "\xFE\xFF\0'\0\xE9\xD8\x3C\xDF\x53\0'", 12);
    assert_string_equal(node_text(root, 99, ""), "é🍓");
    finish(&reading, NULL);
    read_bytes(&reading, "\xFF\xFE'\0\x3C\xD8'\0", 8);
    finish(&reading, "line 1, column 2: error: this is not valid UTF-16");
}

TEST(a_syntax_error_has_its_line_column_and_cause)
{
    static const char *const CASES[][2] = {
        {" // nothing", "the file is empty"},
        {"{\r\n 'é': 1 'b': 2}", "a.json: line 2, column 9: error: expected a comma or }"},
        {"[1 2]", "column 4: error: expected a comma or ]"},
        {"[1,,2]", "column 4: error: expected a value"},
        {"{'a' 1}", "column 6: error: expected a colon"},
        {"{'a': }", "column 7: error: expected a value"},
        {"{'a': [1}", "column 9: error: expected a comma or ]"},
        {"{'a': [1,\n2", "line 1, column 7: error: the file ends before this bracket is closed"},
        {"{'a': 'b\n}", "line 1, column 7: error: this text has no closing quote"},
        {"{} }", "column 4: error: more follows"},
        {"]", "column 1: error: expected { or ["},
        {"[/* 1]", "column 2: error: this comment is never closed"},
        {"{a: 1,\n 'a': 2}", "line 2, column 2: error: the key \"a\" is given twice"},
        {"[NaN]", "NaN is not a finite number"},
        {"[-Infinity]", "-Infinity is not a finite number"},
        {"[1e999]", "1e999 is not a finite number"},
        {"[spring]", "spring is not a value; text goes in quotes"},
        {"['a\\u0000']", "column 4: error: text cannot hold a NUL"},
        {"['a\\q']", "column 4: error: unknown escape"},
        {"['\\u12']", "column 2: error: \\u needs four"},
        {"['caf\xE9']", "column 6: error: byte 0xE9 is not UTF-8"},
        {"[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[", "column 33: error: values are nested more than 32"},
    };
    Reading reading;
    for (size_t i = 0; i < COUNT_OF(CASES); i++) {
        read_text(&reading, CASES[i][0]);
        assert_false(reading.parsed);
        finish(&reading, CASES[i][1]);
    }
    read_bytes(&reading, "{}\0{", 4);
    finish(&reading, "column 3: error: a NUL byte");
}

TEST(too_many_objects_are_refused_before_they_are_built)
{
    TextBuffer text = {0};
    text_append(&text, "[");
    for (int i = 0; i <= MAX_JSON_OBJECTS; i++)
        text_append(&text, "{},");
    Reading reading;
    read_text(&reading, text_of(&text));
    finish(&reading, "at most 250000 objects");
    ARRAY_FREE(text);
}

TEST(any_run_of_tokens_is_parsed_or_gets_one_error)
{
    static const char *const TOKENS[] = {"{", "}",  "[",  "]",  ",",  ":", "'a'", "b:",   "1",
                                         "“", "\\", "/*", "*/", "\n", "'", "#",   "null", " "};
    Random random = {1};
    for (int round = 0; round < 20000; round++) {
        TextBuffer text = {0};
        for (uint32_t left = random_below(&random, 10); left > 0; left--)
            text_append(&text, TOKENS[random_below(&random, COUNT_OF(TOKENS))]);
        Reading reading;
        read_text(&reading, text_of(&text));
        finish(&reading, reading.parsed ? NULL : "error");
        ARRAY_FREE(text);
    }
}

TEST(vectors_have_three_forms)
{
    Reading reading;
    Node root = read_text(
        &reading, "[[1, '-2.5', .25], {X: 1, y: -2.5, z: 0.25}, '1,-2.5,0.25', '(1 -2.5 .25)']");
    for (size_t i = 0; i < 4; i++)
        assert_units(node_vec(node_at(root, i), (Vec3){0}), 1, -2.5, 0.25);
    finish(&reading, NULL);

    root = read_text(&reading, "[[1, 2], {x: 1, y: 2}, '1,5, 2, 3', [0, 1e6, null]]");
    for (size_t i = 0; i < 4; i++)
        node_vec(node_at(root, i), (Vec3){0});
    finish(&reading, "[0]: error: expected [x, y, z]", "[1]: error: \"z\" is missing",
           "but found \"1,5, 2, 3\"", "[3][1]: error: expected a number from -100000 to 100000",
           "[3][2]: error");
}

TEST(getters_convert_and_fall_back)
{
    static const char *const NAMES[] = {"on_touch", "when_falling", NULL};
    Reading reading;
    Node root = read_text(&reading, "{a: 'Yes', b: 0, c: 'WhenFalling', d: '1', e: 1.5, f: '#F0a',"
                                    " g: '00B2B2', h: null, i: True}");
    assert_true(node_bool(node_get(root, "a"), false));
    assert_false(node_bool(node_get(root, "b"), true));
    assert_int_equal(node_enum(node_get(root, "c"), NAMES, 0), 1);
    assert_int_equal(node_enum(node_get(root, "d"), NAMES, 0), 1);
    assert_int_equal(node_length(node_get(root, "e"), 0), 5400);
    assert_int_equal(node_speed(node_get(root, "e"), 0), 90);
    assert_string_equal(node_text(node_get(root, "e"), 9, ""), "1.5");
    assert_string_equal(node_color(node_get(root, "f"), ""), "#ff00aa");
    assert_string_equal(node_color(node_get(root, "g"), ""), "#00b2b2");
    assert_int_equal(node_int(node_get(root, "h"), 0, 9, 7), 7);
    assert_int_equal(node_length(node_get(node_get(root, "absent"), "deeper"), 1), 1);
    assert_true(node_bool(node_get(root, "i"), false));
    finish(&reading, NULL);
}

TEST(a_wrong_value_is_reported_and_replaced)
{
    static const char *const NAMES[] = {"a", "b", "c", NULL};
    Reading reading;
    Node root =
        read_text(&reading, "[1.5, 99999999999999999999, 'maybe', 1, 'red', 'a\\u001bb', {}]");
    assert_int_equal(node_int(node_at(root, 0), 0, 9, 7), 7);
    assert_int_equal(node_int(node_at(root, 1), 0, 9, 7), 7);
    assert_true(node_bool(node_at(root, 2), true));
    assert_int_equal(node_choice(node_at(root, 3), NAMES, 2), 2);
    assert_null(node_color(node_at(root, 4), NULL));
    assert_null(node_name(node_at(root, 5), NULL));
    assert_null(node_text(node_at(root, 6), 9, NULL));
    assert_int_equal(node_count(root, 6), 0);
    finish(&reading, "[0]: error: expected a whole number from 0 to 9, but found 1.5",
           "found 1e+20", "expected true or false", "expected a, b or c, but found 1",
           "expected a colour", "but found \"a\\u001bb\"", "but found an object",
           "it has 7 entries, and the limit is 6");
}

TEST(unknown_and_repeated_keys_are_reported)
{
    Reading reading;
    Node root = read_text(&reading, "{in: [{positon: 1, zzz: 2, y_limit: 3, YLimit: 4}]}");
    Node inner = node_at(node_get(root, "in"), 0);
    node_get(inner, "position");
    node_get(inner, "y_limit");
    node_get(inner, "y_limit");
    node_finish(inner);
    finish(&reading, "in[0]: error: \"y_limit\" and \"YLimit\" are the same key",
           "in[0].positon: warning: unknown key; did you mean \"position\"?",
           "in[0].zzz: warning: unknown key");
}

TEST(members_come_in_order_with_their_keys)
{
    Reading reading;
    Node root = read_text(&reading, "{walk: ' a\\n b ', comment: 'x', Idle: []}");
    NodeList members = node_members(root, 9);
    assert_int_equal(members.count, 2);
    assert_string_equal(node_key(members.items[0]), "walk");
    assert_string_equal(node_name(members.items[0], ""), "a b");
    assert_false(node_object(members.items[1]));
    assert_int_equal(node_members(root, 2).count, 0);
    finish(&reading, "Idle: error: expected an object", "the limit is 2");
}

TEST(faults_past_the_limit_are_counted_and_warnings_never_hide_an_error)
{
    Diagnostics diagnostics = {0};
    Origin origin = {&diagnostics, "a.json", ""};
    for (int i = 0; i < MAX_DIAGNOSTICS + 5; i++)
        report_warning(origin, "odd");
    report_error(origin, "wrong");
    assert_int_equal(diagnostics.warnings, MAX_DIAGNOSTICS + 5);
    assert_int_equal(diagnostics.list.count, MAX_DIAGNOSTICS + 1);
    assert_string_equal(diagnostics.list.items[MAX_DIAGNOSTICS].cause, "wrong");
    diagnostics_free(&diagnostics);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_way_of_saving_a_file_reads_alike),
        cmocka_unit_test(quotes_and_slashes_within_a_text_are_kept),
        cmocka_unit_test(utf16_is_read_in_both_byte_orders),
        cmocka_unit_test(a_syntax_error_has_its_line_column_and_cause),
        cmocka_unit_test(too_many_objects_are_refused_before_they_are_built),
        cmocka_unit_test(any_run_of_tokens_is_parsed_or_gets_one_error),
        cmocka_unit_test(vectors_have_three_forms),
        cmocka_unit_test(getters_convert_and_fall_back),
        cmocka_unit_test(a_wrong_value_is_reported_and_replaced),
        cmocka_unit_test(unknown_and_repeated_keys_are_reported),
        cmocka_unit_test(members_come_in_order_with_their_keys),
        cmocka_unit_test(faults_past_the_limit_are_counted_and_warnings_never_hide_an_error),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
