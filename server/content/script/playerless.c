/* Checks that a rule's script, and every line that it can reach, needs no text box and no player.
 */
#include <string.h>

#include "server/content/script/reading.h"

enum { PLAYERS_OWN_FLAGVARS = 2 };

typedef struct Walk {
    Loader *loader;
    const ScriptUse *use;
    NameTable seen; /* the lines that have been queued, by address */
    ARRAY(const Script *) left;
} Walk;

static void queue(Walk *walk, const Script *line)
{
    const char *key = line ? arena_format(&walk->loader->scratch, "%p", (const void *)line) : NULL;
    if (!key || name_table_get(&walk->seen, key))
        return;
    name_table_put(&walk->seen, key, walk);
    ARRAY_PUSH(walk->left, line);
}

static void follow(Walk *walk, const Argument *line)
{
    const World *world = walk->loader->world;
    if (walk->use->map)
        queue(walk, lines_find(&walk->use->map->lines, &world->common_lines, line));
    else
        ARRAY_EACH (const MapDef, map, world->maps)
            queue(walk, lines_find(&map->lines, &world->common_lines, line));
}

/* What the argument needs a player for, or NULL. */
static const char *players_own(const Argument *argument)
{
    if (argument->type == ARG_CONTAINER && argument->number == CONTAINER_BAG)
        return "a bag, which is a player's own";
    if (argument->type == ARG_ITEM && argument->source == FROM_FLAGVAR)
        return "an item by a flagvar, which takes a player";
    if ((argument->type == ARG_FLAGVAR || argument->source == FROM_FLAGVAR) &&
        argument->source != FROM_NAME && argument->number < PLAYERS_OWN_FLAGVARS)
        return "flagvar 0 or 1, which are a player's own";
    if (argument->type == ARG_WHO &&
        (argument->source == FROM_NAME ? text_equal_loosely(argument->text, "caller")
                                       : argument->number < 0))
        return "a player, or whoever they talk to";
    return NULL;
}

static void check_op(Walk *walk, const Op *op)
{
    Origin origin = walk->use->origin;
    if (op->form == walk->loader->world->vocabulary.text) {
        if (op->source[strspn(op->source, " \t\r\n")])
            report_error(origin, "a rule has no text box to show \"%.40s\" in", op->source);
        return;
    }
    if (!op->form->playerless) {
        report_error(origin, "%.80s needs a player or a text box, and a rule has neither",
                     op->source);
        return;
    }
    if (op->appended.count)
        queue(walk, &op->appended);
    for (size_t i = 0; i < op->argument_count; i++) {
        const char *own = players_own(&op->arguments[i]);
        if (own)
            report_error(origin, "%.80s names %s, and a rule has no player", op->source, own);
        if (op->arguments[i].type == ARG_LINE)
            follow(walk, &op->arguments[i]);
    }
}

void script_check_playerless(Loader *loader, const ScriptUse *use)
{
    Walk walk = {loader, .use = use};
    queue(&walk, &use->script);
    for (size_t i = 0; i < walk.left.count; i++) {
        const Script *script = walk.left.items[i];
        ARRAY_EACH (const Op, op, *script)
            check_op(&walk, op);
    }
    name_table_free(&walk.seen);
    ARRAY_FREE(walk.left);
}
