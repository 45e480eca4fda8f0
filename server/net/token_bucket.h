/* A rate limit that allows bursts. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

typedef struct Rate {
    uint32_t per_second;
    uint32_t burst;
} Rate;

typedef struct TokenBucket {
    Rate rate;
    uint64_t thousandths; /* of a token */
    uint64_t filled_ms;
} TokenBucket;

static inline TokenBucket bucket_full(Rate rate, uint64_t now_ms)
{
    return (TokenBucket){rate, (uint64_t)rate.burst * 1000, now_ms};
}

/* Adds what has been earned since the last call. One long gap may earn more than the burst: the
 * server stalled, and all that was sent meanwhile is about to arrive together. */
static inline void bucket_refill(TokenBucket *bucket, uint64_t now_ms)
{
    uint64_t earned = (now_ms - bucket->filled_ms) * bucket->rate.per_second;
    uint64_t burst = (uint64_t)bucket->rate.burst * 1000;
    uint64_t brim = earned > burst ? earned : burst;
    uint64_t total = bucket->thousandths + earned;
    if (bucket->thousandths < brim)
        bucket->thousandths = total < brim ? total : brim;
    bucket->filled_ms = now_ms;
}

/* Forgets any tokens beyond the burst. */
static inline void bucket_level(TokenBucket *bucket)
{
    if (bucket->thousandths > (uint64_t)bucket->rate.burst * 1000)
        *bucket = bucket_full(bucket->rate, bucket->filled_ms);
}

static inline bool bucket_take_many(TokenBucket *bucket, uint64_t tokens)
{
    if (bucket->thousandths < tokens * 1000)
        return false;
    bucket->thousandths -= tokens * 1000;
    return true;
}

static inline bool bucket_take(TokenBucket *bucket)
{
    return bucket_take_many(bucket, 1);
}
