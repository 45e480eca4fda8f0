#include <fcntl.h>
#include <string.h>
#include <unistd.h>

#include "base/file.h"
#include "base/random.h"
#include "server/host/recording/archive.h"
#include "server/host/recording/layout.h"
#include "server/host/recording/recorder.h"
#include "server/sim/digest.h"
#include "tests/test.h"

#define WORLD SOURCE_ROOT "/tests/worlds/first-steps"

static const Request CHAT = {REQUEST_CHAT, .chat = "hello"};
static const Order GIFT = {ORDER_GIVE_MONEY, "Ana", .money = 5};
static const Input INPUTS[] = {
    {INPUT_JOIN, 15, .name = "Ana"},       {INPUT_COMMAND, 15, .command = {-127, 5, BUTTON_JUMP}},
    {INPUT_REQUEST, 15, .request = &CHAT}, {INPUT_ADMIN, 0, .order = &GIFT},
    {.type = INPUT_LEAVE, .seat = 15},
};

/* Two blocks, each of one step with every kind of input. */
static Bytes sample(void)
{
    Bytes file = {0};
    Encoder encoder = {0};
    encode_header(&file,
                  &(RecordingHeader){"1", "/w", -1, "party", 7, INT64_MIN, {0}, CURRENT_RULES});
    RecordingEntry step = {
        .type = ENTRY_STEP, .inputs = {INPUTS, COUNT_OF(INPUTS)}, .check = 0xBEEF};
    encoder_add(&encoder, &step);
    encoder_take_block(&encoder, &file);
    encoder_add(&encoder, &step);
    encoder_add(&encoder, &(RecordingEntry){.type = ENTRY_END});
    encoder_take_block(&encoder, &file);
    encoder_free(&encoder);
    return file;
}

/* The type of the last entry, or -1 if the bytes are refused. */
static int ending_of(const void *bytes, size_t size)
{
    uint8_t *exact = memcpy(memory_alloc(size ? size : 1, 1), bytes, size);
    Decoder decoder;
    RecordingEntry entry = {0};
    Error error;
    bool readable = decoder_open(&decoder, (Slice){exact, size}, &error);
    while (readable && (entry.type == ENTRY_STEP || entry.type == ENTRY_HASH))
        readable = decoder_next(&decoder, &entry, &error);
    decoder_free(&decoder);
    free(exact);
    return readable ? (int)entry.type : -1;
}

TEST(every_kind_of_input_comes_back)
{
    Bytes file = sample();
    Decoder decoder;
    Error error;
    assert_true(decoder_open(&decoder, (Slice){file.items, file.count}, &error));
    assert_true(decoder.header.seed == INT64_MIN);
    for (int i = 0; i < 2; i++) {
        RecordingEntry entry;
        assert_true(decoder_next(&decoder, &entry, &error));
        assert_int_equal(entry.check, 0xBEEF);
        assert_int_equal(entry.inputs.count, COUNT_OF(INPUTS));
        const Input *inputs = entry.inputs.items;
        for (size_t n = 0; n < COUNT_OF(INPUTS); n++)
            assert_true(inputs[n].type == INPUTS[n].type && inputs[n].seat == INPUTS[n].seat);
        assert_string_equal(inputs[0].name, "Ana");
        assert_memory_equal(&inputs[1].command, &INPUTS[1].command, sizeof(Command));
        assert_true(shape_equal(&REQUEST_SHAPE, inputs[2].request, &CHAT));
        assert_true(shape_equal(&ORDER_SHAPE, inputs[3].order, &GIFT));
    }
    decoder_free(&decoder);
    ARRAY_FREE(file);
}

TEST(an_idle_step_takes_three_bytes_and_a_join_request_none)
{
    Encoder encoder = {0};
    encoder_add(&encoder, &(RecordingEntry){.type = ENTRY_STEP, .inputs = {&INPUTS[1], 1}});
    size_t before = encoder.block.count;
    Request join = {REQUEST_JOIN, .join.token = "secret"};
    Input inputs[] = {INPUTS[1], {INPUT_REQUEST, 0, .request = &join}};
    encoder_add(&encoder, &(RecordingEntry){.type = ENTRY_STEP, .inputs = {inputs, 2}});
    assert_int_equal(encoder.block.count - before, 3);
    encoder_free(&encoder);
}

