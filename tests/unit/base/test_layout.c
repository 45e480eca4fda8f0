#include "base/layout.h"

#include "tests/test.h"

typedef struct Node {
    int32_t number;
    bool forgotten;
    char *label;
    ARRAY(struct Node) children;
    struct Node *favourite;
    Pool texts;
    const char *text;
} Node;

static LAYOUT(node_name, Node, MEMBER(number));
static LAYOUT(node_layout, Node, MEMBER(number), MEMBER(label),
              ARRAY_MEMBER(children, STRUCT(node_layout)), MEMBER(favourite, LINK(node_name)),
              MEMBER(texts), MEMBER(text));

TEST(a_copy_outlives_its_original_and_links_within_itself)
{
    Node *root = NEW(Node);
    root->label = memory_copy_text("root");
    root->text = arena_text(pool_arena(&root->texts), "kept");
    ARRAY_FILL(root->children, 3);
    root->children.items[2].number = 7;
    root->favourite = &root->children.items[2];

    Node *copy = layout_copy(node_layout(NULL), root);
    layout_free(node_layout(NULL), root);
    assert_ptr_equal(copy->favourite, &copy->children.items[2]);
    TextBuffer json = {0};
    layout_append_json(&json, node_layout(NULL), copy);
    assert_string_equal(text_of(&json),
                        "{\"label\": \"root\", \"children\": {\"2\": {\"number\": 7}}, "
                        "\"favourite\": {\"number\": 7}, \"text\": \"kept\"}");
    ARRAY_FREE(json);
    layout_free(node_layout(NULL), copy);
}

TEST(a_member_that_is_left_out_is_found_even_within_padding)
{
    if (!node_layout(NULL)->clear_padding)
        skip();
    assert_string_equal(layout_find_omission(node_layout(NULL), &(Node){0}), "number");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_copy_outlives_its_original_and_links_within_itself),
        cmocka_unit_test(a_member_that_is_left_out_is_found_even_within_padding),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
