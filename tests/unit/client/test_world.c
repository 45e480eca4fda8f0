#include "tests/test.h"
#include "tests/unit/client/mock_server.h"

static void show_entity_at(Mock *mock, int32_t id, int32_t x)
{
    EntityRow row = {id, .x = x * UNIT / ROW_GRAIN};
    mock->view.rows = &row;
    mock->view.row_count = 1;
    mock_snapshot(mock);
    mock->view.rows = NULL;
    mock->view.row_count = 0;
    mock_frames(mock, 10); /* others are shown a little late */
}

TEST(rows_move_only_known_entities_of_this_visit_and_never_back_in_time)
{
    Mock mock;
    mock_start(&mock);
    show_entity_at(&mock, 20, 1);
    assert_null(sb_find_entity(mock.client, 20));

    EntityInfo things[] = {{21, .name = "leaf"}, {20, .position = {2 * UNIT, 0, 0}}};
    mock_event(&mock, (Event){EVENT_ENTITIES, 100, .entities = {things, 2}});
    assert_string_equal(sb_entity_at(mock.client, 1)->name, "leaf");
    show_entity_at(&mock, 20, 3);
    assert_float_equal(sb_find_entity(mock.client, 20)->position.x, 2, 0);

    mock.view.frame = 102;
    show_entity_at(&mock, 20, 4);
    assert_float_equal(sb_find_entity(mock.client, 20)->position.x, 4, 0);

    mock.view.self.visit = 2;
    show_entity_at(&mock, 20, 5);
    assert_float_equal(sb_find_entity(mock.client, 20)->position.x, 4, 0);
    assert_null(sb_self(mock.client));

    mock_event(&mock, (Event){EVENT_VANISHED, .vanished = 20});
    assert_null(sb_find_entity(mock.client, 20));
    mock_event(&mock, (Event){EVENT_MAP, .map = {"cave", .visit = 2}});
    assert_null(sb_entity_at(mock.client, 0));
    assert_non_null(sb_self(mock.client));
    mock_stop(&mock);
}

/* Programs built against the release hold these numbers. */
TEST(every_kind_of_entity_keeps_its_name_and_number)
{
    static const struct {
        const char *name;
        SbEntityKind kind;
    } KINDS[] = {
        {"other", SB_ENTITY_OTHER},
        {"player", SB_ENTITY_PLAYER},
        {"item", SB_ENTITY_ITEM},
        {"spring", SB_ENTITY_SPRING},
        {"npc", SB_ENTITY_NPC},
        {"door", SB_ENTITY_DOOR},
        {"exit", SB_ENTITY_EXIT},
        {"hazard", SB_ENTITY_HAZARD},
        {"gate", SB_ENTITY_GATE},
        {"coil", SB_ENTITY_COIL},
        {"beemerang", SB_ENTITY_BEEMERANG},
        {"zone", SB_ENTITY_ZONE},
        {"actor", SB_ENTITY_ACTOR},
        {"companion", SB_ENTITY_COMPANION},
        {"water", SB_ENTITY_WATER},
        {"object", SB_ENTITY_OBJECT},
        {"arrow", SB_ENTITY_ARROW},
        {"plate", SB_ENTITY_PLATE},
        {"switch", SB_ENTITY_SWITCH},
        {"crate", SB_ENTITY_CRATE},
    };
    Mock mock;
    mock_start(&mock);
    for (size_t number = 0; number < COUNT_OF(KINDS); number++) {
        assert_int_equal(KINDS[number].kind, number);
        assert_string_equal(ENTITY_KIND_NAMES[number], KINDS[number].name);
        EntityInfo entity = {20, .kind = (EntityKind)number};
        mock_event(&mock, (Event){EVENT_ENTITIES, .entities = {&entity, 1}});
        assert_int_equal(sb_find_entity(mock.client, 20)->kind, KINDS[number].kind);
    }
    assert_null(ENTITY_KIND_NAMES[COUNT_OF(KINDS)]);
    mock_stop(&mock);
}