TEST(any_cut_after_the_header_is_a_cut_and_any_flipped_bit_is_refused)
{
    Bytes file = sample();
    size_t header_end =
        MAGIC_SIZE + WORD_SIZE + BLOCK_HEAD_SIZE + file.items[MAGIC_SIZE + WORD_SIZE];
    assert_int_equal(ending_of(file.items, file.count), ENTRY_END);
    for (size_t at = 0; at < file.count; at++) {
        assert_int_equal(ending_of(file.items, at), at < header_end ? -1 : ENTRY_CUT);
        for (int bit = 0; bit < 8; bit++) {
            file.items[at] ^= (uint8_t)(1 << bit);
            assert_int_equal(ending_of(file.items, file.count), -1);
            file.items[at] ^= (uint8_t)(1 << bit);
        }
    }
    ARRAY_FREE(file);
}

TEST(nonsense_with_good_checksums_is_read_or_refused)
{
    Random random = {1};
    int refused = 0;
    for (int round = 0; round < 5000; round++) {
        Bytes file = {0};
        Encoder encoder = {0};
        encode_header(&file, &(RecordingHeader){.program = "", .world = "", .session = ""});
        encoder_add(&encoder,
                    &(RecordingEntry){.type = ENTRY_STEP, .inputs = {INPUTS, COUNT_OF(INPUTS)}});
        uint32_t at = random_below(&random, (uint32_t)encoder.block.count);
        encoder.block.items[at] = (uint8_t)random_next(&random);
        encoder_take_block(&encoder, &file);
        refused += ending_of(file.items, file.count) < 0;
        encoder_free(&encoder);
        ARRAY_FREE(file);
    }
    assert_in_range(refused, 1, 4999);
}

TEST(the_hash_sees_the_seed_and_one_step_sees_a_changed_command)
{
    Diagnostics diagnostics = {0};
    World *world = world_load(WORLD, &diagnostics);
    Arena scratch = {0};
    uint64_t checks[4];
    uint64_t hashes[4];
    for (int run = 0; run < 4; run++) {
        Session *session = session_create(world, (SaveRecords){0}, 0, run == 2);
        Input inputs[] = {INPUTS[0], {INPUT_COMMAND, 15, .command.x = run == 3 ? 90 : 100}};
        Outcome outcome = session_step(session, inputs, 2);
        checks[run] = session_hash_step(session, &outcome, 0);
        hashes[run] = session_hash(session, 0, &scratch);
        session_free(session);
        assert_int_equal(checks[run] == checks[0], run < 2);
        assert_int_equal(hashes[run] == hashes[0], run < 2);
    }
    arena_free(&scratch);
    world_free(world);
    diagnostics_free(&diagnostics);
}

static bool exists(const Archive *archive, const char *name)
{
    return faccessat(archive->folder, name, F_OK, 0) == 0;
}

static void add_to_archive(Archive *archive, const char *name, const char *text)
{
    Error error;
    ArchiveFile *file = archive_create(archive, name, &error);
    assert_true(
        archive_append(archive, file, (Slice){(const uint8_t *)text, strlen(text)}, &error));
    archive_finish(archive, file);
}

TEST(space_is_made_from_our_oldest_finished_files_only)
{
    static const char *const NAMES[] = {"20000101T000000.000Z-foreign-00000000.sbrec",
                                        "0-renamed.sbrec", "20010101T000000.000Z-a-00000000.sbrec",
                                        "20020101T000000.000Z-a-00000000.sbrec"};
    char folder[] = "/tmp/springberry-XXXXXX";
    Archive archive;
    Error error;
    assert_true(archive_open(&archive, mkdtemp(folder), 100, &error));
    for (size_t i = 0; i < COUNT_OF(NAMES); i++)
        add_to_archive(&archive, NAMES[i], i == 0 ? "some notes" : RECORDING_MAGIC);
    archive_close(&archive);

    assert_true(archive_open(&archive, folder, 20, &error));
    ArchiveFile *growing = archive_create(&archive, "new", &error);
    Slice ten = {(const uint8_t *)"0123456789", 10};
    assert_true(archive_append(&archive, growing, ten, &error));
    assert_true(!exists(&archive, NAMES[2]) && exists(&archive, NAMES[3]));
    assert_true(archive_append(&archive, growing, ten, &error));
    assert_false(archive_append(&archive, growing, ten, &error));
    assert_non_null(strstr(error.message, "--record-total"));
    assert_int_equal(unlinkat(archive.folder, NAMES[0], 0), 0);
    assert_int_equal(unlinkat(archive.folder, NAMES[1], 0), 0);
    assert_int_equal(unlinkat(archive.folder, "new", 0), 0);
    archive_close(&archive);
    assert_int_equal(rmdir(folder), 0);
}

