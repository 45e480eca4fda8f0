/* `springberry schemas`: writes the files that teach editors about a world. */
#include <stdio.h>
#include <stdlib.h>

#include "server/cli/commands.h"
#include "server/cli/options.h"
#include "server/content/schema/editor_files.h"
#include "server/content/world.h"

int command_schemas(int argc, char **argv)
{
    static const Usage usage = {
        .command = "springberry schemas",
        .arguments = "DIR",
        .summary = "Write or refresh the JSON Schemas and the Tiled project of the world in DIR.",
    };
    const char *folder = options_parse(&usage, argc, argv).items[0];

    Diagnostics diagnostics = {0};
    if (world_file_in(folder, &diagnostics.arena))
        editor_files_write(folder, &diagnostics);
    else
        report_error((Origin){&diagnostics, folder, ""},
                     "this is not a world's folder: it has no world.json");
    diagnostics_print(&diagnostics, stderr);
    int status = diagnostics.errors ? EXIT_FAILURE : EXIT_SUCCESS;
    if (status == EXIT_SUCCESS)
        puts("The schemas and the Tiled project are up to date.");
    diagnostics_free(&diagnostics);
    return status;
}
