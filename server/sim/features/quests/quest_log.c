/* Each player's quest log. It follows from the save, so nothing of it is saved. */
#include "server/sim/core/player.h"
#include "server/sim/core/query.h"

/* Where a quest stands: one of these, or FIRST_STEP plus the index of its step. */
enum { HIDDEN, DONE, BEGUN, FIRST_STEP };

typedef struct QuestLog {
    ARRAY(int32_t) told; /* where each quest stands, as their client has it; empty at first */
    int32_t visit;       /* at the last look, since a query may ask about the map */
} QuestLog;

extern Feature QUESTS_FEATURE;

static int32_t standing(const QuestDef *quest, const Map *map)
{
    if (query_holds(&quest->done, map, NULL))
        return DONE;
    if (!query_holds(&quest->when, map, NULL))
        return HIDDEN;
    for (size_t i = quest->steps.count; i-- > 0;)
        if (query_holds(&quest->steps.items[i].when, map, NULL))
            return FIRST_STEP + (int32_t)i;
    return BEGUN;
}

static QuestInfo entry_of(const QuestDef *quest, int32_t stands)
{
    if (stands == HIDDEN)
        return (QuestInfo){.id = quest->id, .state = QUEST_HIDDEN};
    const char *text = stands == DONE    ? quest->done_text
                       : stands == BEGUN ? quest->text
                                         : quest->steps.items[stands - FIRST_STEP].text;
    return (QuestInfo){quest->id, quest->title, text,
                       .state = stands == DONE ? QUEST_DONE : QUEST_OPEN};
}

static void update_log(const Player *player, QuestLog *log)
{
    const Quests *quests = &player->session->world->quests;
    bool first = log->told.count == 0;
    for (size_t i = 0; i < quests->count; i++) {
        if (first)
            ARRAY_PUSH(log->told, HIDDEN);
        int32_t stands = standing(&quests->items[i], player->map);
        if (stands == log->told.items[i])
            continue;
        log->told.items[i] = stands;
        Event event = {EVENT_QUEST, .quest = entry_of(&quests->items[i], stands)};
        event.quest.recap = first;
        player_tell(player, &event);
    }
    log->visit = player->visit;
}

static void update_logs(Session *session)
{
    if (!session->world->quests.count)
        return;
    bool changed = session->progress.conditions_changed || session->inventory.changed;
    for (SeatSet left = session->seated; left;) {
        const Player *player = take_player(session, &left);
        QuestLog *log = PART(player, OF_PLAYER, QUESTS_FEATURE);
        if (changed || log->visit != player->visit)
            update_log(player, log);
    }
}

static LAYOUT(quest_log_layout, QuestLog, ARRAY_MEMBER(told), MEMBER(visit));

Feature QUESTS_FEATURE = {.parts[OF_PLAYER] = quest_log_layout, .on.step_ending = update_logs};
