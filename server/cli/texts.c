/* `springberry texts`: writes the template that translators start from. */
#include <stdio.h>
#include <sys/stat.h>

#include "server/cli/commands.h"
#include "server/cli/options.h"
#include "server/content/folder.h"
#include "server/content/texts/po.h"
#include "server/sim/vocabulary.h"

static void print_progress(const Texts *texts, const Language *language)
{
    size_t done = 0;
    ARRAY_EACH (Text *const, text, texts->all)
        done += language_find(language, *text) != NULL;
    printf("%s: %zu of %zu translated%s\n", language->code, done, texts->all.count,
           language->machine_made ? ", by a machine" : "");
}

static bool write_template(World *world, const char *folder, Diagnostics *diagnostics)
{
    Texts *texts = &world->texts;
    texts_add_built_in(texts);
    Listings listings = {0};
    const char *translations = folder_path(&listings, folder, TRANSLATIONS_FOLDER);
    mkdir(translations, 0777); /* if it fails, writing says why */
    const char *path = arena_format(&texts->arena, "%s/texts.pot", translations);
    listings_free(&listings);
    if (!po_write_template(texts, world->name, (Origin){diagnostics, path, ""}))
        return false;
    printf("Wrote %zu texts to %s\n", texts->all.count, text_quote(path).text);
    for (size_t i = 1; i < texts->languages.count; i++)
        print_progress(texts, &texts->languages.items[i]);
    return true;
}

int command_texts(int argc, char **argv)
{
    static const Usage usage = {
        .command = "springberry texts",
        .arguments = "DIR",
        .summary = "Write all that the world in DIR says to its translations/texts.pot, and tell "
                   "how much each language has translated.",
    };
    const char *folder = options_parse(&usage, argc, argv).items[0];
    Diagnostics diagnostics = {0};
    World *world = world_load(folder, &diagnostics);
    bool written = world && write_template(world, folder, &diagnostics);
    if (!written)
        diagnostics_print(&diagnostics, stderr);
    world_free(world);
    diagnostics_free(&diagnostics);
    return written ? EXIT_SUCCESS : EXIT_FAILURE;
}
