/* The client library's sprites against the server's, and TrinketTinker's own companions. */
#include "client-sample/lib/client.h"
#include "client-sample/lib/motion/track.h"
#include "server/sim/features/companions/companion.h"
#include "server/sim/session.h"
#include "tests/rules/pets.h"

/* The library's end of a guest's link, with the real encoding in between. */
typedef struct Viewer {
    Guest *guest;
    SbClient client;
    size_t events_read;
} Viewer;

static void deliver(Viewer *viewer)
{
    SbClient *client = &viewer->client;
    Game *game = viewer->guest->game;
    Bytes bytes = {0};
    Error error;
    for (; viewer->events_read < viewer->guest->events.count; bytes.count = 0) {
        Event event;
        message_encode(&bytes, &EVENT_SHAPE, &viewer->guest->events.items[viewer->events_read++]);
        assert_int_equal(message_decode((Slice){bytes.items, bytes.count}, &EVENT_SHAPE, &event,
                                        &game->arena, &error),
                         DECODED_OK);
        scenery_apply_event(&client->scenery, &event, 0);
        sprites_apply_event(&client->sprites, &event);
    }
    View sent = session_view(game->session, viewer->guest->seat);
    if (sent.frame % FRAMES_PER_SNAPSHOT == 0) {
        const View *view = NULL;
        snapshot_encode(&bytes, &sent, NULL);
        assert_int_equal(
            snapshot_decode((Slice){bytes.items, bytes.count}, &client->history, &view, &error),
            DECODED_OK);
        scenery_apply_view(&client->scenery, view, false);
    }
    client->stats.clock = (double)sent.frame;
    ARRAY_FREE(bytes);
}

static void viewer_free(Viewer *viewer)
{
    scenery_free(&viewer->client.scenery);
    sprites_free(&viewer->client.sprites);
    snapshot_history_free(&viewer->client.history);
}

static void assert_shows(Viewer *viewer, const Guest *owner, Sprite expected)
{
    const SbSprite *sprite = sb_sprite(&viewer->client, seen_pet(viewer->guest, owner)->id);
    assert_non_null(sprite);
    assert_string_equal(sprite->companion, "pet");
    assert_int_equal(sprite->owner, seat_entity(owner->seat));
    assert_string_equal(sprite->clip, expected.clip->key ? expected.clip->key : "");
    assert_int_equal(sprite->frame, expected.frame);
    assert_int_equal(sprite->flip_x, expected.flip & FLIP_X);
    assert_true(sprite->x == expected.x && sprite->y == expected.y);
}

TEST(the_library_shows_the_servers_frame_at_every_tick_even_to_a_late_joiner)
{
    enum { TICKS = 900, LATE = 131 };
    Guest *ana = with_pet(
        "Motion: {MotionClass: 'Static', DirectionMode: 'DRU', AnimClips: {"
        "Idle: {FrameStart: 12, FrameLength: 3, LoopMode: 'PingPong', Interval: 70,"
        "RandomClips: [{FrameStart: 16, FrameLength: 2, FrameOverrides: [{Interval: 300}]}]}}}");
    Viewer viewers[] = {{.guest = ana}, {0}};
    Sprite shown[TICKS];
    for (int tick = 0; tick < TICKS; tick++) {
        int stick = tick % 200 < 100 ? 0 : tick % 400 < 200 ? FULL_STICK : -FULL_STICK;
        hold(ana, stick, 0, 0);
        if (tick == LATE)
            viewers[1].guest = join(ana->game, "Bo");
        else
            run(ana->game, 1);
        shown[tick] = sprite_of(ana);
        for (int i = 0; i <= (tick >= LATE); i++) {
            deliver(&viewers[i]);
            if (tick >= i * LATE + TRACK_DELAY_FRAMES)
                assert_shows(&viewers[i], ana, shown[tick - TRACK_DELAY_FRAMES]);
        }
    }
    assert_null(sb_sprite(&viewers[0].client, seat_entity(ana->seat)));
    viewer_free(&viewers[0]);
    viewer_free(&viewers[1]);
    game_free(ana->game);
}

static Game *game_of_sample(const char *name)
{
    const char *samples = getenv("SPRINGBERRY_SAMPLES");
    if (!samples)
        skip();
    char path[1024];
    char text[1 << 14] = "";
    snprintf(path, sizeof path, "%s/clips/%s", samples, name);
    FILE *file = fopen(path, "r");
    assert_non_null(file);
    assert_in_range(fread(text, 1, sizeof text - 1, file), 1, sizeof text - 2);
    fclose(file);
    return game_of({"companions/sample.json", text}, {"maps/field.json", "{solids: [" FLOOR "]}"});
}

TEST(the_opossum_idles_back_and_forth_on_its_extra_sheet)
{
    Guest *ana = adopt(game_of_sample("opossum.json"), "{{ModId}}_Opossum");
    assert_string_equal(frames_of(ana, 8), "0 1 2 1 0 1 2 1 0");
    assert_true(sprite_of(ana).clip->extra);
    walk_to(ana, -6, 0);
    run_until(ana->game, text_equal(key_of(ana), "Idle.4"));
    assert_string_equal(frames_of(ana, 4), "3 4 5 4 3");
    game_free(ana->game);
}

TEST(the_bat_flaps_and_then_perches)
{
    Guest *ana = adopt(game_of_sample("bat.json"), "{{ModId}}_Bat");
    assert_string_equal(frames_of(ana, 4), "0 1 2 3 0");
    run_until(ana->game, text_equal(key_of(ana), "Perching"));
    assert_int_equal(sprite_of(ana).frame, 4);
    game_free(ana->game);
}

TEST(every_sample_companion_plays)
{
    static const char *const FILES[] = {"bat.json", "clipsonly.json", "opossum.json",
                                        "static_tinker.json"};
    for (size_t i = 0; i < COUNT_OF(FILES); i++) {
        Game *game = game_of_sample(FILES[i]);
        Guest *ana = join(game, "Ana");
        assert_true(game->world->companions.count > 0);
        ARRAY_EACH (const CompanionDef, def, game->world->companions) {
            companion_choose(player_of(ana), def->id);
            for (int tick = 0; tick < 600; tick++) {
                hold(ana, tick < 100 ? FULL_STICK : tick < 200 ? -FULL_STICK : 0, 0, 0);
                run(game, 1);
                sprite_of(ana);
            }
        }
        game_free(game);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_library_shows_the_servers_frame_at_every_tick_even_to_a_late_joiner),
        cmocka_unit_test(the_opossum_idles_back_and_forth_on_its_extra_sheet),
        cmocka_unit_test(the_bat_flaps_and_then_perches),
        cmocka_unit_test(every_sample_companion_plays),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
