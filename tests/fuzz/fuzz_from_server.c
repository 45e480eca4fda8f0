/* What a client reads: an event, or snapshots that each follow a byte that gives their length. */
#include "protocol/model/event.h"
#include "protocol/wire/snapshot.h"
#include "tests/fuzz/round_trip.h"

/* A client predicts from whatever body it accepts. */
static void predict(Body body)
{
    static const Collider FLOOR = {.box = {{-UNIT, -UNIT, -UNIT}, {UNIT, 0, UNIT}},
                                   .kind = COLLIDER_SOLID,
                                   .inside = INSIDE_EVERYWHERE};
    Arena arena = {0};
    Terrain terrain = terrain_build(&FLOOR, 1, &arena);
    for (int frame = 0; frame < 4; frame++)
        body_step(&body, (Command){FULL_STICK, -FULL_STICK, BUTTON_JUMP},
                  &(Space){.terrain = &terrain});
    arena_free(&arena);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    Event event = {0};
    Event again = {0};
    decode_and_round_trip((Slice){data, size}, &EVENT_SHAPE, &event, &again);

    SnapshotHistory *history = NEW(SnapshotHistory);
    for (size_t at = 0; at < size && data[at] < size - at; at += 1U + data[at]) {
        const View *view = NULL;
        Error error;
        if (snapshot_decode((Slice){data + at + 1, data[at]}, history, &view, &error) == DECODED_OK)
            predict(view->self.body);
    }
    snapshot_history_free(history);
    free(history);
    return 0;
}
