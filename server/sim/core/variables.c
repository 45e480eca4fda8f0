#include "server/sim/core/variables.h"

static bool is_scratch(int32_t slot)
{
    return slot >= 0 && slot < SCRATCH_SLOTS;
}

int32_t variable_number(const Player *player, int32_t slot)
{
    return is_scratch(slot) ? player->scratch[slot].number
                            : progress_flagvar(&player->session->progress, slot);
}

void variable_set_number(Player *player, int32_t slot, int32_t value)
{
    if (!is_scratch(slot)) {
        progress_set_flagvar(&player->session->progress, slot, value);
        return;
    }
    player->scratch[slot].number = value;
    player->scratch[slot].item = NULL;
}

void variable_set_item(Player *player, int32_t slot, const ItemDef *item)
{
    player->scratch[slot].number = item->number;
    player->scratch[slot].item = item;
}

const ItemDef *variable_item(const Player *player, int32_t slot, ItemType type)
{
    if (is_scratch(slot) && player->scratch[slot].item)
        return player->scratch[slot].item;
    return world_item_numbered(player->session->world, type, variable_number(player, slot));
}

const char *variable_text(const Player *player, int32_t slot)
{
    if (!is_scratch(slot))
        return progress_flagstring(&player->session->progress, slot);
    return player->scratch[slot].text ? player->scratch[slot].text : "";
}

void variable_set_text(Player *player, int32_t slot, const char *text)
{
    if (!is_scratch(slot)) {
        progress_set_flagstring(&player->session->progress, slot, text);
        return;
    }
    char *old = player->scratch[slot].text;
    player->scratch[slot].text = memory_copy_text(text);
    free(old);
}
