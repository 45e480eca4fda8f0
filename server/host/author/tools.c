#include "server/host/author/tools.h"

#include <sodium.h>
#include <string.h>

#include "server/host/member.h"
#include "server/host/telling.h"

enum { MOST_WAITING_ORDERS = 64, SECRET_BYTES = 16 };

/* An order on its way, which may outlast the login that gave it. */
typedef struct Errand {
    Instance *instance;
    int seat;
    RequestType request;
    Arena arena;
} Errand;

const char *author_make_secret(Arena *arena)
{
    unsigned char bytes[SECRET_BYTES];
    char hex[2 * SECRET_BYTES + 1];
    randombytes_buf(bytes, sizeof bytes);
    return arena_text(arena, sodium_bin2hex(hex, sizeof hex, bytes, sizeof bytes));
}

static void describe_world(Member *member)
{
    const World *world = member->instance->world;
    Arena arena = {0};
    MapName *maps = ARENA_ARRAY(&arena, MapName, world->maps.count);
    for (size_t i = 0; i < world->maps.count; i++)
        maps[i] = (MapName){world->maps.items[i].id, world->maps.items[i].name};

    const SlotKindNames *names = &world->names.kinds[SLOT_FLAG];
    ARRAY(FlagName) flags = {0};
    for (size_t slot = 0; slot < names->of_numbered.count; slot++)
        if (names->of_numbered.items[slot])
            ARRAY_PUSH(flags, (FlagName){names->of_numbered.items[slot], (int32_t)slot});
    for (size_t i = 0; i < names->of_unnumbered.count; i++)
        if (names->of_unnumbered.items[i])
            ARRAY_PUSH(flags, (FlagName){names->of_unnumbered.items[i], NO_SLOT});

    WorldOutline outline = {{maps, world->maps.count}, {flags.items, flags.count}};
    member_send(member, (Event){EVENT_AUTHOR, .author = outline});
    ARRAY_FREE(flags);
    arena_free(&arena);
}

void author_announce_world(Instance *instance)
{
    for (int seat = 0; seat < MAX_SEATS; seat++)
        if (instance->seats[seat] && instance->seats[seat]->is_author)
            describe_world(instance->seats[seat]);
}

static void admit(Member *member, const char *given)
{
    const char *secret = member->instance->services->author_secret;
    if (!secret || !given || strlen(given) != strlen(secret) ||
        sodium_memcmp(given, secret, strlen(secret)) != 0) {
        member_decline(member, REQUEST_AUTHOR, "not_author",
                       "This is not the author's link. A server prints a new one at each start.");
    } else if (!member->is_author) {
        member->is_author = true;
        LogSubject subject = {member->instance->name, member->name, member->address};
        log_about(member->instance->services->log, LOG_INFO, subject, "has the author's tools");
        describe_world(member);
        member_show_faults(member);
    }
}

static void on_done(void *context, const char *problem)
{
    Errand *errand = context;
    Member *member = instance_player(errand->instance, errand->seat);
    if (problem && member && member->is_author)
        member_decline(member, errand->request, "refused", problem);
    arena_free(&errand->arena);
    free(errand);
}

static Order order_for(const Member *member, const Request *request)
{
    if (request->type == REQUEST_SET_FLAG)
        return (Order){ORDER_SET_FLAG,
                       .flag = {request->flag.slot, request->flag.on, .name = request->flag.name}};
    if (request->go_to.map)
        return (Order){ORDER_TELEPORT, member->name, .teleport.map = request->go_to.map};
    const char *here = session_player(member->instance->session, member->seat).map;
    return (Order){ORDER_TELEPORT, member->name, .teleport = {here, true, request->go_to.position}};
}

static void give_order(Member *member, const Request *request)
{
    Instance *instance = member->instance;
    if (!member->is_author) {
        member_decline(member, request->type, "not_author", "Only the world's author can do that.");
    } else if (instance->orders.count >= MOST_WAITING_ORDERS) {
        member_decline(member, request->type, "too_fast", "Wait until the last changes are saved.");
    } else {
        Order order = order_for(member, request);
        Errand *errand = NEW(Errand);
        *errand = (Errand){.instance = instance, .seat = member->seat, .request = request->type};
        order_queue_add(instance, shape_copy(&ORDER_SHAPE, &order, 1, &errand->arena), on_done,
                        errand);
    }
}

bool author_take_request(Member *member, const Request *request)
{
    if (!member->instance->session || member->state != MEMBER_PLAYING)
        return false;
    if (request->type == REQUEST_AUTHOR)
        admit(member, request->secret);
    else if (request->type == REQUEST_SET_FLAG || request->type == REQUEST_GO_TO)
        give_order(member, request);
    else
        return false;
    return true;
}
