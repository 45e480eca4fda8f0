#include "client-sample/play/art/goods.h"

const char *const SLOT_NAMES[SLOT_COUNT] = {"weapon", "torso", "leggings", "shoes", "off_hand"};

Goods goods_find(const SbClient *client, const char *item, const char *material)
{
    const SbItem *stuff = *material ? sb_find_item(client, material) : NULL;
    return (Goods){*item ? sb_find_item(client, item) : NULL,
                   color_parse(stuff ? stuff->color : "", (Color){0})};
}