TEST(an_entity_has_its_offset_in_units)
{
    Mock mock;
    mock_start(&mock);
    EntityInfo spring = {20, ENTITY_SPRING, .offset = {5 * UNIT, -UNIT / 2, 0}};
    mock_event(&mock, (Event){EVENT_ENTITIES, .entities = {&spring, 1}});
    assert_float_equal(sb_find_entity(mock.client, 20)->offset.x, 5, 0);
    assert_float_equal(sb_find_entity(mock.client, 20)->offset.y, -0.5, 0);
    mock_stop(&mock);
}

TEST(the_mirror_follows_changes_and_is_replaced_by_a_whole_save)
{
    Mock mock;
    mock_start(&mock);
    SaveRecord records[] = {
        {RECORD_FLAG, .flag = {.slot = 12, .on = true}},
        {RECORD_REGIONAL_FLAG, .flag = {2, 3, true}},
        {RECORD_MONEY, .money = 5},
        {RECORD_MONEY, .money = 6},
        {RECORD_CONTAINER, .container = {"Ada", "bag", {&(ItemStack){"leaf", .count = 2}, 1}}},
        {RECORD_CONTAINER, .container = {"Bo", "bag", {&(ItemStack){"nut", .count = 1}, 1}}},
    };
    mock_event(&mock, (Event){EVENT_SAVE, .save = {false, {records, COUNT_OF(records)}}});
    assert_int_equal(sb_money(mock.client), 6);
    assert_true(sb_flag(mock.client, 12) && sb_regional_flag(mock.client, 2, 3));
    assert_false(sb_berry_flag(mock.client, 12) || sb_regional_flag(mock.client, 0, 3));
    assert_string_equal(sb_stack_at(mock.client, "bag", 0)->item, "leaf");

    mock_event(&mock, (Event){EVENT_SAVE, .save = {true, {records, 1}}});
    assert_true(sb_flag(mock.client, 12));
    assert_int_equal(sb_money(mock.client), 0);
    assert_null(sb_stack_at(mock.client, "bag", 0));
    mock_stop(&mock);
}

TEST(flagvars_and_flagstrings_are_kept_apart_and_are_blank_until_set)
{
    Mock mock;
    mock_start(&mock);
    SaveRecord first[] = {
        {RECORD_FLAGVAR, .flagvar = {3, -7}},
        {RECORD_FLAGVAR, .flagvar = {4, INT32_MAX}},
        {RECORD_FLAGSTRING, .flagstring = {3, "Café"}},
        {RECORD_FLAGSTRING, .flagstring = {5, "moss"}},
    };
    mock_event(&mock, (Event){EVENT_SAVE, .save = {false, {first, COUNT_OF(first)}}});
    assert_int_equal(sb_flagvar(mock.client, 3), -7);
    assert_int_equal(sb_flagvar(mock.client, 4), INT32_MAX);
    assert_int_equal(sb_flagvar(mock.client, 5), 0);
    assert_string_equal(sb_flagstring(mock.client, 3), "Café");
    assert_string_equal(sb_flagstring(mock.client, 4), "");

    SaveRecord later[] = {
        {RECORD_FLAGVAR, .flagvar = {3, 0}},
        {RECORD_FLAGSTRING, .flagstring = {3, ""}},
        {RECORD_FLAGSTRING, .flagstring = {5, "fern"}},
    };
    mock_event(&mock, (Event){EVENT_SAVE, .save = {false, {later, COUNT_OF(later)}}});
    assert_int_equal(sb_flagvar(mock.client, 3), 0);
    assert_string_equal(sb_flagstring(mock.client, 3), "");
    assert_string_equal(sb_flagstring(mock.client, 5), "fern");

    mock_event(&mock, (Event){EVENT_SAVE, .save = {true, {first, 1}}});
    assert_int_equal(sb_flagvar(mock.client, 4), 0);
    assert_string_equal(sb_flagstring(mock.client, 5), "");
    mock_stop(&mock);
}

