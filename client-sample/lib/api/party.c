/* The party: who is in it and where, what they point at, and what they have yet to do. */
#include <string.h>

#include "client-sample/lib/client.h"
#include "client-sample/lib/convert.h"

void sb_ask_for(SbClient *client, const char *feature)
{
    if (feature && *feature)
        ARRAY_PUSH(client->features, arena_text(&client->arena, feature));
}

void sb_set_language(SbClient *client, const char *languages)
{
    client->language = *or_empty(languages) ? arena_text(&client->arena, languages) : NULL;
}

const SbMember *sb_member_at(const SbClient *client, size_t index)
{
    for (int seat = 0; seat < MAX_SEATS; seat++) {
        const SbMember *member = &client->party.seats[seat].member;
        if (member->entity != 0 && index-- == 0)
            return member;
    }
    return NULL;
}

static bool to_length(float units, int32_t *length)
{
    double subunits = (double)units * UNIT;
    if (!(fabs(subunits) <= MAX_COORDINATE))
        return false;
    *length = round_to_int(subunits);
    return true;
}

bool sb_ping(SbClient *client, SbVec spot)
{
    Request request = {.type = REQUEST_PING};
    if (client->state != SB_STATE_PLAYING || !to_length(spot.x, &request.ping.x) ||
        !to_length(spot.y, &request.ping.y) || !to_length(spot.z, &request.ping.z))
        return false;
    client_request(client, &request);
    return true;
}

static bool ask(SbClient *client, Request request)
{
    if (client->state == SB_STATE_PLAYING)
        client_request(client, &request);
    return client->state == SB_STATE_PLAYING;
}

bool sb_kick(SbClient *client, const char *player)
{
    return player && name_is_valid(player) && ask(client, (Request){REQUEST_KICK, .kick = player});
}

bool sb_lock_session(SbClient *client, bool on)
{
    return ask(client, (Request){REQUEST_LOCK_SESSION, .lock_session = on});
}

bool sb_change_session_password(SbClient *client, const char *password)
{
    size_t length = strlen(or_empty(password));
    if (length > SB_MAX_PASSWORD_BYTES || !text_is_utf8(or_empty(password), length) ||
        !ask(client, (Request){REQUEST_SET_PASSWORD, .password = password}))
        return false;
    client->asked_password = arena_text(&client->arena, or_empty(password));
    return true;
}

const SbQuest *sb_quest_at(const SbClient *client, size_t index)
{
    return index < client->quests.count ? &client->quests.items[index] : NULL;
}
