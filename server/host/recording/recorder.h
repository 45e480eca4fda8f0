/* Recording sessions for `springberry replay`. A recording that cannot go on ends with a warning
 * in the log, and its session goes on. A NULL recorder or recording does nothing. */
#pragma once

#include "base/log.h"
#include "server/host/recording/format.h"

typedef struct Recorder Recorder;
typedef struct Recording Recording;

typedef struct RecorderOptions {
    const char *folder; /* NULL records nothing */
    const char *world;  /* the world's folder; borrowed */
    int file_mib, total_mib;
} RecorderOptions;

Recorder *recorder_open(const RecorderOptions *options, const Log *log, Error *error);

/* Writes what is queued, as the process ends. Every recording must have been finished. */
void recorder_close(Recorder *recorder);

/* A hash of the names and contents of the data files under `folder`, wherever that is. It tells
 * whether a world is the one that a recording was made in. */
uint64_t world_digest(const char *folder);

/* Call it with the world_digest of the world's folder when that has been loaded again. */
void recorder_note_world(Recorder *recorder, uint64_t digest);

/* `session` has just been created from the header's `save`, `frame` and `seed`. The caller also
 * fills in its name; the rest of the header is the recorder's. No file is made until a step. */
Recording *recording_start(Recorder *recorder, const Session *session, RecordingHeader header);

/* Takes note of a step that has just been made. */
void recording_step(Recording *recording, const Input *inputs, size_t count,
                    const Outcome *outcome);

/* Ends and frees the recording, which must be done before its session is freed. */
void recording_finish(Recording *recording);
