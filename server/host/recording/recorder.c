#include "server/host/recording/recorder.h"

#include <limits.h>

#include "server/host/recording/spool.h"
#include "server/sim/digest.h"

/* Kept free in every file, for the block that says that it reached its limit. */
enum { LAST_BLOCK_BYTES = 16 };

struct Recorder {
    RecorderOptions options;
    Spool *spool;
    TextBuffer world; /* as an absolute path */
    uint64_t world_digest;
    Bytes out; /* these two are scratch for every recording */
    Arena scratch;
};

struct Recording {
    Recorder *recorder;
    const Session *session;
    SpoolFile *file; /* NULL once it has ended */
    Bytes header;    /* held back until the first step */
    size_t size;
    Encoder encoder;
    uint64_t history;
    int unhashed_steps;
};

Recorder *recorder_open(const RecorderOptions *options, const Log *log, Error *error)
{
    Spool *spool = spool_open(options->folder, (uint64_t)options->total_mib * MIB, log, error);
    if (!spool)
        return NULL;
    Recorder *recorder = NEW(Recorder);
    recorder->options = *options;
    recorder->spool = spool;
    recorder_note_world(recorder, world_digest(options->world));
    return recorder;
}

void recorder_close(Recorder *recorder)
{
    if (!recorder)
        return;
    spool_close(recorder->spool);
    ARRAY_FREE(recorder->world);
    ARRAY_FREE(recorder->out);
    arena_free(&recorder->scratch);
    free(recorder);
}

void recorder_note_world(Recorder *recorder, uint64_t digest)
{
    if (!recorder)
        return;
    const char *folder = recorder->options.world;
    char absolute[PATH_MAX];
    recorder->world.count = 0;
    /* A header's texts are UTF-8, which a path need not be. */
    text_append_printable(&recorder->world, realpath(folder, absolute) ? absolute : folder);
    recorder->world_digest = digest;
}

static void end_file(Recording *recording)
{
    if (recording->file)
        spool_finish(recording->file);
    recording->file = NULL;
}

/* Hands over what is in `out`, or else the mark of a full file. */
static void write_out(Recording *recording)
{
    Recorder *recorder = recording->recorder;
    Bytes *out = &recorder->out;
    size_t limit = (size_t)recorder->options.file_mib * MIB;
    bool fits = recording->size + out->count + LAST_BLOCK_BYTES <= limit;
    if (!fits) {
        out->count = 0;
        encoder_add(&recording->encoder, &(RecordingEntry){.type = ENTRY_STOPPED});
        encoder_take_block(&recording->encoder, out);
    }
    bool has_header = fits || recording->size > 0;
    bool queued = has_header && spool_write(recording->file, (Slice){out->items, out->count});
    recording->size += out->count;
    out->count = 0;
    if (!fits)
        spool_abandon(recording->file, "it has reached --record-limit");
    if (!fits || !queued)
        end_file(recording);
}

static void add_hash(Recording *recording)
{
    uint64_t hash =
        session_hash(recording->session, recording->history, &recording->recorder->scratch);
    encoder_add(&recording->encoder, &(RecordingEntry){.type = ENTRY_HASH, .hash = hash});
    recording->unhashed_steps = 0;
}

static void write_block(Recording *recording)
{
    encoder_take_block(&recording->encoder, &recording->recorder->out);
    write_out(recording);
}

Recording *recording_start(Recorder *recorder, const Session *session, RecordingHeader header)
{
    if (!recorder)
        return NULL;
    Recording *recording = NEW(Recording);
    recording->recorder = recorder;
    recording->session = session;
    recording->file = spool_begin(recorder->spool, header.session);
    header.rules = CURRENT_RULES;
    header.program = SPRINGBERRY_VERSION;
    header.world = text_of(&recorder->world);
    header.world_digest = (int64_t)recorder->world_digest;
    encode_header(&recording->header, &header);
    add_hash(recording);
    return recording;
}

/* A session is loaded even for a caller who is then refused. If that made a file, strangers could
 * crowd out the real recordings. */
static void write_header(Recording *recording)
{
    Bytes *out = &recording->recorder->out;
    ARRAY_FREE(*out);
    *out = recording->header;
    recording->header = (Bytes){0};
    write_block(recording);
}

void recording_step(Recording *recording, const Input *inputs, size_t count, const Outcome *outcome)
{
    if (recording && recording->header.count > 0)
        write_header(recording);
    if (!recording || !recording->file)
        return;
    recording->history = session_hash_step(recording->session, outcome, recording->history);
    RecordingEntry step = {
        .type = ENTRY_STEP, .inputs = {inputs, count}, .check = (uint16_t)recording->history};
    encoder_add(&recording->encoder, &step);
    if (++recording->unhashed_steps == FRAMES_PER_SECOND) {
        add_hash(recording);
        write_block(recording);
    }
}

void recording_finish(Recording *recording)
{
    if (!recording)
        return;
    if (recording->file && recording->header.count == 0) {
        add_hash(recording);
        encoder_add(&recording->encoder, &(RecordingEntry){.type = ENTRY_END});
        write_block(recording);
    }
    end_file(recording);
    encoder_free(&recording->encoder);
    ARRAY_FREE(recording->header);
    free(recording);
}
