/* Holding an item up, and the dialogue that announces it. */
#include <string.h>

#include "server/sim/player.h"

static const struct {
    const char *sound, *backing;
} FANFARES[] = {
    [ITEM_STANDARD] = {"ItemGet0", "#00b2b2"},
    [ITEM_KEY] = {"ItemGet1", "#ff4c66"},
    [ITEM_MEDAL] = {"ItemGet2", "#ff7f00"},
    [ITEM_BERRY] = {"ItemGet3", "#00ffff"},
};

/* A medal is announced as one, unless its name already ends by saying so. */
static const char *announced_name(Arena *arena, const ItemDef *item, ItemType type)
{
    const char *name = item->info.name;
    const char *space = strrchr(name, ' ');
    if (type != ITEM_MEDAL || text_equal_loosely(space ? space : name, "medal"))
        return name;
    return arena_format(arena, "%s Medal", name);
}

void pickup_present(Player *player, const ItemDef *item, ItemType type)
{
    variable_set_item(player, 0, item);
    variable_set_text(player, 0, announced_name(&player->session->outbox.arena, item, type));
    variable_set_text(player, 1, item->article);
    stage_announce(player->stage, &(Event){EVENT_CUE, .cue = {"backing", seat_entity(player->seat),
                                                              0, FANFARES[type].backing}});
    if (type != ITEM_BERRY)
        player_show(player, "description", 0, item->info.description);
    player_cue(player, FANFARES[type].sound);
}
