/* What a tick reads of a connection. */
#include "base/prefetch.h"

#include "server/net/connection.h"

enum { VIEWS = 2 }; /* the last two that were sent, which are mostly the bases */

static void load_rows(const RowCopy *rows)
{
    enum { USUAL_ROWS = 12 };
    prefetch_bytes(rows, sizeof *rows + USUAL_ROWS * sizeof(EntityRow));
}

void connection_prefetch_commands(const Connection *connection, int depth)
{
    const Pacer *pacer = &connection->pacer;
    if (depth == 0)
        prefetch_bytes(&connection->state,
                       offsetof(Connection, pacer.queue) - offsetof(Connection, state));
    else if (depth == 1)
        prefetch_bytes(&pacer->queue[pacer->oldest], sizeof *pacer->queue);
}

void connection_prefetch_snapshot(const Connection *connection, int depth, bool with_rows)
{
    if (depth == 0) {
        prefetch_bytes(connection, offsetof(Connection, state));
        prefetch_bytes(&connection->replica, offsetof(Replica, owed));
        return;
    }
    const Replica *replica = &connection->replica;
    size_t count = replica->sent.count < VIEWS ? replica->sent.count : VIEWS;
    const SentView *latest = count ? &replica->sent.items[replica->sent.count - count] : NULL;
    if (depth == 1) {
        prefetch_bytes(latest, (count + 1) * sizeof *latest);
        prefetch_bytes(connection->peer.handle, 2 * CACHE_LINE);
        prefetch_bytes(connection->peer.outlet, CACHE_LINE / 2);
    } else if (depth == 2 && with_rows) {
        prefetch_bytes(replica->earlier.rows, sizeof(RowCopy));
        for (size_t i = 0; i < count; i++)
            load_rows(latest[i].rows);
    }
}
