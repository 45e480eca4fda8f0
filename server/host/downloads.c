#include "server/host/downloads.h"

#include <sodium.h>
#include <string.h>

#include "server/content/painted/relief.h"
#include "server/host/member.h"
#include "server/host/telling.h"

enum { LOW_WALL_TOP = 3 * UNIT / 2 }; /* above a jump */

enum {
    PIECE_BYTES = 6 * 1024,
    WINDOW_BYTES = 24 * 1024,   /* unacknowledged, at which a client's download waits */
    BYTES_PER_TICK = 96 * 1024, /* over all clients */
    PIECE_COST = 512,           /* counted on top, so that tiny files are bounded too */
};

static void hold_list(Instance *instance, SeatSet audience)
{
    Event event = {EVENT_ART, session_frame(instance->session),
                   .art = art_list(&instance->world->art)};
    gate_hold(&instance->gate, audience, &event);
}

void art_introduce(Member *member)
{
    if (member->features & JOIN_ART)
        hold_list(member->instance, seat_bit(member->seat));
}

static SeatSet those_with(const Instance *instance, uint32_t feature)
{
    SeatSet audience = 0;
    for (int seat = 0; seat < MAX_SEATS; seat++)
        if (instance->seats[seat] && instance->seats[seat]->features & feature)
            audience |= seat_bit(seat);
    return audience;
}

static void art_follow_map(Instance *instance, SeatSet audience, const char *map)
{
    const MapTiles *tiles = name_table_get(&instance->world->art.tiles, map);
    if (tiles)
        gate_hold(&instance->gate, audience & those_with(instance, JOIN_TILES),
                  &(Event){EVENT_TILES, session_frame(instance->session), .tiles = *tiles});
}

static bool is_tall_wall(const Collider *collider)
{
    return collider->box.max.y == WALL_TOP && collider->box.min.y < LOW_WALL_TOP;
}

static bool has_tall_wall(const Event *event)
{
    ARRAY_EACH (const Collider, collider, event->map.colliders)
        if (is_tall_wall(collider))
            return true;
    return false;
}

/* A client of the first release draws every solid, and an unseen wall would fill its screen. */
static void tell_low_walls(Instance *instance, SeatSet audience, Event event)
{
    Arena arena = {0};
    size_t count = event.map.colliders.count;
    Collider *colliders = arena_copy(&arena, event.map.colliders.items, count, sizeof(Collider));
    for (size_t i = 0; i < count; i++)
        if (is_tall_wall(&colliders[i]))
            colliders[i].box.max.y = LOW_WALL_TOP;
    LIST_SET(event.map.colliders, colliders, count);
    instance_tell(instance, audience, &event);
    arena_free(&arena);
}

void art_tell_map(Instance *instance, SeatSet audience, const Event *event)
{
    SeatSet plain = (SeatSet)(audience & ~those_with(instance, ~0U));
    if (plain && !has_tall_wall(event))
        plain = 0;
    if (plain)
        tell_low_walls(instance, plain, *event);
    if (audience != plain)
        instance_tell(instance, (SeatSet)(audience & ~plain), event);
    art_follow_map(instance, audience, event->map.id);
}

void art_announce_change(Instance *instance, const Art *old)
{
    SeatSet audience = those_with(instance, JOIN_ART);
    if (audience && !shape_equal(&EVENT_SHAPE, &(Event){EVENT_ART, .art = art_list(old)},
                                 &(Event){EVENT_ART, .art = art_list(&instance->world->art)}))
        hold_list(instance, audience);
}

void download_request(Member *member, const char *hash)
{
    Download *download = &member->download;
    ArtBlob *blob = art_blob(&member->instance->world->art, hash);
    if (!blob || download->count == MAX_FETCHES) {
        member_send(member, (Event){EVENT_FILE, .file = {hash, .missing = true}});
        return;
    }
    if (download->count == 0)
        TAILQ_INSERT_TAIL(member->instance->services->downloads, member, download.turn);
    download->files[download->count++] = art_blob_retain(blob);
}

static void drop_first(Member *member)
{
    Download *download = &member->download;
    art_blob_release(download->files[0]);
    memory_remove((void *)download->files, download->count--, 0, sizeof(ArtBlob *));
    download->sent = 0;
    if (download->count == 0)
        TAILQ_REMOVE(member->instance->services->downloads, member, download.turn);
}

void download_cancel(Member *member)
{
    while (member->download.count > 0)
        drop_first(member);
}

/* Returns what it cost. */
static size_t send_next(Member *member)
{
    Download *download = &member->download;
    const ArtBlob *blob = download->files[0];
    size_t left = blob->size - download->sent;
    size_t size = left < PIECE_BYTES ? left : PIECE_BYTES;
    char data[sodium_base64_ENCODED_LEN(PIECE_BYTES, sodium_base64_VARIANT_ORIGINAL)];
    sodium_bin2base64(data, sizeof data, blob->bytes + download->sent, size,
                      sodium_base64_VARIANT_ORIGINAL);
    member_send(member,
                (Event){EVENT_FILE, .file = {blob->hash, (int32_t)download->sent, .data = data}});
    download->sent += size;
    if (size == left)
        drop_first(member);
    return size + PIECE_COST;
}

/* Whoever is sent a piece goes to the back, and so comes round again if the tick has room. */
void downloads_advance(Downloads *downloads)
{
    size_t spent = 0;
    for (Member *member = TAILQ_FIRST(downloads); member && spent < BYTES_PER_TICK;) {
        Member *next = TAILQ_NEXT(member, download.turn);
        if (connection_unacknowledged(member->connection) < WINDOW_BYTES) {
            TAILQ_REMOVE(downloads, member, download.turn);
            TAILQ_INSERT_TAIL(downloads, member, download.turn);
            spent += send_next(member);
            if (!next && member->download.count > 0)
                next = member;
        }
        member = next;
    }
}
