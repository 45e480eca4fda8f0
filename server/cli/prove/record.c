#include "server/cli/prove/record.h"

#include "server/sim/digest.h"

typedef struct Tape {
    Bytes out;
    Encoder encoder;
    uint64_t history;
    Arena scratch;
} Tape;

static void add_hash(Tape *tape, const Session *session)
{
    uint64_t hash = session_hash(session, tape->history, &tape->scratch);
    encoder_add(&tape->encoder, &(RecordingEntry){.type = ENTRY_HASH, .hash = hash});
}

static void add_frame(void *context, const PlayedFrame *frame)
{
    Tape *tape = context;
    tape->history = session_hash_step(frame->session, frame->outcome, tape->history);
    encoder_add(&tape->encoder, &(RecordingEntry){.type = ENTRY_STEP,
                                                  .inputs = {frame->inputs, frame->input_count},
                                                  .check = (uint16_t)tape->history});
    if (session_frame(frame->session) % FRAMES_PER_SECOND == 0) {
        add_hash(tape, frame->session);
        encoder_take_block(&tape->encoder, &tape->out);
    }
}

Bytes record_route(const World *world, const Route *route, RecordingHeader header)
{
    Tape tape = {0};
    header.program = SPRINGBERRY_VERSION;
    header.rules = CURRENT_RULES;
    header.seed = (int64_t)route->seed;
    encode_header(&tape.out, &header);
    Session *session = route_play(world, route, (Watcher){add_frame, &tape});
    add_hash(&tape, session);
    encoder_add(&tape.encoder, &(RecordingEntry){.type = ENTRY_END});
    encoder_take_block(&tape.encoder, &tape.out);
    session_free(session);
    encoder_free(&tape.encoder);
    arena_free(&tape.scratch);
    return tape.out;
}
