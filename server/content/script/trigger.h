/* The one way to set something off. Trigger entities, eventinfo, observers, waiting actors and
 * rules are all lowered to it. */
#pragma once

#include "server/content/script/language.h"

typedef enum Firing {
    FIRE_FOR_MAP,  /* once, with no player; the others are for each player, once they are free */
    FIRE_ON_ENTRY, /* once each time that `when` comes to hold, as soon as it is enabled */
    FIRE_ON_ENTRY_ONLY, /* the same, but not if it was disabled at that moment */
    FIRE_REPEATEDLY,    /* while `when` holds, with a rest in between */
    FIRE_ON_INTERACT,
    FIRE_ON_ARRIVAL, /* when `area` comes to hold while `when` does */

    /* Rules, which hold no player */
    FIRE_EACH_TIME_TRUE, /* that `when` becomes */
    FIRE_AS_THEY_ENTER,  /* for each player who comes into `area`, if `when` holds */
    FIRE_AS_THEY_LEAVE,
} Firing;

typedef struct Trigger {
    Firing firing;
    Query enabled, when;
    Script effects; /* run at once, with no text box */

    /* For a map */
    Query keeps;   /* unless it is empty, a trigger that was enabled stays so while this holds */
    int32_t delay; /* frames to wait once `when` has held */
    Query until;   /* waited for after that */

    /* For a player */
    Query area;
    Script scene;      /* their dialogue, after the effects */
    int32_t max_times; /* 0 is unlimited */
} Trigger;
