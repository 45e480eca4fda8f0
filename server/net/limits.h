/* The limits that a server puts on its connections. */
#pragma once

enum {
    HANDSHAKES_PER_TICK = 8, /* each takes about a fifth of a millisecond */

    JOIN_DEADLINE_MS = 10 * 1000,
    SILENCE_DEADLINE_MS = 25 * 1000,
    FAREWELL_DEADLINE_MS = 3 * 1000, /* to acknowledge being sent away */

    /* Everything but acknowledgements. The burst is over ten seconds of 240 inputs a second. */
    MESSAGES_PER_SECOND = 600,
    MESSAGE_BURST = 3000,
    REQUESTS_PER_SECOND = 100,
    REQUEST_BURST = 1000,
    REFILL_INTERVAL_MS = 200, /* far less than any burst lasts, and far cheaper than every tick */

    MAX_UNACKNOWLEDGED_BYTES = 32 * 1024 * 1024, /* of events to one client */
    MAX_BYTES_IN_FLIGHT = 96 * 1024, /* of those, in a link's hands; ENet's window is 64 KiB */
    EVENT_BOOKKEEPING_BYTES = 256,   /* counted on top of each event's own size */

    MAX_ARREARS_BYTES = 256 * 1024 * 1024, /* of unacknowledged events, over all clients */
    MAX_CONGESTION_MS = 5 * 1000,          /* for which over half of that holds up joins */
};
