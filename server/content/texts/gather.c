#include <ctype.h>
#include <string.h>

#include "server/content/script/passage.h"
#include "server/content/texts/reading.h"

static bool has_words(Script script)
{
    ARRAY_EACH (const Op, op, script)
        for (const char *c = op->source; *op->source != '|' && *c; c++)
            if (isalpha((unsigned char)*c) || (*c & 0x80))
                return true;
    return false;
}

static const char *within_world(const Loader *loader, const char *path)
{
    size_t length = strlen(loader->folder);
    return strncmp(path, loader->folder, length) == 0 ? path + length + strspn(path + length, "/")
                                                      : path;
}

static void add_ops(Loader *loader, const ScriptUse *use, Script ops, TextUse kind)
{
    if (!has_words(ops))
        return;
    TextBuffer source = {0};
    ARRAY_EACH (const Op, op, ops)
        if (kind == USE_PASSAGE || (op->form->does & DOES_SHOW))
            text_append(&source, op->source);
    const char *note = arena_format(&loader->scratch, "%s at %s",
                                    kind == USE_LABEL ? "An answer" : "Said", use->origin.place);
    texts_add(&loader->world->texts,
              (Text){text_of(&source), within_world(loader, use->origin.file), note, .uses = kind});
    ARRAY_FREE(source);
}

static void add_label(Loader *loader, const ScriptUse *use, const Argument *label)
{
    World *world = loader->world;
    Script script = {0};
    if (label->text[0] == '@') {
        script_parse(&world->vocabulary, label_source(label->text, &loader->scratch),
                     &loader->scratch, &script, (ScriptFaults){0});
    } else {
        const Lines *own = use->map ? &use->map->lines : &(Lines){0};
        const Script *line = lines_find(own, &world->common_lines, label);
        script = line ? *line : script;
    }
    add_ops(loader, use, script, USE_LABEL);
}

static void add_script(Loader *loader, const ScriptUse *use)
{
    for (size_t i = 0; i < use->script.count; i++) {
        add_ops(loader, use, passage_at(use->script, i), USE_PASSAGE);
        const Op *op = &use->script.items[i];
        /* A shop's answers are made of built-in lines and items' names. */
        for (size_t n = 0; !use->is_shop_menu && n < op->argument_count; n++)
            if (op->arguments[n].type == ARG_LABEL)
                add_label(loader, use, &op->arguments[n]);
    }
}

static void add_plain(Loader *loader, const char *source, const char *what, const char *id)
{
    if (source && *source)
        texts_add(&loader->world->texts,
                  (Text){source, .note = arena_format(&loader->scratch, "%s %s", what, id)});
}

void texts_gather(Loader *loader)
{
    const World *world = loader->world;
    ARRAY_EACH (const MapDef, map, world->maps)
        add_plain(loader, map->name, "The name of the map", map->id);
    ARRAY_EACH (const ScriptUse, use, loader->scripts)
        add_script(loader, use);
    ARRAY_EACH (const QuestDef, quest, world->quests) {
        add_plain(loader, quest->title, "The title of the quest", quest->id);
        add_plain(loader, quest->text, "The start of the quest", quest->id);
        ARRAY_EACH (const QuestStep, step, quest->steps)
            add_plain(loader, step->text, "A step of the quest", quest->id);
        add_plain(loader, quest->done_text, "The end of the quest", quest->id);
    }
    ARRAY_EACH (const ItemDef, item, world->items) {
        add_plain(loader, item->info.name, "The name of the item", item->info.id);
        add_plain(loader, item->article, "The article before an item, such as", item->info.id);
        add_plain(loader, item->info.description, "The description of the item", item->info.id);
    }
}
