#include "server/sim/recap.h"

#include "server/sim/core/player.h"
#include "server/sim/core/view.h"

const char *session_seat_holder(const Session *session, int seat)
{
    return session->seats[seat] ? session->seats[seat]->name : NULL;
}

Outcome session_recap(Session *session, int seat)
{
    const Player *player = session->seats[seat];
    outbox_begin(&session->outbox);
    session->outbox.frame--; /* no time passes */
    view_send_catalogue(player);
    CALL_FEATURES(session, greet, player);
    view_send_save(player);
    for (SeatSet left = session->seated; left;) {
        const Player *member = take_player(session, &left);
        player_tell(player, &(Event){EVENT_PLAYER_JOINED,
                                     .member = {member->name, seat_entity(member->seat)}});
    }
    view_introduce(player);
    CALL_FEATURES(session, entered, player);
    return outbox_deliver(&session->outbox);
}
