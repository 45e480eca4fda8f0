/* What the web link parses itself: JSON messages, X-Forwarded-For and Origin. */
#include <string.h>

#include "protocol/model/request.h"
#include "server/net/web/json.h"
#include "server/net/web/trust.h"
#include "tests/fuzz/fuzz.h"

/* Any request that JSON can make must come out as JSON that makes it again. */
static void round_trip(const Request *request)
{
    Bytes encoded = {0};
    Bytes again = {0};
    TextBuffer json = {0};
    uint8_t channel = 0;
    message_encode(&encoded, &REQUEST_SHAPE, request);
    fuzz_require(json_from_message((Slice){encoded.items, encoded.count}, &json));
    fuzz_require(
        json_to_message((Slice){(uint8_t *)json.items, json.count}, &again, &channel, &(Error){0}));
    fuzz_require(channel == CHANNEL_ORDERED && again.count == encoded.count &&
                 memcmp(again.items, encoded.items, again.count) == 0);
    ARRAY_FREE(encoded);
    ARRAY_FREE(again);
    ARRAY_FREE(json);
}

static void read_message(Slice text, Arena *arena)
{
    Bytes packed = {0};
    uint8_t channel = 0;
    Error error;
    if (json_to_message(text, &packed, &channel, &error)) {
        Slice message = {packed.items, packed.count};
        Request request = {0};
        if (channel == CHANNEL_LATEST)
            input_decode(message, &(InputPacket){0}, &error);
        else if (message_decode(message, &REQUEST_SHAPE, &request, arena, &error) == DECODED_OK)
            round_trip(&request);
    }
    ARRAY_FREE(packed);
}

static void read_headers(const char *text)
{
    Proxies proxies = {0};
    Address proxy;
    Address stranger;
    Error error;
    fuzz_require(proxies_parse(&proxies, "10.0.0.0/9", &error) &&
                 address_parse("10.0.0.1", &proxy) && address_parse("10.128.0.1", &stranger));
    fuzz_require(!proxies_find_client(&proxies, proxy, text).local);
    fuzz_require(address_shares_limits(proxies_find_client(&proxies, stranger, text), stranger));
    proxies_parse(&proxies, text, &error);
    proxies_include(&proxies, stranger);
    ARRAY_FREE(proxies);
    origins_check(text, &error);
    fuzz_require(!origin_is_allowed(text, "a.example", "https://b.example") ||
                 strcasestr(text, ".example"));
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    Arena arena = {0};
    read_message((Slice){data, size}, &arena);
    read_headers(fuzz_file(data, size, &arena).bytes);
    arena_free(&arena);
    return 0;
}