/* Records well over a MiB, and returns what was logged. */
static char *record_at_length(RecorderOptions options, bool remove_folder)
{
    char *logged;
    size_t logged_size;
    Log log = {.stream = open_memstream(&logged, &logged_size)};
    Diagnostics diagnostics = {0};
    World *world = world_load(options.world, &diagnostics);
    Recorder *recorder = recorder_open(&options, &log, &(Error){0});
    if (remove_folder)
        assert_int_equal(rmdir(options.folder), 0);
    Session *session = session_create(world, (SaveRecords){0}, 0, 0);
    Recording *recording = recording_start(recorder, session, (RecordingHeader){.session = "a"});
    Input inputs[48] = {0};
    for (int frame = 0; frame < 8000; frame++) {
        for (size_t i = 0; i < COUNT_OF(inputs); i++)
            inputs[i] = (Input){INPUT_COMMAND, 0, .command.x = (int8_t)(frame % 2)};
        Outcome outcome = session_step(session, inputs, COUNT_OF(inputs));
        recording_step(recording, inputs, COUNT_OF(inputs), &outcome);
    }
    recording_finish(recording);
    recorder_close(recorder);
    session_free(session);
    world_free(world);
    diagnostics_free(&diagnostics);
    fclose(log.stream);
    return logged;
}

TEST(a_session_that_never_steps_leaves_no_file)
{
    char folder[] = "/tmp/springberry-XXXXXX";
    Log log = {0};
    Diagnostics diagnostics = {0};
    World *world = world_load(WORLD, &diagnostics);
    RecorderOptions options = {mkdtemp(folder), WORLD, 1, 8};
    Recorder *recorder = recorder_open(&options, &log, &(Error){0});
    Session *session = session_create(world, (SaveRecords){0}, 0, 0);
    recording_finish(recording_start(recorder, session, (RecordingHeader){.session = "a"}));
    recorder_close(recorder);
    assert_int_equal(rmdir(folder), 0);
    session_free(session);
    world_free(world);
    diagnostics_free(&diagnostics);
}

TEST(a_recording_stops_within_its_limit_and_says_so)
{
    char folder[] = "/tmp/springberry-XXXXXX";
    char *logged = record_at_length((RecorderOptions){mkdtemp(folder), WORLD, 1, 8}, false);
    assert_non_null(strstr(logged, "it has reached --record-limit"));
    free(logged);

    Archive archive;
    Error error;
    Arena arena = {0};
    FileBytes file;
    assert_true(archive_open(&archive, folder, 0, &error));
    assert_int_equal(archive.files.count, 1);
    const char *path = arena_format(&arena, "%s/%s", folder, archive.files.items[0]->name);
    assert_true(file_read(path, MIB, &arena, &file, &error));
    assert_int_equal(ending_of(file.bytes, file.size), ENTRY_STOPPED);
    unlink(path);
    rmdir(folder);
    archive_close(&archive);
    arena_free(&arena);
}

TEST(a_failing_disk_ends_the_recording_with_one_warning)
{
    char folder[] = "/tmp/springberry-XXXXXX";
    char *logged = record_at_length((RecorderOptions){mkdtemp(folder), WORLD, 8, 8}, true);
    assert_non_null(strstr(logged, "ends early: No such file or directory"));
    assert_ptr_equal(strchr(logged, '\n'), strrchr(logged, '\n'));
    free(logged);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_kind_of_input_comes_back),
        cmocka_unit_test(an_idle_step_takes_three_bytes_and_a_join_request_none),
        cmocka_unit_test(any_cut_after_the_header_is_a_cut_and_any_flipped_bit_is_refused),
        cmocka_unit_test(nonsense_with_good_checksums_is_read_or_refused),
        cmocka_unit_test(the_hash_sees_the_seed_and_one_step_sees_a_changed_command),
        cmocka_unit_test(space_is_made_from_our_oldest_finished_files_only),
        cmocka_unit_test(a_session_that_never_steps_leaves_no_file),
        cmocka_unit_test(a_recording_stops_within_its_limit_and_says_so),
        cmocka_unit_test(a_failing_disk_ends_the_recording_with_one_warning),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
