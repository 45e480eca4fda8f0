/* The shelf's sounds and music. Without an audio device, every call does nothing. */
#pragma once

#include "client-sample/play/art/shelf.h"

#include <SDL.h>
#include <SDL_mixer.h>

enum { SOUND_VOICES = 12, SOUND_CLIPS = 128, SOUND_HASH_SIZE = 33 };

typedef struct Clip {
    char hash[SOUND_HASH_SIZE];
    Mix_Chunk *chunk; /* NULL if its file is damaged */
    int voice;        /* that it last started on */
    uint64_t started; /* in which frame */
} Clip;

typedef struct Sound {
    const Shelf *shelf;
    bool open, muted;
    Clip clips[SOUND_CLIPS];
    size_t clips_loaded;
    uint64_t frame;
    bool cued; /* a script chose the music, in place of the map's */
    char cued_music[SB_NAME_SIZE];
    char music_hash[SOUND_HASH_SIZE];
    Mix_Music *music;
} Sound;

void sound_open(Sound *sound, const Shelf *shelf);
void sound_close(Sound *sound);

/* Plays the sound of a cue, or one of the interface's: "letter", "move" or "accept". */
void sound_play(Sound *sound, const char *name);

/* Call it every frame. It keeps the right music playing. */
void sound_update(Sound *sound);

/* Music plays from its client's memory, so call this before sb_free. */
void sound_stop_music(Sound *sound);

/* Plays what goes with an event, more quietly the further away it happened. */
void sound_react(Sound *sound, SbClient *client, const SbEvent *event);
