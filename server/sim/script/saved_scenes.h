/* A script that has changed the save has its place saved with the change, at every wait until it
 * ends. The place is the text of the commands that are left, so it outlasts an edit of the world.
 */
#pragma once

#include "server/sim/script/dialogue.h"

typedef struct SavedScene {
    SceneRecord record;
    Pool texts;
} SavedScene;

typedef struct SavedScenes {
    ARRAY(SavedScene) all;
    int32_t last_number;
} SavedScenes;

LayoutOf saved_scenes_layout;

static inline SavedScenes *saved_scenes_of(const Session *session)
{
    return PART(session, OF_SESSION, SCRIPT_FEATURE);
}

/* Tells a script in the background apart from the others. */
int32_t saved_scene_new_number(Session *session);

void saved_scene_update(const Run *run);
void saved_scene_end(const Run *run);

/* Saves the record, or with no parts takes it out of the save. */
void saved_scene_set(Session *session, SceneRecord record);

bool saved_scenes_restore(Session *session, const SaveRecord *record);
void saved_scenes_list(const Session *session, RecordArray *records);

/* Never 0, unless the script is empty. */
int64_t script_fingerprint(Script script);
