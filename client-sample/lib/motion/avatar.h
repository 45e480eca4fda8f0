/* The player as the application sees them: the predicted body, smoothed between its steps and
 * across corrections. All zeroes is nobody yet. */
#pragma once

#include "springberry.h"

typedef struct Avatar {
    SbSelf self;
    SbPose pose;
    SbVec easing;      /* what is left to show of past corrections */
    double stepped_at; /* when the last command was due */

    /* Predicting every command is work that only an application which looks should pay for. */
    bool asked;
    double watched_until;
} Avatar;

/* Lets `elapsed` seconds pass. Call it once an update, after receiving. */
void avatar_advance(SbClient *client, double elapsed);

/* The time at which the player is shown, for platforms to be shown at too. */
double avatar_time(SbClient *client);

/* Predicts the command that was just made, and raises the events of its move. */
void avatar_step(SbClient *client, double due);
