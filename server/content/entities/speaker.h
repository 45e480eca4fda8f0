/* The entities that run scripts: NPCs when spoken to, and triggers when entered. */
#pragma once

#include "server/content/entity_def.h"

/* One way for a speaker to open. */
typedef struct Greeting {
    int32_t flag; /* that it needs; negative for none */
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
ENTITY_TYPE(TRIGGER_READER, Script, as_trigger)
extern const struct EntityReader DIALOGUE_TRIGGER_READER;
