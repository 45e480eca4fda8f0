/* `springberry replay`: runs a recorded session again and compares it with the recording. */
#include <inttypes.h>

#include "base/file.h"
#include "server/cli/commands.h"
#include "server/cli/options.h"
#include "server/cli/replay_web.h"
#include "server/cli/serve_settings.h"
#include "server/host/recording/recorder.h"
#include "server/sim/digest.h"
#include "server/sim/recap.h"

enum { NO_FRAME = -1 };

typedef struct Replay {
    const char *path;
    const char *world_folder;
    bool events;
    int64_t state_at;
    ViewerOptions viewer;

    Decoder decoder;
    Session *session;
    uint64_t history;
    size_t hashes;
    FrameRange played; /* of the matching frames with a player; 0 to 0 if there is none */
    bool state_printed;
    TextBuffer line;
    Arena scratch;
} Replay;

/* Standard output is left to the JSON if there is any. Texts may come from the file. */
__attribute__((format(printf, 3, 4))) static void say(Replay *replay, FILE *stream,
                                                      const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    const char *text = arena_vformat(&replay->scratch, format, arguments);
    va_end(arguments);
    replay->line.count = 0;
    text_append_printable(&replay->line, replay->path);
    text_append(&replay->line, ": ");
    text_append_printable(&replay->line, text);
    bool prints_json = replay->events || replay->state_at != NO_FRAME;
    fflush(stdout);
    fprintf(prints_json ? stderr : stream, "%s\n", text_of(&replay->line));
}

static void print_event(TextBuffer *line, int64_t frame, const Announcement *announcement)
{
    line->count = 0;
    text_append_format(line, "{\"frame\": %" PRId64 ", \"seats\": [", frame);
    const char *separator = "";
    for (int seat = 0; seat < MAX_SEATS; seat++) {
        if (announcement->audience & (1U << seat)) {
            text_append_format(line, "%s%d", separator, seat);
            separator = ", ";
        }
    }
    text_append(line, "], \"event\": ");
    shape_append_json(line, &EVENT_SHAPE, &announcement->event);
    printf("%s}\n", text_of(line));
}

static void print_state_if_due(Replay *replay)
{
    if (session_frame(replay->session) != replay->state_at)
        return;
    replay->line.count = 0;
    session_append_state(&replay->line, replay->session);
    puts(text_of(&replay->line));
    replay->state_printed = true;
}

/* Returns whether the session is as the entry says. */
static bool follow(Replay *replay, const RecordingEntry *entry)
{
    if (entry->type == ENTRY_HASH) {
        replay->hashes++;
        return session_hash(replay->session, replay->history, &replay->scratch) == entry->hash;
    }
    Outcome outcome = session_step(replay->session, entry->inputs.items, entry->inputs.count);
    replay->history = session_hash_step(replay->session, &outcome, replay->history);
    for (size_t i = 0; replay->events && i < outcome.announcements.count; i++)
        print_event(&replay->line, session_frame(replay->session), &outcome.announcements.items[i]);
    print_state_if_due(replay);
    return (uint16_t)replay->history == entry->check;
}

static bool conclude(Replay *replay, RecordingEntryType ending)
{
    const RecordingHeader *header = &replay->decoder.header;
    int64_t last = session_frame(replay->session);
    if (ending != ENTRY_END)
        say(replay, stderr, "warning: the recording %s after frame %" PRId64,
            ending == ENTRY_CUT ? "is cut short" : "reached its size limit", last);
    say(replay, stdout, "session '%s' matches from frame %" PRId64 " to %" PRId64 " (%zu hash%s)",
        header->session, header->frame, last, replay->hashes, replay->hashes == 1 ? "" : "es");
    if (replay->state_at == NO_FRAME || replay->state_printed)
        return true;
    say(replay, stderr, "error: frame %" PRId64 " is not in the recording", replay->state_at);
    return false;
}

static void note_players(Replay *replay)
{
    for (int seat = 0; seat < MAX_SEATS; seat++)
        if (session_seat_holder(replay->session, seat))
            replay->played.last = session_frame(replay->session);
    if (!replay->played.first)
        replay->played.first = replay->played.last;
}

