/* The encrypted ENet connection to one server. All zeroes is a closed link. */
#pragma once

#include <enet/enet.h>

#include "protocol/secure/handshake.h"
#include "protocol/secure/pieces.h"

typedef struct Link {
    ENetHost *host;
    ENetPeer *peer;
    ENetPacket *received; /* behind the last message handed out */
    bool draining;        /* the socket has been read, and its messages are being handed out */
    bool unsent, heard;
    uint32_t acknowledged_at, message_at; /* by ENet's clock */
    bool secured;                         /* the handshake is done */
    KeyPair ephemeral;                    /* until then */
    PublicKey server_key;
    Cipher cipher;
    Pieces pieces;
} Link;

typedef enum LinkNews {
    LINK_QUIET,
    LINK_CONNECTED, /* and secured: judge `server_key` before sending anything */
    LINK_MESSAGE,
    LINK_GARBLED, /* the handshake or an event is damaged, so close the link */
    LINK_DISCONNECTED,
} LinkNews;

typedef struct LinkEvent {
    LinkNews news;
    int channel;
    Slice message;   /* lasts until the next link_poll */
    uint32_t reason; /* the number that came with LINK_DISCONNECTED, or 0 */
} LinkEvent;

/* Starts to connect. On failure the link stays closed. */
bool link_open(Link *link, ENetAddress server, Error *error);

/* Reads the socket once, then hands out what came of it until LINK_QUIET. */
LinkEvent link_poll(Link *link);

/* Whether a message or an acknowledgement has come since this was last asked. */
bool link_take_heard(Link *link);

/* Does nothing until the link is secured. */
void link_send(Link *link, int channel, const Bytes *message);
void link_flush(Link *link);

/* Disconnects once everything sent has arrived. LINK_DISCONNECTED follows. */
void link_hang_up(Link *link);

/* Closes at once, with one unreliable word to the server. */
void link_close(Link *link);
