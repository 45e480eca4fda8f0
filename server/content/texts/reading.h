/* Gathering a world's texts and reading its translations. Private to content/. */
#pragma once

#include "server/content/loader.h"

/* Lists all that the world can say, once the rest of it has been read. */
void texts_gather(Loader *loader);

/* Reads translations/. `own` is the language that world.json says the world is written in. */
void translations_read(Loader *loader, Node own);
