#include "server/sim/features.h"

#include <pthread.h>

#include "server/sim/script/dialogue.h"

#define FEATURE(folder, symbol) extern Feature symbol;
#include "server/sim/features.def"
#undef FEATURE

static Features all;

static void gather(void)
{
    features_add(&all, "script", &SCRIPT_FEATURE);
#define FEATURE(folder, symbol) features_add(&all, #folder, &(symbol));
#include "server/sim/features.def"
#undef FEATURE
}

const Features *features_all(void)
{
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, gather);
    return &all;
}
