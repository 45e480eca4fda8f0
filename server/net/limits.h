/* The limits that a server puts on its connections. */
#pragma once

enum {
    MAX_DATAGRAM = 1200,  /* passes through VPNs and tunnels */
    DATAGRAM_ROOM = 1472, /* what fits in an Ethernet frame; a longer one is ignored */

    /* ENet says nothing when it has no slot, so some are kept for clients that have yet to join or
     * to be told that the server is full. */
    SPARE_SLOTS = 64,
    SPARE_SLOTS_PER_ADDRESS = 4,

    HANDSHAKES_PER_TICK = 8, /* each takes about a fifth of a millisecond */

    JOIN_DEADLINE_MS = 10 * 1000,
    SILENCE_DEADLINE_MS = 25 * 1000,
    FAREWELL_DEADLINE_MS = 3 * 1000, /* to acknowledge being sent away */

    /* Everything but acknowledgements. The burst is over ten seconds of 240 inputs a second. */
    MESSAGES_PER_SECOND = 600,
    MESSAGE_BURST = 3000,
    REQUESTS_PER_SECOND = 100,
    REQUEST_BURST = 1000,
    /* Acknowledgements beyond those that events call for: of pings, and of what was resent. */
    SPARE_ACKNOWLEDGEMENTS_PER_SECOND = 600,
    SPARE_ACKNOWLEDGEMENT_BURST = 3000,

    SLOT_SEARCHES_PER_SECOND = 4096 * 4096, /* on behalf of connect commands; also the burst */

    MAX_WAITING_BYTES = 64 * 1024,               /* received from one client but not yet in order */
    MAX_UNACKNOWLEDGED_BYTES = 32 * 1024 * 1024, /* of events to one client */
    MAX_BYTES_IN_FLIGHT = 96 * 1024, /* of those, in ENet's hands; its window is 64 KiB */
    EVENT_BOOKKEEPING_BYTES = 256,   /* counted on top of each event's own size */

    MAX_ARREARS_BYTES = 256 * 1024 * 1024, /* of unacknowledged events, over all clients */
    MAX_CONGESTION_MS = 5 * 1000,          /* for which over half of that holds up joins */
};