TEST(stamina_comes_back_between_saves)
{
    Mock mock;
    mock_start(&mock);
    int64_t frame = mock.view.frame + 10;
    SaveRecord tired = {RECORD_PLAYER,
                        .player = {"Ada", .max_stamina = 100, .rested_at = frame + 60}};
    mock_event(&mock, (Event){EVENT_SAVE, frame, .save = {false, {&tired, 1}}});
    assert_int_equal(sb_stamina(mock.client), 98);
    mock.view.frame = frame + 600;
    mock_snapshot(&mock);
    mock_frames(&mock, 1);
    assert_int_equal(sb_stamina(mock.client), 100);
    assert_int_equal(sb_max_stamina(mock.client), 100);
    mock_stop(&mock);
}

TEST(what_is_worn_follows_the_latest_description)
{
    Mock mock;
    mock_start(&mock);
    WornItem worn[] = {{WORN_WEAPON, "sword", "#8899aa"}, {WORN_SHOES, .item = "boots"}};
    EntityInfo partner = {2, ENTITY_PLAYER, .worn = {worn, 2}};
    mock_event(&mock, (Event){EVENT_ENTITIES, 100, .entities = {&partner, 1}});
    assert_string_equal(sb_worn(mock.client, 2, "weapon")->color, "#8899aa");
    assert_string_equal(sb_worn(mock.client, 2, "shoes")->item, "boots");
    assert_null(sb_worn(mock.client, 2, "torso"));
    assert_null(sb_worn(mock.client, 9, "weapon"));

    partner.worn.count = 1;
    mock_event(&mock, (Event){EVENT_ENTITIES, 101, .entities = {&partner, 1}});
    assert_null(sb_worn(mock.client, 2, "shoes"));
    mock_stop(&mock);
}

TEST(a_prompt_takes_one_fitting_answer)
{
    Mock mock;
    mock_start(&mock);
    const char *choices[] = {"Yes", "No"};
    mock_event(&mock, (Event){EVENT_DIALOGUE,
                              .dialogue = {7, .wait = WAIT_CHOICE, .choices = {choices, 2}}});
    assert_false(sb_confirm(mock.client) || sb_cancel(mock.client) || sb_choose(mock.client, 2));
    assert_true(sb_choose(mock.client, 1));
    assert_false(sb_choose(mock.client, 0));
    mock_frames(&mock, 1);
    assert_int_equal(mock.request.type, REQUEST_CHOOSE);
    assert_int_equal(mock.request.answer.box, 7);
    assert_int_equal(mock.request.answer.choice, 1);
    mock_stop(&mock);
}

static void expect_malformed(Mock *mock)
{
    const SbEvent *event = sb_next_event(mock->client);
    assert_non_null(event);
    assert_int_equal(event->type, SB_EVENT_ERROR);
    assert_string_equal(event->code, "malformed");
    assert_int_equal(sb_state(mock->client), SB_STATE_CLOSED);
    mock_stop(mock);
}

TEST(a_malformed_message_is_an_error_event)
{
    Mock mock;
    for (int channel = 0; channel < CHANNEL_COUNT; channel++) {
        mock_start(&mock);
        mock_send(&mock, channel, "\xdd\xff\xff\xff\xff", 5);
        expect_malformed(&mock);
    }
    mock_start(&mock);
    mock_event(&mock, (Event){EVENT_MAP, .map.colliders = {&(Collider){.entity = -1}, 1}});
    expect_malformed(&mock);

    mock_start(&mock);
    mock.view.self.command = 1000;
    mock_snapshot(&mock);
    expect_malformed(&mock);

    mock_start(&mock);
    mock.view.self.body.position.x = INT32_MAX;
    mock_snapshot(&mock);
    expect_malformed(&mock);
}

