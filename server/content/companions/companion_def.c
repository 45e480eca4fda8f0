#include "server/content/companions/companion_def.h"

const char *const ANCHOR_MODE_NAMES[] = {
    "Owner", "Monster",   "Forage",         "Stone",      "Twig", "Weed", "DigSpot", "Object",
    "Crop",  "Shakeable", "TerrainFeature", "FarmAnimal", "Pet",  "NPC",  NULL,
};

const KeyedClip *companion_clip_keyed(const CompanionDef *companion, const char *key)
{
    ARRAY_EACH (const KeyedClip, entry, companion->clips)
        if (text_equal(entry->key, key))
            return entry;
    return NULL;
}
