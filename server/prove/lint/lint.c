#include "server/prove/lint/lint.h"

#include "server/prove/lint/linter.h"
#include "server/prove/route.h"

static void index_world(Linter *linter)
{
    ARRAY_EACH (const WrittenScript, one, linter->world->scripts)
        if (one->script.count)
            ARRAY_PUSH(linter->sites,
                       (Site){one->script, one->map, origin_at(linter->diagnostics, one->written)});
    ARRAY_EACH (Site, site, linter->sites)
        name_table_put(&linter->by_address,
                       arena_format(&linter->arena, "%p", (const void *)site->script.items), site);
    ARRAY_EACH (const ItemDef, item, linter->world->items)
        loose_table_put(&linter->items, item->info.id, (void *)item);
}

static void lint_goal(const Linter *linter)
{
    const World *world = linter->world;
    if (world->has_goal && goal_holds_at_start(world, &world->goal))
        report_finding(origin_at(linter->diagnostics, (Written){world->file, "goal"}),
                       FINDING_TRIVIAL_GOAL,
                       "the goal already holds when the game starts; it should hold only once the "
                       "game is won");
}

void lint_world(const World *world, Diagnostics *diagnostics)
{
    Linter linter = {world, .diagnostics = diagnostics};
    index_world(&linter);
    lint_flags(&linter);
    lint_bars(&linter);
    lint_redirects(&linter);
    lint_rewards(&linter);
    lint_losable_items(&linter);
    lint_goal(&linter);
    ARRAY_FREE(linter.sites);
    name_table_free(&linter.by_address);
    loose_table_free(&linter.items);
    arena_free(&linter.arena);
}
