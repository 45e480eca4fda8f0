/* The chest, bag or desk that is open. All zeroes is nothing open. */
#pragma once

#include "protocol/model/event.h"
#include "springberry.h"

typedef struct Opening {
    bool open;
    SbOpened shown;
    const SbRecipe *recipes;
    double fire_ends_at; /* a frame of the session */
    double craft_began, craft_frames;
    Arena arena;
} Opening;

/* Takes in the events about what is open, and ignores any other. */
void opening_apply_event(Opening *opening, const Event *event);

/* Brings the fuel and the progress up to the session's `frame`. */
void opening_advance(Opening *opening, double frame);

void opening_free(Opening *opening);
