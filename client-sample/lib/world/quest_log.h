/* The player's quest log. All zeroes is an empty one. */
#pragma once

#include "protocol/model/event.h"
#include "springberry.h"

typedef ARRAY(SbQuest) QuestLog; /* which owns their texts */

/* Takes in a `quest` or `catalogue` event, and ignores any other. */
void quest_log_apply_event(QuestLog *log, const Event *event);

void quest_log_free(QuestLog *log);
