#include "client-sample/play/system/sound.h"

#include <math.h>

#define TURN 6.2831853f
#define EARSHOT 24.0f

enum { SAMPLE_RATE = 44100, MAX_NOTES = 6 };

struct Tune {
    const char *name; /* the start of a cue's "NAME TEXT"; the first tune that matches plays */
    float note_seconds, volume;
    float slide;            /* semitones that each note bends by */
    float notes[MAX_NOTES]; /* in hertz, up to the first 0 */
};

static const Tune TUNES[] = {
    {"letter", 0.025f, 0.2f, 0, {620}},
    {"move", 0.05f, 0.4f, 0, {740}},
    {"accept", 0.05f, 0.5f, 0, {660, 880}},
    {"chat", 0.07f, 0.5f, 0, {880, 1175}},
    {"jump", 0.14f, 0.5f, 9, {300}},
    {"landing", 0.06f, 0.5f, -7, {140}},
    {"spring", 0.35f, 0.8f, 22, {150}},
    {"player_joined", 0.1f, 0.5f, 0, {523, 659, 784}},
    {"player_left", 0.1f, 0.5f, 0, {659, 523}},
    {"Money", 0.08f, 0.6f, 0, {1175, 1760}},
    {"ItemGet3", 0.1f, 0.7f, 0, {784, 988, 1175, 1568, 1319, 1976}},
    {"ItemGet1", 0.12f, 0.7f, 0, {440, 587, 740, 880, 1175}},
    {"ItemGet", 0.1f, 0.7f, 0, {587, 740, 880, 1175}},
    {"ItemBounce", 0.05f, 0.4f, -3, {520}},
    {"DeathSmoke", 0.3f, 0.6f, -18, {330}},
    {"detector", 0.09f, 0.5f, 0, {1480, 1480, 1480}},
    {"strike", 0.1f, 0.8f, -14, {260}},
    {"hurt", 0.09f, 0.8f, -9, {480, 360}},
    {"defeated", 0.11f, 0.7f, -3, {784, 622, 494, 392, 262}},
    {"lights on", 0.07f, 0.6f, 0, {392, 523, 784, 1047}},
    {"lights off", 0.26f, 0.7f, -2, {311, 294, 208, 147}},
    {"doors_locked on", 0.11f, 1, -6, {165, 98}},
    {"doors_locked off", 0.07f, 0.7f, 2, {196, 294, 587}},
    {"swing", 0.12f, 0.5f, -16, {700}},
    {"shoot", 0.1f, 0.6f, 14, {330}},
    {"arrow_hit", 0.05f, 0.7f, -8, {240}},
    {"hit_sound", 0.07f, 0.9f, -10, {190}},
    {"destroyed_sound", 0.12f, 0.8f, -8, {220, 147, 98}},
    {"lock_sound", 0.05f, 0.7f, 0, {880, 440}},
    {"unlock_sound", 0.05f, 0.7f, 0, {440, 880}},
    {"consumed", 0.07f, 0.6f, 5, {260, 300, 390}},
    {"broke", 0.06f, 0.8f, -6, {1245, 830, 415, 208}},
    {"opened", 0.09f, 0.6f, 4, {220, 330}},
    {"closed", 0.07f, 0.6f, -4, {294, 165}},
    {"declined", 0.09f, 0.5f, 0, {196, 165}},
    {"craft_interrupted", 0.09f, 0.5f, 0, {330, 247, 165}},
    {"crafting", 0.12f, 0.5f, 0, {1319, 1319, 1319}},
    {"crafted", 0.08f, 0.7f, 0, {659, 831, 988, 1319}},
    {"fuel added", 0.25f, 0.6f, 10, {110}},
    {"fuel depleted", 0.35f, 0.5f, -12, {220}},
    {"wobble", 0.07f, 0.5f, 4, {200, 190, 180}},
    {"ping", 0.09f, 0.6f, 0, {1568, 1568, 2093}},
    {"quest", 0.12f, 0.6f, 0, {523, 784, 1047}},
    {"shake", 0.16f, 0.9f, -4, {82, 73, 65}},
    {"sound", 0.16f, 0.6f, 0, {988, 740}},
    {"note 0", 0.5f, 0.3f, 0, {262}},
    {"note 1", 0.5f, 0.3f, 0, {330}},
    {"note 2", 0.5f, 0.3f, 0, {392}},
    {"note 3", 0.5f, 0.3f, 0, {440}},
};

static float next_sample(Voice *voice)
{
    const Tune *tune = voice->tune;
    float notes_played = (float)voice->sample++ / SAMPLE_RATE / tune->note_seconds;
    int note = (int)notes_played;
    if (note >= MAX_NOTES || tune->notes[note] == 0) {
        voice->tune = NULL;
        return 0;
    }
    float through = notes_played - (float)note;
    float pitch = tune->notes[note] * exp2f(tune->slide * through / 12);
    voice->phase = fmodf(voice->phase + TURN * pitch / SAMPLE_RATE, TURN);
    float envelope = fminf(through * 20, 1) * (1 - through);
    return (sinf(voice->phase) + 0.2f * sinf(3 * voice->phase)) * envelope * voice->volume;
}

static void mix(void *context, Uint8 *stream, int bytes)
{
    Sound *sound = context;
    for (size_t at = 0; at < (size_t)bytes; at += sizeof(float)) {
        float sum = 0;
        for (size_t i = 0; i < SOUND_VOICES; i++)
            if (sound->voices[i].tune)
                sum += next_sample(&sound->voices[i]);
        sum = tanhf(sum * 0.3f);
        SDL_memcpy(stream + at, &sum, sizeof sum);
    }
}