TEST(an_unknown_event_is_skipped)
{
    Mock mock;
    mock_start(&mock);
    mock_send(&mock, CHANNEL_ORDERED, "\x81\xa4type\xa3zip", 10);
    assert_null(sb_next_event(mock.client));
    assert_int_equal(sb_state(mock.client), SB_STATE_PLAYING);
    mock_stop(&mock);
}

static void expect_disconnect_as(uint32_t reason, SbEventType type, const char *code)
{
    Mock mock;
    mock_start(&mock);
    mock_disconnect(&mock, reason);
    const SbEvent *event = sb_next_event(mock.client);
    assert_int_equal(event->type, type);
    assert_string_equal(event->code, code);
    mock_stop(&mock);
}

TEST(a_disconnect_gives_its_reason_when_the_goodbye_was_missed)
{
    expect_disconnect_as(REASON_REPLACED, SB_EVENT_GOODBYE, "replaced");
    expect_disconnect_as(REASON_SHUTDOWN, SB_EVENT_GOODBYE, "shutdown");
    expect_disconnect_as(REASON_UNKNOWN, SB_EVENT_ERROR, "lost");
    expect_disconnect_as(UINT32_MAX, SB_EVENT_ERROR, "lost");
}

TEST(only_a_passing_reason_starts_a_reconnection)
{
    static const Reason FINAL[] = {REASON_REPLACED, REASON_NAME_TAKEN, REASON_VERSION};
    for (size_t i = 0; i <= COUNT_OF(FINAL); i++) {
        bool final = i < COUNT_OF(FINAL);
        Mock mock;
        mock_start(&mock);
        sb_set_reconnect(mock.client, true);
        mock_event(&mock, (Event){EVENT_REFUSED,
                                  .parting = {.reason = final ? FINAL[i] : REASON_SERVER_FULL}});
        assert_int_equal(sb_state(mock.client), final ? SB_STATE_CLOSED : SB_STATE_RECONNECTING);
        mock_stop(&mock);
    }
}

TEST(setting_the_wall_clock_does_not_reach_enet)
{
    enum { HOUR_MS = 3600 * 1000 };
    Mock mock;
    mock_start(&mock);
    for (int step = -HOUR_MS; step <= HOUR_MS; step += 2 * HOUR_MS) {
        sb_sync(mock.client, 1);
        sb_update(mock.client, mock.now); /* which leaves a request unacknowledged */
        uint32_t before = enet_time_get();
        enet_time_set(before + (uint32_t)step);
        sb_update(mock.client, mock.now);
        assert_true(abs((int32_t)(enet_time_get() - before)) < HOUR_MS / 2);
        mock_frames(&mock, 2);
        assert_int_equal(sb_state(mock.client), SB_STATE_PLAYING);
    }
    mock_stop(&mock);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(rows_move_only_known_entities_of_this_visit_and_never_back_in_time),
        cmocka_unit_test(every_kind_of_entity_keeps_its_name_and_number),
        cmocka_unit_test(an_entity_has_its_offset_in_units),
        cmocka_unit_test(the_mirror_follows_changes_and_is_replaced_by_a_whole_save),
        cmocka_unit_test(flagvars_and_flagstrings_are_kept_apart_and_are_blank_until_set),
        cmocka_unit_test(stamina_comes_back_between_saves),
        cmocka_unit_test(what_is_worn_follows_the_latest_description),
        cmocka_unit_test(a_prompt_takes_one_fitting_answer),
        cmocka_unit_test(a_malformed_message_is_an_error_event),
        cmocka_unit_test(an_unknown_event_is_skipped),
        cmocka_unit_test(a_disconnect_gives_its_reason_when_the_goodbye_was_missed),
        cmocka_unit_test(only_a_passing_reason_starts_a_reconnection),
        cmocka_unit_test(setting_the_wall_clock_does_not_reach_enet),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
