/* What the monitor knows of a server's fleet. All zeroes is a server without one. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

typedef struct FleetFigures {
    bool lease_held;
    uint64_t heirs;
    uint64_t redirects, losses;
} FleetFigures;
