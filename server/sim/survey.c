#include "server/sim/survey.h"

#include "server/sim/core/player.h"
#include "server/sim/script/dialogue.h"

static bool holds_for_anyone(const Session *session, const Query *query)
{
    for (SeatSet left = session->seated; left;) {
        const Player *player = take_player(session, &left);
        if (query_holds(query, player->map, player))
            return true;
    }
    return false;
}

bool survey_holds(const Session *session, const Query *query)
{
    unsigned reads = 0;
    ARRAY_EACH (const Term, term, *query)
        reads |= term->reads;
    if (!(reads & FACT_CHANCE))
        return holds_for_anyone(session, query);
    /* Testing it draws from the generator. */
    Session *copy = session_copy(session);
    bool holds = holds_for_anyone(copy, query);
    session_free(copy);
    return holds;
}

Whereabouts survey_player(const Session *session, int seat)
{
    const Player *player = session->seats[seat];
    if (!player)
        return (Whereabouts){0};
    const Dialogue *dialogue = dialogue_of(player);
    return (Whereabouts){player->map->def, player_body(player), dialogue->wait,
                         dialogue->wait == WAIT_CHOICE ? (int32_t)dialogue->prompt.count : 0};
}
