/* Telling players of the world's art, and sending them the files that they fetch.
 *
 * Files go a piece at a time, and only to a client that has acknowledged nearly all that it was
 * sent, so a download holds up neither its events and snapshots nor the tick. */
#pragma once

#include <sys/queue.h>

#include "protocol/model/event.h"
#include "server/content/art/art.h"

struct Instance;
struct Member;

/* The files that one player waits for. All zeroes is none. */
typedef struct Download {
    ArtBlob *files[MAX_FETCHES];
    size_t count;
    size_t sent; /* of the first */
    TAILQ_ENTRY(Member) turn;
} Download;

/* Everyone who waits for a file, in the order of their turns. */
typedef TAILQ_HEAD(Downloads, Member) Downloads;

/* Puts the list in the gate for a member who has just been welcomed, if they asked for it. */
void art_introduce(struct Member *member);

/* The same for the whole party, if its world's art now differs from `old`. */
void art_announce_change(struct Instance *instance, const Art *old);

/* Sends a `map` event, and then the tiles of a painted map to those who ask for them. */
void art_tell_map(struct Instance *instance, uint32_t audience, const Event *event);

void download_request(struct Member *member, const char *hash);
void download_cancel(struct Member *member);

/* Sends this tick's pieces. */
void downloads_advance(Downloads *downloads);
