/* What an operator can do to a session. An order is an input, so it is saved and replayed like any
 * other. Those that name a player work whether or not that player is seated. */
#pragma once

#include "protocol/model/save.h"

typedef enum OrderType {
    ORDER_UNKNOWN,
    ORDER_SET_FLAG,
    ORDER_GIVE_ITEM,
    ORDER_GIVE_MONEY,
    ORDER_TELEPORT,
    /* The two halves of moving a party to another world. The first finishes what everyone is doing
     * and saves them; nothing else moves in its step. The second seats one of them in the new
     * session, without telling the party of an arrival. */
    ORDER_ADJOURN,
    ORDER_RESUME,
    ORDER_SET_VARIABLE,
} OrderType;

typedef struct Order {
    OrderType type;
    const char *player;
    union {
        struct {
            int32_t slot;
            bool on;
            const char *name; /* in place of `slot`, or NULL */
            int32_t value;    /* for a variable, in place of `on` */
        } flag;
        struct {
            const char *id;
            int32_t count;
        } item;
        int32_t money; /* negative takes it away */
        struct {
            const char *map;
            bool has_position;
            Vec3 position;
        } teleport;
        struct {
            int32_t seat;
            int32_t visit; /* the player's last in the old session */
            bool paused;
        } resume;
    };
} Order;

extern const Shape ORDER_SHAPE;

struct Session;

/* For the rules: carries an order out and returns NULL, or changes nothing and returns why not. */
const char *order_obey(struct Session *session, const Order *order);
