#include "server/host/viewer/reel.h"

enum {
    MAX_CHECKPOINTS = 256,
    CHECKPOINT_BYTES = 256 * MIB, /* of them all, by estimate */
    LEAST_SPACING = 5 * FRAMES_PER_SECOND,
};

static Still copy_still(const Still *still)
{
    Still copy = {.session = session_copy(still->session), .mark = still->mark};
    for (int seat = 0; seat < MAX_SEATS; seat++)
        copy.standing[seat] = standing_copy(&still->standing[seat]);
    return copy;
}

static void free_still(Still *still)
{
    session_free(still->session);
    for (int seat = 0; seat < MAX_SEATS; seat++)
        standing_free(&still->standing[seat]);
}

static int64_t choose_spacing(const World *world, int64_t frames)
{
    size_t room = CHECKPOINT_BYTES / session_memory_estimate(world, MAX_SEATS);
    int64_t count = room > MAX_CHECKPOINTS ? MAX_CHECKPOINTS : (int64_t)room;
    int64_t spacing = frames / (count ? count : 1) + 1;
    return spacing < LEAST_SPACING ? LEAST_SPACING : spacing;
}

Reel reel_open(const World *world, const Decoder *decoder, FrameRange shown)
{
    const RecordingHeader *header = &decoder->header;
    Reel reel = {.world = world,
                 .file = decoder->file,
                 .session = header->session,
                 .start = header->frame,
                 .shown = shown,
                 .spacing = choose_spacing(world, shown.last - header->frame)};
    Session *session = session_create(world, header->save, header->frame, (uint64_t)header->seed);
    session_use_rules(session, header->rules);
    ARRAY_PUSH(reel.checkpoints, (Still){.session = session, .mark = decoder_mark(decoder)});
    return reel;
}

void reel_close(Reel *reel)
{
    ARRAY_EACH (Still, checkpoint, reel->checkpoints)
        free_still(checkpoint);
    ARRAY_FREE(reel->checkpoints);
}

int64_t playhead_frame(const Playhead *playhead)
{
    return session_frame(playhead->now.session);
}

static void read_ahead(Playhead *playhead)
{
    do {
        if (!decoder_next(&playhead->decoder, &playhead->next, &(Error){0}))
            playhead->next = (RecordingEntry){.type = ENTRY_CUT};
    } while (playhead->next.type == ENTRY_HASH);
}

void playhead_cue(Playhead *playhead, int64_t frame)
{
    const Reel *reel = playhead->reel;
    size_t index = (size_t)((frame - reel->start) / reel->spacing);
    if (index >= reel->checkpoints.count)
        index = reel->checkpoints.count - 1;
    const Still *checkpoint = &reel->checkpoints.items[index];
    if (playhead->now.session) {
        int64_t now = playhead_frame(playhead);
        if (now <= frame && now >= session_frame(checkpoint->session))
            return;
        free_still(&playhead->now);
    }
    playhead->now = copy_still(checkpoint);
    decoder_resume(&playhead->decoder, reel->file, checkpoint->mark);
    read_ahead(playhead);
}

Outcome playhead_step(Playhead *playhead)
{
    Still *now = &playhead->now;
    Outcome outcome =
        session_step(now->session, playhead->next.inputs.items, playhead->next.inputs.count);
    ARRAY_EACH (const Announcement, announcement, outcome.announcements)
        for (int seat = 0; seat < MAX_SEATS; seat++)
            if (announcement->audience & seat_bit(seat))
                standing_note(&now->standing[seat], &announcement->event);
    now->mark = decoder_mark(&playhead->decoder);
    read_ahead(playhead);

    Reel *reel = playhead->reel;
    if (playhead_frame(playhead) == reel->start + reel->spacing * (int64_t)reel->checkpoints.count)
        ARRAY_PUSH(reel->checkpoints, copy_still(now));
    return outcome;
}

void playhead_free(Playhead *playhead)
{
    if (playhead->now.session)
        free_still(&playhead->now);
    decoder_free(&playhead->decoder);
}
