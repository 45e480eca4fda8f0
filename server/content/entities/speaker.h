/* The entities that run scripts: NPCs when spoken to, and triggers when entered. */
#pragma once

#include "server/content/entity_def.h"
#include "server/content/script/trigger.h"

/* One way for a speaker to open. */
typedef struct Greeting {
    Query when;
    int32_t animation;
    Script script;
} Greeting;

typedef LIST(Greeting) Greetings;

typedef struct NpcDef {
    Greetings greetings;
    int32_t radius;
    bool has_save_point;
    Vec3 save_point;
} NpcDef;

ENTITY_TYPE(NPC_READER, NpcDef, as_npc)
ENTITY_TYPE(TRIGGER_READER, Trigger, as_trigger)
extern const struct EntityReader DIALOGUE_TRIGGER_READER;
