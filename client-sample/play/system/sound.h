/* Short synthesised tunes. Without an audio device, every call does nothing. */
#pragma once

#include <SDL.h>
#include <springberry.h>

enum { SOUND_VOICES = 12 };

typedef struct Tune Tune;

typedef struct Voice {
    const Tune *tune; /* NULL if it is silent */
    int sample;
    float phase, volume;
} Voice;

typedef struct Sound {
    SDL_AudioDeviceID device;
    bool muted;
    Voice voices[SOUND_VOICES];
    uint32_t music; /* a hash of its name, which is its melody; 0 for silence */
    int64_t beat;   /* the last one played */
} Sound;

/* `sound` must stay where it is until sound_close. */
void sound_open(Sound *sound);
void sound_close(Sound *sound);

/* Plays the tune of a cue, or one of the interface's: "letter", "move" or "accept". */
void sound_play(Sound *sound, const char *name);

/* Call it every frame, with the time in seconds. */
void sound_keep_music(Sound *sound, double now);

/* Plays what goes with an event, more quietly the further away it happened. */
void sound_react(Sound *sound, SbClient *client, const SbEvent *event);
