/* What the window's built-in sounds put out, recorded by SDL's disk audio driver. */
#include "tests/test.h"

#include "client-sample/play/art/choice.h"
#include "client-sample/play/system/sound.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

/* Shares of full scale: about -30 dB, and where the mixer's limiter starts to be heard. */
static const float AUDIBLE = 0.03f, CLEAN = 0.5f;

static const Shelf BUILT_IN = {0};

/* Returns how many there are. */
static size_t list_sounds(const char *names[SOUND_CLIPS])
{
    size_t count = 0;
    const SbArt *art;
    for (size_t i = 0; count < SOUND_CLIPS && (art = shelf_at(&BUILT_IN, i)); i++)
        if (art->kind == SB_ART_SOUND)
            names[count++] = art->name;
    assert_true(count > 40);
    return count;
}

typedef struct Recording {
    float peak, last;
    size_t samples; /* that are not silent */
} Recording;

static Recording measure(FILE *file)
{
    Recording recording = {0};
    for (float sample; fread(&sample, sizeof sample, 1, file) == 1;) {
        assert_true(isfinite(sample));
        recording.peak = fmaxf(recording.peak, fabsf(sample));
        recording.samples += sample != 0;
        recording.last = sample != 0 ? sample : recording.last;
    }
    return recording;
}

/* Starts the sounds together, and records until they are over. */
static Recording record(const char *const *names, size_t count, bool muted)
{
    char path[] = "/tmp/springberry-sound-XXXXXX";
    FILE *file = fdopen(mkstemp(path), "rb");
    assert_non_null(file);
    setenv("SDL_DISKAUDIOFILE", path, 1);
    Sound sound = {.muted = muted};
    sound_open(&sound, &BUILT_IN);
    unlink(path);
    assert_true(sound.open);

    for (size_t i = 0; i < count; i++)
        sound_play(&sound, names[i]);
    while (Mix_Playing(-1) > 0)
        SDL_Delay(1);
    sound_close(&sound);

    Recording recording = measure(file);
    fclose(file);
    return recording;
}

TEST(every_sound_is_audible_and_clean_and_ends_without_a_click)
{
    const char *names[SOUND_CLIPS];
    size_t count = list_sounds(names);
    for (size_t i = 0; i < count; i++) {
        Recording heard = record(&names[i], 1, false);
        if (heard.peak < AUDIBLE || heard.peak > CLEAN || heard.samples < 1000 ||
            fabsf(heard.last) > 0.001f)
            fail_msg("%s: %zu samples, peak %f, last %f", names[i], heard.samples,
                     (double)heard.peak, (double)heard.last);
    }
}

TEST(a_shower_of_coins_is_no_louder_than_one)
{
    const char *coins[SOUND_VOICES];
    for (size_t i = 0; i < SOUND_VOICES; i++)
        coins[i] = "Money";
    assert_float_equal(record(coins, SOUND_VOICES, false).peak, record(coins, 1, false).peak, 1e-6);
}

TEST(more_sounds_than_voices_stay_below_full_scale)
{
    const char *names[SOUND_CLIPS];
    size_t count = list_sounds(names);
    float peak = record(names, count, false).peak;
    assert_true(peak > AUDIBLE && peak < 0.9f);
}

TEST(muting_and_unknown_cues_are_silent)
{
    const char *names[SOUND_CLIPS];
    size_t count = list_sounds(names);
    assert_int_equal(record(names, count, true).samples, 0);
    assert_int_equal(record((const char *[]){"showmoney"}, 1, false).samples, 0);
}

TEST(a_cue_finds_its_most_exact_sound)
{
    assert_string_equal(choose_sound(&BUILT_IN, "lights", "off")->name, "lights.off");
    assert_string_equal(choose_sound(&BUILT_IN, "ItemGet3", "")->name, "ItemGet3");
    assert_string_equal(choose_sound(&BUILT_IN, "ItemGet2", "")->name, "ItemGet");
    assert_string_equal(choose_sound(&BUILT_IN, "sound", "Money")->name, "Money");
    assert_string_equal(choose_sound(&BUILT_IN, "sound", "Unheard")->name, "sound");
}

int main(void)
{
    setenv("SDL_AUDIODRIVER", "disk", 1);
    setenv("SDL_DISKAUDIODELAY", "1", 1);
    SDL_LogSetOutputFunction(NULL, NULL); /* the driver warns of itself at every start */
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_sound_is_audible_and_clean_and_ends_without_a_click),
        cmocka_unit_test(a_shower_of_coins_is_no_louder_than_one),
        cmocka_unit_test(more_sounds_than_voices_stay_below_full_scale),
        cmocka_unit_test(muting_and_unknown_cues_are_silent),
        cmocka_unit_test(a_cue_finds_its_most_exact_sound),
    };
    int failed = cmocka_run_group_tests(tests, NULL, NULL);
    SDL_Quit();
    return failed;
}
