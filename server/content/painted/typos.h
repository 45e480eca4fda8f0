/* Warns of near misses of the words that make walls, pits and ledges. Any other class, layer name
 * or property is the author's own business, so a slip would otherwise go unnoticed. */
#pragma once

#include "server/content/painted/roles.h"

/* `warned` lasts from map to map, so that a word is reported once for each file. */
void typos_check(Loader *loader, const PaintSettings *settings, const TiledMap *map,
                 NameTable *warned);
