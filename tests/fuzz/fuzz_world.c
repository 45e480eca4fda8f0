/* A world's files, separated by form feeds. One that loads is then played for a moment. */
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "server/sim/session.h"
#include "server/sim/vocabulary.h"
#include "tests/fuzz/fuzz.h"

static const char *const FOLDERS[] = {"maps", "items", "companions", "maps/a", "maps/a/path"};
static const char *const FILES[] = {
    "world.json",           "maps/a.json",          "items/items.json",
    "companions/pack.json", "maps/a/characterinfo", "maps/a/observerinfo",
    "maps/a/eventinfo",     "maps/a/railinfo",      "maps/a/path/p",
};

static void write_files(const char *root, const uint8_t *data, size_t size, Arena *arena)
{
    for (size_t i = 0; i < COUNT_OF(FOLDERS); i++)
        mkdir(arena_format(arena, "%s/%s", root, FOLDERS[i]), 0700);
    for (size_t i = 0, at = 0; i < COUNT_OF(FILES) && at < size; i++) {
        const uint8_t *end = memchr(data + at, '\f', size - at);
        size_t length = end ? (size_t)(end - data) - at : size - at;
        FILE *file = length ? fopen(arena_format(arena, "%s/%s", root, FILES[i]), "w") : NULL;
        if (file) {
            fwrite(data + at, 1, length, file);
            fclose(file);
        }
        at += length + 1;
    }
}

static void remove_files(const char *root, Arena *arena)
{
    for (size_t i = 0; i < COUNT_OF(FILES); i++)
        unlink(arena_format(arena, "%s/%s", root, FILES[i]));
    for (size_t i = COUNT_OF(FOLDERS); i-- > 0;)
        rmdir(arena_format(arena, "%s/%s", root, FOLDERS[i]));
    rmdir(root);
}

/* Walks east, pressing every button and answering whatever is asked. */
static void play(const World *world)
{
    static const Request ANSWERS[] = {{.type = REQUEST_CONFIRM}, {.type = REQUEST_CHOOSE}};
    Session *session = session_create(world, (SaveRecords){0}, 0, 1);
    session_step(session, &(Input){INPUT_JOIN, 0, .name = "Ana"}, 1);
    for (int frame = 0; frame < 4 * FRAMES_PER_SECOND; frame++) {
        Command command = {FULL_STICK, 0, (uint8_t)(frame % 8 ? 0 : 1 << (frame / 8 % 2 + 1))};
        const Input inputs[] = {{INPUT_COMMAND, 0, .command = command},
                                {INPUT_REQUEST, 0, .request = &ANSWERS[frame % 2]}};
        session_step(session, inputs, COUNT_OF(inputs));
        session_view(session, 0);
    }
    session_step(session, &(Input){.type = INPUT_LEAVE}, 1);
    session_free(session);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    Arena arena = {0};
    const char *parent = getenv("TMPDIR");
    char *root = mkdtemp(arena_format(&arena, "%s/springberry-XXXXXX", parent ? parent : "/tmp"));
    fuzz_require(root != NULL);
    write_files(root, data, size, &arena);
    Diagnostics diagnostics = {0};
    World *world = world_load(root, &diagnostics);
    remove_files(root, &arena);

    fuzz_require((world == NULL) == (diagnostics.errors > 0));
    if (world)
        play(world);
    world_free(world);
    diagnostics_free(&diagnostics);
    arena_free(&arena);
    return 0;
}
