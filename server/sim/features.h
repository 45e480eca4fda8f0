/* The features of features.def, gathered into the table that the core reads. */
#pragma once

#include "server/sim/core/feature.h"

const Features *features_all(void);
