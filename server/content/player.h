/* What world.json says of every player. */
#pragma once

#include "server/content/loader.h"

/* Comes after the items and maps, which its queries can name. */
void player_read(Loader *loader, Node node);
