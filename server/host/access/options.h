/* Who a host lets in. All zeroes lets in everyone. */
#pragma once

typedef enum Creators {
    CREATORS_ANYONE,   /* who may use the server at all */
    CREATORS_PASSWORD, /* who knows the server's password, which then guards nothing else */
    CREATORS_NOBODY,
} Creators;
extern const char *const CREATORS_NAMES[];

typedef struct AccessOptions {
    const char *password_hash, *password_file; /* the server's; at most one of them */
    int creators;                              /* a Creators */
    int max_sessions;                          /* in the database; 0 is no limit */
    int create_rate;                      /* sessions an hour from one address; 0 is no limit */
    int max_seats;                        /* in a session; 0 is MAX_SEATS */
    int chat_log_days;                    /* how long chat is kept; 0 keeps none */
    int max_per_address, join_deadline_s; /* see TransportOptions */
} AccessOptions;
