/* What the window's tunes put out, recorded by SDL's disk audio driver. */
#include "tests/test.h"

#include "client-sample/play/system/sound.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

/* Shares of full scale: about -30 dB, and where the mixer's limiter starts to be heard. */
static const float AUDIBLE = 0.03f, CLEAN = 0.5f;

static const char *const NAMES[] = {
    "letter",
    "move",
    "accept",
    "chat",
    "jump",
    "landing",
    "spring",
    "player_joined",
    "player_left",
    "Money",
    "ItemGet0",
    "ItemGet1",
    "ItemGet2",
    "ItemGet3",
    "ItemBounce0",
    "ItemBounce1",
    "DeathSmoke",
    "detector",
    "strike",
    "hurt",
    "defeated",
    "lights on",
    "lights off",
    "doors_locked on",
    "doors_locked off",
    "swing",
    "shoot",
    "arrow_hit",
    "hit_sound",
    "destroyed_sound",
    "lock_sound",
    "unlock_sound",
    "consumed",
    "broke",
    "opened",
    "closed",
    "declined",
    "craft_interrupted",
    "crafting",
    "crafted",
    "fuel added",
    "fuel depleted",
    "wobble",
};

typedef struct Recording {
    float peak, last;
    size_t samples; /* that are not silent */
} Recording;

static bool is_playing(const Sound *sound)
{
    bool playing = false;
    SDL_LockAudioDevice(sound->device);
    for (size_t i = 0; i < SOUND_VOICES; i++)
        playing |= sound->voices[i].tune != NULL;
    SDL_UnlockAudioDevice(sound->device);
    return playing;
}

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

/* Starts the tunes at the same instant, and records until they are over. */
static Recording record(const char *const *names, size_t count, bool muted)
{
    char path[] = "/tmp/springberry-sound-XXXXXX";
    FILE *file = fdopen(mkstemp(path), "rb");
    assert_non_null(file);
    setenv("SDL_DISKAUDIOFILE", path, 1);
    Sound sound = {.muted = muted};
    sound_open(&sound);
    unlink(path);
    assert_int_not_equal(sound.device, 0);

    SDL_LockAudioDevice(sound.device);
    for (size_t i = 0; i < count; i++)
        sound_play(&sound, names[i]);
    SDL_UnlockAudioDevice(sound.device);
    while (is_playing(&sound))
        SDL_Delay(1);
    sound_close(&sound);

    Recording recording = measure(file);
    fclose(file);
    return recording;
}

TEST(every_tune_is_audible_and_clean_and_ends_without_a_click)
{
    for (size_t i = 0; i < SDL_arraysize(NAMES); i++) {
        Recording heard = record(&NAMES[i], 1, false);
        if (heard.peak < AUDIBLE || heard.peak > CLEAN || heard.samples < 1000 ||
            fabsf(heard.last) > 0.001f)
            fail_msg("%s: %zu samples, peak %f, last %f", NAMES[i], heard.samples,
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

TEST(more_tunes_than_voices_stay_below_full_scale)
{
    float peak = record(NAMES, SDL_arraysize(NAMES), false).peak;
    assert_true(peak > AUDIBLE && peak < 0.9f);
}

TEST(muting_and_unknown_cues_are_silent)
{
    assert_int_equal(record(NAMES, SDL_arraysize(NAMES), true).samples, 0);
    assert_int_equal(record((const char *[]){"showmoney"}, 1, false).samples, 0);
}

int main(void)
{
    setenv("SDL_AUDIODRIVER", "disk", 1);
    setenv("SDL_DISKAUDIODELAY", "1", 1);
    SDL_LogSetOutputFunction(NULL, NULL); /* the driver warns of itself at every start */
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_tune_is_audible_and_clean_and_ends_without_a_click),
        cmocka_unit_test(a_shower_of_coins_is_no_louder_than_one),
        cmocka_unit_test(more_tunes_than_voices_stay_below_full_scale),
        cmocka_unit_test(muting_and_unknown_cues_are_silent),
    };
    int failed = cmocka_run_group_tests(tests, NULL, NULL);
    SDL_Quit();
    return failed;
}
