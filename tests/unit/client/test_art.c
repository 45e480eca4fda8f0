/* The list of art, and fetching its files from a server that may lie. */
#include "tests/test.h"

#include <stdio.h>
#include <string.h>
#include <unistd.h>

#include "tests/unit/client/mock_server.h"

#define HASH "2465e7ee63a17b4b307c7792c432aef6" /* of "abcdef" */

static const ArtInfo DING = {ART_SOUND, "Ding", HASH, "wav", .bytes = 6};

static const SbArt *list_ding(Mock *mock)
{
    mock_event(mock, (Event){EVENT_ART, .art.files = {&DING, 1}});
    return sb_find_art(mock->client, SB_ART_SOUND, "ding");
}

static const SbArt *ask_for_ding(Mock *mock)
{
    const SbArt *art = list_ding(mock);
    mock->request = (Request){0};
    assert_null(sb_art_file(mock->client, art));
    mock_frames(mock, 2);
    assert_int_equal(mock->request.type, REQUEST_FETCH);
    assert_string_equal(mock->request.fetch, HASH);
    return art;
}

static void send_piece(Mock *mock, int32_t offset, const char *data)
{
    mock_event(mock, (Event){EVENT_FILE, .file = {HASH, offset, .data = data}});
}

TEST(the_list_is_in_units_and_leaves_out_what_is_unsafe)
{
    Mock mock;
    mock_start(&mock);
    const ArtPose poses[] = {{"walk", {(int32_t[]){1, 0}, 2}, 250},
                             {"idle", {(int32_t[]){2}, 1}, 250},
                             {"fall", {(int32_t[]){0}, 1}, 0}};
    const ArtInfo files[] = {
        {ART_SOUND, "escape", "../../../../../../../../tmp/abcd", "wav", .bytes = 6},
        {ART_SOUND, "huge", HASH, "wav", .bytes = MAX_ART_FILE_BYTES + 1},
        {ART_LOOK, "frameless", HASH, "png", 6, .width = 8, .height = 8},
        {ART_LOOK, "keeper", HASH, "png", 6, 64, 48, 32, 48, UNIT / 2, 2 * UNIT, 250, 1000,
         .poses = {poses, 3}},
    };
    const MapArt maps[] = {{"cave", "night", "drip"}, {"yard", .music = "reel"}};
    mock_event(&mock, (Event){EVENT_ART, .art = {{files, COUNT_OF(files)}, {maps, 2}}});
    assert_int_equal(sb_next_event(mock.client)->type, SB_EVENT_ART);
    mock_frames(&mock, 1);

    const SbArt *keeper = sb_art_at(mock.client, 0);
    assert_null(sb_art_at(mock.client, 1));
    assert_ptr_equal(keeper, sb_find_art(mock.client, SB_ART_LOOK, "KEEPER"));
    assert_null(sb_find_art(mock.client, SB_ART_ICON, "keeper"));
    assert_true(keeper->size_x == 0.5F && keeper->size_y == 2 && keeper->anchor_x == 0.25F);
    assert_int_equal(keeper->pose_count, 1);
    assert_int_equal(keeper->poses[0].frames[0], 1);
    assert_string_equal(sb_sky(mock.client), "");
    assert_string_equal(sb_music(mock.client), "reel");
    mock_stop(&mock);
}

TEST(a_file_is_given_only_once_it_is_whole)
{
    Mock mock;
    mock_start(&mock);
    const SbArt *art = ask_for_ding(&mock);
    send_piece(&mock, 0, "YWJj");
    assert_null(sb_next_event(mock.client));
    assert_null(sb_art_file(mock.client, art));
    assert_int_equal(sb_art_pending(mock.client), 1);
    send_piece(&mock, 3, "ZGVm");
    assert_string_equal(sb_art_file(mock.client, art), "abcdef");
    assert_int_equal(sb_art_pending(mock.client), 0);
    mock_stop(&mock);
}

TEST(other_bytes_than_were_listed_end_the_connection)
{
    const FilePiece lies[] = {{HASH, .data = "YWJjZGVn"},
                              {HASH, .data = "YWJjZGVmZ2hp"},
                              {HASH, .data = "not base64"},
                              {HASH, -3, .data = "YWJj"}};
    for (size_t i = 0; i < COUNT_OF(lies); i++) {
        Mock mock;
        mock_start(&mock);
        const SbArt *art = ask_for_ding(&mock);
        mock_event(&mock, (Event){EVENT_FILE, .file = lies[i]});
        assert_string_equal(sb_next_event(mock.client)->code, "malformed");
        assert_null(sb_art_file(mock.client, art));
        mock_stop(&mock);
    }
}

TEST(a_missing_file_is_asked_for_again_only_after_a_new_list)
{
    Mock mock;
    mock_start(&mock);
    const SbArt *art = ask_for_ding(&mock);
    mock_event(&mock, (Event){EVENT_FILE, .file = {HASH, .missing = true}});
    assert_null(sb_art_file(mock.client, art));
    assert_int_equal(sb_art_pending(mock.client), 0);
    ask_for_ding(&mock);
    mock_stop(&mock);
}

static void fetch_into(const char *folder)
{
    Mock mock;
    mock_start(&mock);
    sb_use_art_cache(mock.client, folder);
    ask_for_ding(&mock);
    send_piece(&mock, 0, "YWJjZGVm");
    mock_stop(&mock);
}

TEST(the_cache_serves_the_next_run_unless_it_is_damaged)
{
    char top[] = "/tmp/springberry-art-XXXXXX";
    assert_non_null(mkdtemp(top));
    Arena arena = {0};
    const char *folder = arena_format(&arena, "%s/art", top);
    const char *path = arena_format(&arena, "%s/" HASH, folder);
    fetch_into(folder);
    assert_int_equal(truncate(path, 5), 0);
    assert_int_equal(truncate(path, 6), 0);
    fetch_into(folder);

    Mock mock;
    mock_start(&mock);
    sb_use_art_cache(mock.client, folder);
    assert_string_equal(sb_art_file(mock.client, list_ding(&mock)), "abcdef");
    mock_stop(&mock);
    assert_int_equal(remove(path), 0);
    assert_int_equal(remove(folder), 0);
    assert_int_equal(remove(top), 0);
    arena_free(&arena);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_list_is_in_units_and_leaves_out_what_is_unsafe),
        cmocka_unit_test(a_file_is_given_only_once_it_is_whole),
        cmocka_unit_test(other_bytes_than_were_listed_end_the_connection),
        cmocka_unit_test(a_missing_file_is_asked_for_again_only_after_a_new_list),
        cmocka_unit_test(the_cache_serves_the_next_run_unless_it_is_damaged),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
