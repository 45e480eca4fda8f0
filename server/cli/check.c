/* `springberry check`: lists every fault of a world. */
#include <stdio.h>

#include "base/text.h"
#include "server/cli/commands.h"
#include "server/cli/options.h"
#include "server/content/world.h"
#include "server/prove/lint/lint.h"
#include "server/prove/reason/reason.h"
#include "server/sim/vocabulary.h"

static void append_count(TextBuffer *out, size_t count, const char *one, const char *many)
{
    text_append_format(out, "%zu %s", count, count == 1 ? one : many);
}

static void append_contents(TextBuffer *out, const World *world)
{
    size_t entities = 0;
    for (size_t i = 0; i < world->maps.count; i++)
        entities += world->maps.items[i].entities.count;
    text_append_printable(out, world->name);
    text_append(out, ": ");
    append_count(out, world->maps.count, "map, ", "maps, ");
    append_count(out, entities, "entity, ", "entities, ");
    append_count(out, world->items.count, "item; ", "items; ");
}

static void print_summary(const World *world, const Diagnostics *diagnostics)
{
    TextBuffer out = {0};
    if (world)
        append_contents(&out, world);
    append_count(&out, diagnostics->errors, "error, ", "errors, ");
    append_count(&out, diagnostics->warnings, "warning", "warnings");
    puts(text_of(&out));
    ARRAY_FREE(out);
}

static void study_design(const World *world, Diagnostics *diagnostics)
{
    lint_world(world, diagnostics);
    Reasoning *reasoning = reason_about(world);
    reasoning_report(reasoning, diagnostics);
    reasoning_free(reasoning);
}

int command_check(int argc, char **argv)
{
    bool strict = false;
    const Option options[] = {
        {.name = "strict", .help = "Exit 1 on warnings too", .flag = &strict},
        {0},
    };
    const Usage usage = {
        .command = "springberry check",
        .arguments = "DIR",
        .summary = "List every fault of the world in DIR. Exits 1 if any is an error.",
        .options = options,
    };
    Arguments arguments = options_parse(&usage, argc, argv);

    Diagnostics diagnostics = {0};
    World *world = world_load(arguments.items[0], &diagnostics);
    if (world)
        study_design(world, &diagnostics);
    int status = world && !(strict && diagnostics.warnings > 0) ? EXIT_SUCCESS : EXIT_FAILURE;
    diagnostics_print(&diagnostics, stdout);
    print_summary(world, &diagnostics);
    world_free(world);
    diagnostics_free(&diagnostics);
    return status;
}
