#include "client-sample/lib/world/quest_log.h"

#include "client-sample/lib/convert.h"

enum { MOST_QUESTS = 4096 }; /* far more than a world may have */

_Static_assert((int)SB_QUEST_DONE == QUEST_DONE, "the public enum has the protocol's numbers");

static void free_texts(const SbQuest *quest)
{
    free((char *)quest->id);
    free((char *)quest->title);
    free((char *)quest->text);
}

static SbQuest copy_of(const QuestInfo *info)
{
    return (SbQuest){memory_copy_text(or_empty(info->id)), memory_copy_text(or_empty(info->title)),
                     memory_copy_text(or_empty(info->text)), (SbQuestState)info->state};
}

static void note(QuestLog *log, const QuestInfo *info)
{
    for (size_t i = 0; i < log->count; i++) {
        if (!text_equal(log->items[i].id, or_empty(info->id)))
            continue;
        free_texts(&log->items[i]);
        if (info->state == QUEST_HIDDEN)
            ARRAY_REMOVE(*log, i);
        else
            log->items[i] = copy_of(info);
        return;
    }
    if (info->state != QUEST_HIDDEN && log->count < MOST_QUESTS)
        ARRAY_PUSH(*log, copy_of(info));
}

void quest_log_apply_event(QuestLog *log, const Event *event)
{
    if (event->type == EVENT_CATALOGUE)
        quest_log_free(log);
    else if (event->type == EVENT_QUEST)
        note(log, &event->quest);
}

void quest_log_free(QuestLog *log)
{
    ARRAY_EACH (const SbQuest, quest, *log)
        free_texts(quest);
    ARRAY_FREE(*log);
}
