#include "server/content/item_def.h"

ItemStack stack_of(const ItemDef *item, int32_t count, const ItemDef *material)
{
    ItemStack stack = {.item = item->info.id, .count = count};
    if (!material || !item_takes_material(item))
        material = item->made_of;
    stack.material = material ? material->info.id : NULL;
    if (item->data == DATA_EQUIPMENT && item->equipment.durability > 0)
        stack.durability = clamp_int((int64_t)item->equipment.durability +
                                         (material ? material->material.durability_bonus : 0),
                                     1, INT32_MAX);
    return stack;
}
