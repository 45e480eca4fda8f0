/* What a server reads: requests and inputs. */
#include "protocol/model/request.h"
#include "tests/fuzz/fuzz.h"
#include "tests/fuzz/round_trip.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    Request request = {0};
    Request again = {0};
    decode_and_round_trip((Slice){data, size}, &REQUEST_SHAPE, &request, &again);

    InputPacket input;
    Error error;
    if (input_decode((Slice){data, size}, &input, &error) == DECODED_OK)
        fuzz_require(input.count <= MAX_INPUT_COMMANDS);
    return 0;
}
