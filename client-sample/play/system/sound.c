#include "client-sample/play/system/sound.h"

#include "client-sample/play/art/choice.h"

#include <math.h>

#define EARSHOT 24.0f

enum { SAMPLE_RATE = 44100, BUFFER_SAMPLES = 1024, MUSIC_FADE_MS = 600 };

/* Many sounds at once are squeezed rather than clipped. */
static void limit(void *context, Uint8 *stream, int bytes)
{
    (void)context;
    for (size_t at = 0; at < (size_t)bytes; at += sizeof(float)) {
        float sample;
        SDL_memcpy(&sample, stream + at, sizeof sample);
        sample = tanhf(sample);
        SDL_memcpy(stream + at, &sample, sizeof sample);
    }
}

void sound_open(Sound *sound, const Shelf *shelf)
{
    sound->shelf = shelf;
    sound->open = Mix_OpenAudioDevice(SAMPLE_RATE, AUDIO_F32SYS, 2, BUFFER_SAMPLES, NULL, 0) == 0;
    if (!sound->open)
        return;
    Mix_AllocateChannels(SOUND_VOICES);
    Mix_SetPostMix(limit, NULL);
}

void sound_stop_music(Sound *sound)
{
    if (sound->music) {
        Mix_HaltMusic();
        Mix_FreeMusic(sound->music);
    }
    sound->music = NULL;
    sound->music_hash[0] = '\0';
}

void sound_close(Sound *sound)
{
    if (!sound->open)
        return;
    sound_stop_music(sound);
    for (size_t i = 0; i < SOUND_CLIPS; i++)
        Mix_FreeChunk(sound->clips[i].chunk);
    Mix_CloseAudio();
    Mix_Quit();
    sound->open = false;
}

/* NULL while its file is on its way. */
static Clip *find_clip(Sound *sound, const SbArt *art)
{
    for (size_t i = 0; i < SOUND_CLIPS; i++)
        if (strcmp(sound->clips[i].hash, art->hash) == 0)
            return &sound->clips[i];
    const void *file = shelf_file(sound->shelf, art);
    if (!file)
        return NULL;
    Clip *clip = &sound->clips[sound->clips_loaded++ % SOUND_CLIPS];
    Mix_FreeChunk(clip->chunk);
    *clip =
        (Clip){.chunk = Mix_LoadWAV_RW(SDL_RWFromConstMem(file, (int)art->bytes), 1), .voice = -1};
    SDL_strlcpy(clip->hash, art->hash, sizeof clip->hash);
    return clip;
}

/* Copies of a sound that start together are in phase, and their sum would distort: they share one
 * voice. */
static void play_at(Sound *sound, const char *code, const char *text, float loudness)
{
    if (!sound->open || sound->muted || loudness <= 0)
        return;
    const SbArt *art = choose_sound(sound->shelf, code, text);
    Clip *clip = art ? find_clip(sound, art) : NULL;
    if (!clip || !clip->chunk)
        return;
    int volume = (int)(loudness * MIX_MAX_VOLUME);
    if (clip->voice >= 0 && clip->started == sound->frame) {
        Mix_Volume(clip->voice, SDL_max(volume, Mix_Volume(clip->voice, -1)));
        return;
    }
    clip->voice = Mix_GroupAvailable(-1);
    if (clip->voice < 0)
        return;
    Mix_Volume(clip->voice, volume);
    Mix_PlayChannel(clip->voice, clip->chunk, 0);
    clip->started = sound->frame;
}

void sound_play(Sound *sound, const char *name)
{
    play_at(sound, name, "", 1);
}

void sound_update(Sound *sound)
{
    sound->frame++;
    if (!sound->open)
        return;
    const SbClient *client = sound->shelf->client;
    const char *name = sound->cued ? sound->cued_music : sb_music(client);
    bool wanted = !sound->muted && sb_state(client) != SB_STATE_CLOSED;
    const SbArt *art = wanted ? shelf_find(sound->shelf, SB_ART_MUSIC, name) : NULL;
    if (strcmp(sound->music_hash, art ? art->hash : "") == 0)
        return;
    sound_stop_music(sound);
    const void *file = shelf_file(sound->shelf, art);
    if (!art || !file)
        return;
    SDL_strlcpy(sound->music_hash, art->hash, sizeof sound->music_hash);
    sound->music = Mix_LoadMUSType_RW(SDL_RWFromConstMem(file, (int)art->bytes),
                                      strcmp(art->type, "wav") == 0 ? MUS_WAV : MUS_OGG, 1);
    if (sound->music)
        Mix_FadeInMusic(sound->music, -1, MUSIC_FADE_MS);
}

/* A sound cannot wait for its file, so they are all asked for at the start. */
static void fetch_sounds(const Sound *sound)
{
    const SbArt *art;
    for (size_t i = 0; sound->open && (art = shelf_at(sound->shelf, i)); i++)
        if (art->kind == SB_ART_SOUND)
            shelf_file(sound->shelf, art);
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
    if (strcmp(cue->code, "music") == 0) {
        sound->cued = true;
        SDL_strlcpy(sound->cued_music, cue->text, sizeof sound->cued_music);
    } else {
        bool everywhere = strcmp(cue->code, "sound") == 0;
        play_at(sound, cue->code, cue->text, everywhere ? 1 : nearness(client, cue->entity));
    }
}

void sound_react(Sound *sound, SbClient *client, const SbEvent *event)
{
    switch (event->type) {
    case SB_EVENT_CUE:
        play_cue(sound, client, event);
        break;
    case SB_EVENT_MAP:
        sound->cued = false;
        break;
    case SB_EVENT_ART:
        fetch_sounds(sound);
        break;
    case SB_EVENT_QUEST:
        if (event->count && event->value != SB_QUEST_HIDDEN)
            sound_play(sound, "quest");
        break;
    case SB_EVENT_SPRING:
        if (!event->own)
            play_at(sound, "spring", "", nearness(client, event->entity));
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
            play_at(sound, "fuel", strcmp(event->code, "added") == 0 ? "added" : "depleted",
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