void sound_open(Sound *sound)
{
    SDL_AudioSpec wanted = {.freq = SAMPLE_RATE,
                            .format = AUDIO_F32SYS,
                            .channels = 1,
                            .samples = 512,
                            .callback = mix,
                            .userdata = sound};
    if (SDL_InitSubSystem(SDL_INIT_AUDIO) == 0)
        sound->device = SDL_OpenAudioDevice(NULL, 0, &wanted, NULL, 0);
    if (sound->device)
        SDL_PauseAudioDevice(sound->device, 0);
}

void sound_close(Sound *sound)
{
    if (sound->device)
        SDL_CloseAudioDevice(sound->device);
    sound->device = 0;
}

static const Tune *find_tune(const char *name)
{
    for (size_t i = 0; i < SDL_arraysize(TUNES); i++)
        if (SDL_strncmp(name, TUNES[i].name, SDL_strlen(TUNES[i].name)) == 0)
            return &TUNES[i];
    return NULL;
}

/* Copies of a tune that start together are in phase, and their sum would distort: they share one
 * voice. Returns NULL if all are busy. */
static Voice *voice_for(Sound *sound, const Tune *tune)
{
    Voice *idle = NULL;
    for (size_t i = 0; i < SOUND_VOICES; i++) {
        Voice *voice = &sound->voices[i];
        if (voice->tune == tune && voice->sample == 0)
            return voice;
        if (!voice->tune)
            idle = voice;
    }
    if (idle)
        *idle = (Voice){.tune = tune};
    return idle;
}

static void play_at(Sound *sound, const char *name, float volume)
{
    const Tune *tune = find_tune(name);
    if (!tune || !sound->device || sound->muted || volume <= 0)
        return;
    SDL_LockAudioDevice(sound->device);
    Voice *voice = voice_for(sound, tune);
    if (voice)
        voice->volume = fmaxf(voice->volume, volume * tune->volume);
    SDL_UnlockAudioDevice(sound->device);
}

void sound_play(Sound *sound, const char *name)
{
    play_at(sound, name, 1);
}

/* There are no music files, so each name gets a round of 16 notes of its own. */
static void start_music(Sound *sound, const char *name)
{
    sound->music = *name ? SDL_crc32(0, name, SDL_strlen(name)) | 1 : 0;
}

void sound_keep_music(Sound *sound, double now)
{
    enum { BEATS_PER_SECOND = 3, BEATS_PER_ROUND = 16 };
    int64_t beat = (int64_t)(now * BEATS_PER_SECOND);
    if (!sound->music || beat == sound->beat)
        return;
    sound->beat = beat;
    char name[] = "note 0";
    name[sizeof name - 2] = "0123"[sound->music >> (beat % BEATS_PER_ROUND * 2) & 3];
    sound_play(sound, name);
}

static float nearness(SbClient *client, int32_t entity)
{
    const SbSelf *self = sb_self(client);
    const SbEntity *source = sb_find_entity(client, entity);
    if (!self || !source)
        return 1;
    return 1 -
           hypotf(source->position.x - self->position.x, source->position.z - self->position.z) /
               EARSHOT;
}

static void play_cue(Sound *sound, SbClient *client, const SbEvent *cue)
{
    char name[32];
    SDL_snprintf(name, sizeof name, "%s %s", cue->code, cue->text);
    if (strcmp(cue->code, "music") == 0)
        start_music(sound, cue->text);
    else if (strcmp(cue->code, "sound") == 0 && find_tune(cue->text))
        sound_play(sound, cue->text);
    else
        play_at(sound, name, nearness(client, cue->entity));
}

void sound_react(Sound *sound, SbClient *client, const SbEvent *event)
{
    switch (event->type) {
    case SB_EVENT_CUE:
        play_cue(sound, client, event);
        break;
    case SB_EVENT_MAP:
        sound->music = 0;
        break;
    case SB_EVENT_QUEST:
        if (event->count && event->value != SB_QUEST_HIDDEN)
            sound_play(sound, "quest");
        break;
    case SB_EVENT_SPRING:
        if (!event->own)
            play_at(sound, "spring", nearness(client, event->entity));
        break;
    case SB_EVENT_OWN_SPRING:
        sound_play(sound, "spring");
        break;
    case SB_EVENT_OWN_JUMP:
        sound_play(sound, "jump");
        break;
    case SB_EVENT_OWN_LANDING:
        sound_play(sound, "landing");
        break;
    case SB_EVENT_FUEL:
        if (strcmp(event->code, "consumed") != 0)
            play_at(sound, strcmp(event->code, "added") == 0 ? "fuel added" : "fuel depleted",
                    nearness(client, event->entity));
        break;
    case SB_EVENT_PING:
    case SB_EVENT_OPENED:
    case SB_EVENT_CLOSED:
    case SB_EVENT_DECLINED:
    case SB_EVENT_CRAFTING:
    case SB_EVENT_CRAFTED:
    case SB_EVENT_CRAFT_INTERRUPTED:
        sound_play(sound, event->name);
        break;
    case SB_EVENT_CHAT:
    case SB_EVENT_PLAYER_JOINED:
    case SB_EVENT_PLAYER_LEFT:
        if (!event->own)
            sound_play(sound, event->name);
        break;
    default:
        break;
    }
}
