#include "server/host/access/door.h"

#include "server/host/member.h"
#include "server/host/telling.h"

/* A change of password on its way, which may outlast the login and the instance. */
typedef struct Errand {
    const NameTable *instances;
    char *session;
    int seat;
} Errand;

/* Twins are told apart by their exact spelling. */
static Member *find_seated(const Instance *instance, const char *typed)
{
    const char *name = typed && name_is_valid(typed)
                           ? name_choose(roster_players(&instance->roster), typed).name
                           : NULL;
    for (int seat = 0; name && seat < MAX_SEATS; seat++)
        if (instance->seats[seat] && text_equal(instance->seats[seat]->name, name))
            return instance->seats[seat];
    return NULL;
}

static void kick(Member *creator, const char *player)
{
    Instance *instance = creator->instance;
    Member *guest = find_seated(instance, player);
    if (!guest || guest == creator) {
        member_decline(creator, REQUEST_KICK, "no_target", "Nobody else here has that name.");
        return;
    }
    Login *login = roster_edit(&instance->roster, guest->name);
    if (login) {
        login->kicked = true;
        member_save_login(instance, login);
    }
    member_dismiss(guest, REASON_KICKED, "kicked by the session's creator");
    instance_tell_access(instance, 1U << creator->seat);
}

static void lock(Member *creator, Login *login, bool on)
{
    Instance *instance = creator->instance;
    bool changes = login->locked != on;
    if (changes) {
        login->locked = on;
        member_save_login(instance, login);
        log_about(instance->services->log, LOG_INFO,
                  (LogSubject){instance->name, creator->name, creator->address}, "%s the session",
                  on ? "locked" : "unlocked");
    }
    instance_tell_access(instance, changes ? ALL_SEATS : 1U << creator->seat);
}

/* A success is announced like the operator's. */
static void on_password_set(void *context, const AccessResult *result)
{
    Errand *errand = context;
    Instance *instance =
        result->problem ? name_table_get(errand->instances, errand->session) : NULL;
    Member *member = instance ? instance_player(instance, errand->seat) : NULL;
    if (member)
        member_decline(member, REQUEST_SET_PASSWORD, "refused", result->problem);
    free(errand->session);
    free(errand);
}

/* Hashing is dear, so each new password costs the address one of its guesses. */
static bool pay_for_hashing(Access *access, const Member *member)
{
    static const Pace PACE = {GUESS_BURST, GUESS_INTERVAL_MS};
    Tally *tally =
        tallies_find(&access->guessers, connection_host(member->connection), access->now_ms);
    if (!tally_allows(tally, PACE, access->now_ms))
        return false;
    tally_charge(tally, PACE, access->now_ms);
    return true;
}

static void set_password(const NameTable *instances, Member *creator, const char *password)
{
    Access *access = creator->instance->services->access;
    const char *session = creator->instance->name;
    Error error;
    if (password && !password_check(password, &error)) {
        member_decline(creator, REQUEST_SET_PASSWORD, "refused", error.message);
        return;
    }
    if (access_is_changing(access, session) ||
        (password && *password && !pay_for_hashing(access, creator))) {
        member_decline(creator, REQUEST_SET_PASSWORD, "too_fast", "Wait a moment, and try again.");
        return;
    }
    Errand *errand = NEW(Errand);
    *errand = (Errand){instances, memory_copy_text(session), creator->seat};
    Operation *operation = access_enqueue(access, (AccessDone){on_password_set, errand});
    operation->change = (AccessChange){ACCESS_SET_PASSWORD,
                                       .subject.session = arena_text(&operation->arena, session)};
    snprintf(operation->password.text, sizeof(Password), "%s", password ? password : "");
}

bool door_take_request(const NameTable *instances, Member *member, const Request *request)
{
    Instance *instance = member->instance;
    RequestType type = request->type;
    if (!instance->session || member->state != MEMBER_PLAYING ||
        (type != REQUEST_KICK && type != REQUEST_LOCK_SESSION && type != REQUEST_SET_PASSWORD))
        return false;
    member->features |= JOIN_ACCESS; /* since that event is the answer */
    Login *login = roster_edit(&instance->roster, member->name);
    if (!login || !login->creator)
        member_decline(member, type, "not_creator", "Only the party's creator can do that.");
    else if (instance->stopping || instance->paused || gate_is_full(&instance->gate) ||
             instance->services->storage_failing)
        member_decline(member, type, "busy", "Wait a moment, and try again.");
    else if (type == REQUEST_KICK)
        kick(member, request->kick);
    else if (type == REQUEST_LOCK_SESSION)
        lock(member, login, request->lock_session);
    else
        set_password(instances, member, request->password);
    return true;
}
