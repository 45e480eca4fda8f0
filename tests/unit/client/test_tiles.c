/* A map's tiles, from a server that may lie. */
#include "tests/test.h"

#include "tests/unit/client/mock_server.h"

/* The cells 8 and 260, compressed. */
#define GRID "eJzjYGBgYGFkYAAAAFsADg=="
#define GRID_HASH "561e4bd001acc4cc66d9d5fc084aaf14"

typedef struct Sample {
    TileImage image;
    TileFrame frames[2];
    Tile tiles[2];
    TileLayer layer;
    Event event;
} Sample;

static void fill(Sample *sample)
{
    *sample =
        (Sample){.image.file = {ART_OTHER, "sheet.png", GRID_HASH, "png", 16, 32, .height = 16},
                 .frames = {{1, 200}, {2, 100}},
                 .tiles = {{.width = 16, .height = 16, .frames = {sample->frames, 2}},
                           {.x = 16, .width = 16, .height = 16}},
                 .layer = {"Ground", .opacity = 500, .columns = 2, .rows = 1,
                           .cells = {.hash = GRID_HASH, .bytes = 16}},
                 .event = {EVENT_TILES,
                           .tiles = {"yard", 2 * UNIT, 16, 16, .images = {&sample->image, 1},
                                     .tiles = {sample->tiles, 2}, .layers = {&sample->layer, 1}}}};
}

static const uint32_t *fetch_cells(Mock *mock)
{
    assert_null(sb_tile_cells(mock->client, 0));
    mock_frames(mock, 2);
    assert_string_equal(mock->request.fetch, GRID_HASH);
    mock_event(mock, (Event){EVENT_FILE, .file = {GRID_HASH, .data = GRID}});
    return sb_tile_cells(mock->client, 0);
}

TEST(tiles_are_fetched_and_animated_and_go_with_their_map)
{
    Mock mock;
    Sample sample;
    mock_start(&mock);
    fill(&sample);
    assert_null(sb_tiles(mock.client));
    mock_event(&mock, sample.event);
    assert_int_equal(sb_next_event(mock.client)->type, SB_EVENT_TILES);
    const SbTiles *tiles = sb_tiles(mock.client);
    assert_true(tiles->tile_size == 2 && tiles->layers[0].opacity == 0.5F);

    const uint32_t *cells = fetch_cells(&mock);
    assert_memory_equal(cells, ((uint32_t[]){8, 260}), 2 * sizeof *cells);
    assert_null(sb_tile_cells(mock.client, 1));
    assert_int_equal(sb_tile(mock.client, 8, 0.15)->x, 0);
    assert_int_equal(sb_tile(mock.client, 8 + SB_CELL_FLIP_X, 0.25)->x, 16);
    assert_int_equal(sb_tile(mock.client, 8, 0.35)->x, 0);
    assert_null(sb_tile(mock.client, 0, 0));
    assert_null(sb_tile(mock.client, 24, 0));

    mock_event(&mock, (Event){EVENT_MAP, .map = {"cave", .visit = 2}});
    assert_null(sb_tiles(mock.client));
    assert_null(sb_tile(mock.client, 8, 0));
    mock_stop(&mock);
}

TEST(a_grid_of_another_size_than_was_said_is_not_given)
{
    for (int32_t columns = 1; columns <= 3; columns += 2) {
        Mock mock;
        Sample sample;
        mock_start(&mock);
        fill(&sample);
        sample.layer.columns = columns;
        mock_event(&mock, sample.event);
        assert_null(fetch_cells(&mock));
        mock_stop(&mock);
    }
}

TEST(tiles_that_are_out_of_range_end_the_connection)
{
    Sample sample;
    const struct {
        int32_t *field, value;
    } lies[] = {{&sample.tiles[1].image, 1},      {&sample.tiles[1].x, 17},
                {&sample.tiles[1].height, 0},     {&sample.frames[1].tile, 3},
                {&sample.frames[0].ms, 0},        {&sample.layer.rows, MAX_LAYER_CELLS},
                {&sample.layer.columns, -1},      {&sample.layer.cells.bytes, -1},
                {&sample.image.file.width, 5000}, {&sample.event.tiles.tile_width, 0}};
    for (size_t i = 0; i < COUNT_OF(lies); i++) {
        Mock mock;
        mock_start(&mock);
        fill(&sample);
        *lies[i].field = lies[i].value;
        mock_event(&mock, sample.event);
        assert_string_equal(sb_next_event(mock.client)->code, "malformed");
        assert_null(sb_tiles(mock.client));
        mock_stop(&mock);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(tiles_are_fetched_and_animated_and_go_with_their_map),
        cmocka_unit_test(a_grid_of_another_size_than_was_said_is_not_given),
        cmocka_unit_test(tiles_that_are_out_of_range_end_the_connection),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