static bool run(Replay *replay)
{
    print_state_if_due(replay);
    RecordingEntry entry;
    Error error;
    while (decoder_next(&replay->decoder, &entry, &error)) {
        if (entry.type != ENTRY_STEP && entry.type != ENTRY_HASH)
            return conclude(replay, entry.type);
        if (!follow(replay, &entry)) {
            say(replay, stdout, "frame %" PRId64 " is the first that differs from the recording",
                session_frame(replay->session));
            return false;
        }
        note_players(replay);
    }
    say(replay, stderr, "error: %s", error.message);
    return false;
}

static World *load_world(Replay *replay)
{
    const RecordingHeader *header = &replay->decoder.header;
    const char *folder = replay->world_folder ? replay->world_folder : header->world;
    Diagnostics diagnostics = {0};
    World *world = world_load(folder, &diagnostics);
    if (!world) {
        diagnostics_print(&diagnostics, stderr);
        say(replay, stderr, "error: cannot load the world %s; name its folder with --world",
            folder);
    } else if (world_digest(folder) != (uint64_t)header->world_digest) {
        say(replay, stderr, "warning: the files in %s differ from those it was recorded with",
            folder);
    }
    if (!text_equal(header->program, SPRINGBERRY_VERSION))
        say(replay, stderr, "warning: it was recorded by version %s, and this is %s",
            header->program, SPRINGBERRY_VERSION);
    diagnostics_free(&diagnostics);
    return world;
}

/* A recording that differs is shown as far as it matches. */
static bool show(Replay *replay, const World *world)
{
    if (!replay->played.last) {
        say(replay, stderr, "error: there is nothing to watch: no frame that matches has a player");
        return false;
    }
    Decoder decoder;
    Error error;
    bool shown = decoder_open(&decoder, replay->decoder.file, &error);
    if (shown) {
        Reel reel = reel_open(world, &decoder, replay->played);
        shown = replay_web_serve(&reel, &replay->viewer, &error);
        reel_close(&reel);
    }
    if (!shown)
        say(replay, stderr, "error: %s", error.message);
    decoder_free(&decoder);
    return shown;
}

static bool replay_file(Replay *replay, Arena *arena)
{
    FileBytes file;
    Error error;
    if (!file_read(replay->path, (size_t)MAX_RECORDING_MIB * MIB, arena, &file, &error) ||
        !decoder_open(&replay->decoder, (Slice){(const uint8_t *)file.bytes, file.size}, &error)) {
        say(replay, stderr, "error: %s", error.message);
        return false;
    }
    World *world = load_world(replay);
    if (!world)
        return false;
    const RecordingHeader *header = &replay->decoder.header;
    replay->session = session_create(world, header->save, header->frame, (uint64_t)header->seed);
    session_use_rules(replay->session, header->rules);
    bool matches = run(replay);
    session_free(replay->session);
    if (replay->viewer.web.listen && !show(replay, world))
        matches = false;
    world_free(world);
    return matches;
}

int command_replay(int argc, char **argv)
{
    Replay replay = {.state_at = NO_FRAME};
    const char *state_at = NULL;
    const Option options[] = {
        {"world", "DIR", "The world's folder, if it is not where it was recorded",
         .text = &replay.world_folder},
        {"events", NULL, "Print every event as a line of JSON", .flag = &replay.events},
        {"state-at", "FRAME", "Print the state after that frame as JSON", .text = &state_at},
        {"web", "[HOST:]PORT", "Then show it in the page, on this TCP address, until Ctrl-C",
         .text = &replay.viewer.web.listen},
        {"web-page", "DIR", "The built page, instead of the installed one",
         .text = &replay.viewer.web.page},
        {"allow-plain", NULL, "Let clients that do not encrypt watch too",
         .flag = &replay.viewer.allow_plain},
        {0},
    };
    Usage usage = {.command = "springberry replay",
                   .arguments = "FILE",
                   .summary = "Run a recording again, or watch it. Exits 1 if it differs.",
                   .options = options};
    replay.path = options_parse(&usage, argc, argv).items[0];
    if (state_at && !text_to_integer(state_at, 0, INT64_MAX, &replay.state_at)) {
        fprintf(stderr, "%s: --state-at must be a whole number, 0 or more\n", usage.command);
        return EXIT_USAGE;
    }

    Arena arena = {0};
    if (replay.viewer.web.listen && !replay.viewer.web.page)
        replay.viewer.web.page = installed_page(&arena);
    bool matches = replay_file(&replay, &arena);
    decoder_free(&replay.decoder);
    ARRAY_FREE(replay.line);
    arena_free(&replay.scratch);
    arena_free(&arena);
    return matches ? EXIT_SUCCESS : EXIT_FAILURE;
}
