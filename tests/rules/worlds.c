/* Worlds written from text into a temporary folder. */
#include <ftw.h>
#include <limits.h>
#include <string.h>
#include <sys/stat.h>

#include "tests/rules/game.h"

static const WorldFile DEFAULT_FILES[] = {
    {"world.json", "{format: 1, name: 'Test', start: {map: 'field', position: [0, 0, 0]}}"},
    {"items/basics.json", "[{id: 'leaf', number: 0, item_name: 'Leaf'},"
                          " {id: 'acorn', number: 1, item_name: 'Acorn', article: 'an'},"
                          " {id: 'key', type: 'key', number: 27, item_name: 'Key'},"
                          " {id: 'charm', type: 'medal', number: 5, item_name: 'Charm'}]"},
    {0},
};

static void write_files(const char *folder, const WorldFile *files)
{
    for (; files->path; files++) {
        char path[PATH_MAX];
        snprintf(path, sizeof path, "%s/%s", folder, files->path);
        for (char *slash = path + strlen(folder); (slash = strchr(slash + 1, '/'));) {
            *slash = '\0';
            mkdir(path, 0700);
            *slash = '/';
        }
        FILE *file = fopen(path, "w");
        assert_non_null(file);
        fputs(files->text, file);
        fclose(file);
    }
}

static int remove_entry(const char *path, const struct stat *status, int type, struct FTW *walk)
{
    (void)status, (void)type, (void)walk;
    return remove(path);
}

static World *load_files(const WorldFile *files, Diagnostics *diagnostics)
{
    char folder[] = "/tmp/springberry-rules-XXXXXX";
    assert_non_null(mkdtemp(folder));
    write_files(folder, DEFAULT_FILES);
    write_files(folder, files);
    World *world = world_load(folder, diagnostics);
    nftw(folder, remove_entry, 8, FTW_DEPTH | FTW_PHYS);
    return world;
}

static Game *game_on(World *world, Diagnostics *diagnostics)
{
    if (!world)
        diagnostics_print(diagnostics, stderr);
    diagnostics_free(diagnostics);
    assert_non_null(world);
    Game *game = NEW(Game);
    game->world = world;
    restart(game);
    return game;
}

Game *game_of_files(const WorldFile *files)
{
    Diagnostics diagnostics = {0};
    return game_on(load_files(files, &diagnostics), &diagnostics);
}

Game *game_with(const char *entities)
{
    TextBuffer map = {0};
    text_append_format(&map, "{solids: [" FLOOR "], entities: [%s]}", entities);
    Game *game = game_of({"maps/field.json", text_of(&map)});
    ARRAY_FREE(map);
    return game;
}

Game *game_in(const char *folder)
{
    Diagnostics diagnostics = {0};
    return game_on(world_load(folder, &diagnostics), &diagnostics);
}

const char *faults_of_files(TextBuffer *out, const WorldFile *files)
{
    Diagnostics diagnostics = {0};
    World *world = load_files(files, &diagnostics);
    out->count = 0;
    ARRAY_EACH (const Diagnostic, fault, diagnostics.list)
        text_append_format(out, "%s: %s: %s\n", fault->place,
                           fault->severity == SEVERITY_ERROR ? "error" : "warning", fault->cause);
    if (world)
        world_free(world);
    diagnostics_free(&diagnostics);
    return text_of(out);
}

void game_free(Game *game)
{
    for (size_t i = 0; i < game->guest_count; i++) {
        ARRAY_FREE(game->guests[i].events);
        ARRAY_FREE(game->guests[i].entities);
    }
    session_free(game->session);
    world_free(game->world);
    ARRAY_FREE(game->inputs);
    ARRAY_FREE(game->save);
    ARRAY_FREE(game->ledger);
    ARRAY_FREE(game->warnings);
    arena_free(&game->arena);
    free(game);
}
