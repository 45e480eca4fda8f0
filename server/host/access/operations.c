#include "server/host/access/operations.h"

#include <time.h>

#include "server/host/access/enforcement.h"
#include "server/host/access/pending.h"
#include "server/host/member.h"
#include "server/host/state.h"

static void fail(AccessDone done, const char *problem)
{
    done.call(done.context, &(AccessResult){.problem = problem});
}

static bool check_name(const char *whose, const char *name, Error *error)
{
    return (name && name_is_valid(name)) ||
           error_set(error,
                     "a %s name is 1 to %d bytes of printable text, with no space at either end",
                     whose, MAX_NAME_BYTES);
}

static bool check_subject(const Ban *subject, Error *error)
{
    if (!ban_reason_is_valid(subject->reason))
        return error_set(error, "a reason is at most %d bytes of printable text",
                         MAX_BAN_REASON_BYTES);
    if (!subject->address)
        return check_name("session", subject->session, error) &&
               check_name("player", subject->player, error);
    if (subject->session || subject->player)
        return error_set(error, "give a session and a player, or an address, but not both");
    return true;
}

/* Also respells its address, into `spelling`, the one way that it is saved. */
static bool check_ban(Ban *ban, AddressText *spelling, Error *error)
{
    /* Anything wider is more than a provider has, and so a slip that would shut out the world. */
    enum { WIDEST_IPV4 = 96 + 8, WIDEST_IPV6 = 16 };
    if (!check_subject(ban, error))
        return false;
    if (!ban->address)
        return true;
    Network network;
    if (!network_parse_households(ban->address, &network))
        return error_set(error, "give an address without a port, such as 203.0.113.7 or "
                                "2001:db8::7, or a range, such as 203.0.113.0/24");
    if (network.bits < (network_is_ipv4(&network) ? WIDEST_IPV4 : WIDEST_IPV6))
        return error_set(error, "the widest range is a /8 of IPv4, or a /16 of IPv6");
    *spelling = network_text(&network);
    ban->address = spelling->text;
    return true;
}

static int expel(Host *host, const Ban *subject, Reason reason)
{
    Farewell farewell = member_farewell(reason, subject->reason);
    int count = 0;
    for (size_t i = 0; i < host->instances.count; i++)
        count += members_expel(host->instances.items[i], subject, reason, farewell.text);
    return count;
}

void access_kick(Host *host, const char *session, const char *player, const char *reason,
                 AccessDone done)
{
    Ban subject = {.session = session, .player = player, .reason = reason};
    Error error;
    if (!check_subject(&subject, &error)) {
        fail(done, error.message);
        return;
    }
    AccessResult result = {.dismissed = expel(host, &subject, REASON_KICKED)};
    if (result.dismissed == 0) {
        error_set(&error, "%s is not playing", text_quote(player).text);
        result.problem = error.message;
    }
    done.call(done.context, &result);
}

void access_ban(Host *host, const Ban *given, AccessDone done)
{
    Bans *bans = &host->services.access->bans;
    Ban ban = *given;
    AddressText spelling;
    Error error;
    bans_remove_expired(bans, time(NULL));
    if (!check_ban(&ban, &spelling, &error)) {
        fail(done, error.message);
    } else if (bans->count >= MAX_BANS && !bans_hold(bans, &ban)) {
        error_set(&error, "there are %d bans and mutes already; lift one first", MAX_BANS);
        fail(done, error.message);
    } else {
        AccessChange change = {ACCESS_BAN, .subject = ban};
        change.subject.time = time(NULL);
        bans_add(bans, &change.subject);
        ban_log(host->services.log, &ban, false);
        int dismissed = enforce_ban(host->instances.items, host->instances.count, &ban);
        pending_add(host, &change, NULL, dismissed, done);
    }
}

void access_unban(Host *host, const Ban *given, AccessDone done)
{
    Ban ban = *given;
    AddressText spelling;
    Error error;
    if (!check_ban(&ban, &spelling, &error)) {
        fail(done, error.message);
        return;
    }
    /* Only the store can say whether there was one: an import may have brought it. */
    pending_add(host, &(AccessChange){ACCESS_UNBAN, .subject = ban}, NULL, 0, done);
    bans_remove(&host->services.access->bans, &ban);
}

void access_reset_login(Host *host, const char *session, const char *player, AccessDone done)
{
    AccessChange change = {ACCESS_RESET_LOGIN, .subject = {.session = session, .player = player}};
    Error error;
    if (check_subject(&change.subject, &error))
        pending_add(host, &change, NULL, 0, done);
    else
        fail(done, error.message);
}

static void change_session(Host *host, AccessChangeType type, const char *session,
                           const char *password, AccessDone done)
{
    Error error;
    if (check_name("session", session, &error) && (!password || password_check(password, &error)))
        pending_add(host, &(AccessChange){type, .subject.session = session}, password, 0, done);
    else
        fail(done, error.message);
}

void access_set_session_password(Host *host, const char *session, const char *password,
                                 AccessDone done)
{
    change_session(host, ACCESS_SET_PASSWORD, session, password, done);
}

void access_create_session(Host *host, const char *session, const char *password, AccessDone done)
{
    Error error;
    if (name_check_new(session, "session", &error))
        change_session(host, ACCESS_CREATE_SESSION, session, password, done);
    else
        fail(done, error.message);
}
