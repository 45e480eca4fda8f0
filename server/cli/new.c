/* `springberry new`: writes the starter world, which is compiled in. */
#include <dirent.h>
#include <errno.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>

#include "base/embedded.h"
#include "base/text.h"
#include "server/cli/commands.h"
#include "server/cli/options.h"
#include "server/content/schema/editor_files.h"

extern const EmbeddedFile STARTER_WORLD[];

typedef struct Writing {
    ARRAY(const char *) made; /* files and folders, in order, to take back after a failure */
    Arena arena;
    Error error;
} Writing;

static bool fail(Writing *writing, const char *verb, const char *path)
{
    return error_set(&writing->error, "cannot %s %s: %s", verb, path, strerror(errno));
}

/* Hidden files may be there, so that a fresh repository will do. */
static bool check_vacant(Writing *writing, const char *folder)
{
    DIR *listing = opendir(folder);
    if (!listing)
        return errno == ENOENT || fail(writing, "use", folder);
    const struct dirent *entry = readdir(listing);
    while (entry && entry->d_name[0] == '.')
        entry = readdir(listing);
    bool vacant =
        !entry || error_set(&writing->error, "%s already holds %s; name a new or empty folder",
                            folder, entry->d_name);
    closedir(listing);
    return vacant;
}

static bool make_parents(Writing *writing, const char *path)
{
    for (const char *slash = strchr(path + 1, '/'); slash; slash = strchr(slash + 1, '/')) {
        const char *folder = arena_format(&writing->arena, "%.*s", (int)(slash - path), path);
        if (mkdir(folder, 0777) == 0)
            ARRAY_PUSH(writing->made, folder);
        else if (errno != EEXIST)
            return fail(writing, "make", folder);
    }
    return true;
}

static bool write_file(Writing *writing, const char *folder, const EmbeddedFile *file)
{
    const char *path = arena_format(&writing->arena, "%s/%s", folder, file->path);
    if (!make_parents(writing, path))
        return false;
    FILE *out = fopen(path, "wbx");
    if (!out)
        return fail(writing, "write", path);
    ARRAY_PUSH(writing->made, path);
    size_t size = (size_t)(file->end - file->start);
    bool whole = fwrite(file->start, 1, size, out) == size;
    return (fclose(out) == 0 && whole) || fail(writing, "write", path);
}

static bool write_world(Writing *writing, const char *folder)
{
    if (!*folder)
        return error_set(&writing->error, "the folder's name is empty");
    if (!check_vacant(writing, folder))
        return false;
    for (const EmbeddedFile *file = STARTER_WORLD; file->path; file++)
        if (!write_file(writing, folder, file))
            return false;
    return true;
}

/* So that the commands can be pasted, whatever the folder is called. */
static void append_shell_word(TextBuffer *out, const char *word)
{
    static const char PLAIN[] =
        "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_-./";
    const char *quote = word[strspn(word, PLAIN)] ? "'" : "";
    TextBuffer printable = {0};
    text_append_printable(&printable, word);
    text_append(out, quote);
    for (const char *c = text_of(&printable); *c; c++)
        text_append(out, *c == '\'' ? "'\\''" : (char[]){*c, '\0'});
    text_append(out, quote);
    ARRAY_FREE(printable);
}

static bool write_editor_files(const char *folder)
{
    Diagnostics diagnostics = {0};
    bool written = editor_files_write_or_undo(folder, &diagnostics);
    diagnostics_print(&diagnostics, stderr);
    diagnostics_free(&diagnostics);
    if (!written)
        fputs("No world is written. Mend that, and run `springberry new` again.\n", stderr);
    return written;
}

static void print_next_steps(const char *folder)
{
    TextBuffer program = {0}; /* as it was typed, since it need not be installed */
    TextBuffer world = {0};
    append_shell_word(&program, program_invocation_name);
    append_shell_word(&world, folder);
    printf("Wrote a small game. To play it, and to paint it while you play:\n"
           "  %s serve --world %s --db game.db --web 127.0.0.1:8080 --watch\n"
           "  tiled %s/game.tiled-project\n",
           text_of(&program), text_of(&world), text_of(&world));
    ARRAY_FREE(program);
    ARRAY_FREE(world);
}

int command_new(int argc, char **argv)
{
    static const Usage usage = {
        .command = "springberry new",
        .arguments = "DIR",
        .summary = "Write a small game to make your own, in a new or empty folder.",
    };
    const char *folder = options_parse(&usage, argc, argv).items[0];

    Writing writing = {0};
    int status = EXIT_SUCCESS;
    if (!write_world(&writing, folder))
        status = command_fail(usage.command, &writing.error);
    else if (!write_editor_files(folder))
        status = EXIT_FAILURE;
    else
        print_next_steps(folder);
    for (size_t i = writing.made.count; status != EXIT_SUCCESS && i-- > 0;)
        remove(writing.made.items[i]);
    ARRAY_FREE(writing.made);
    arena_free(&writing.arena);
    return status;
}
