#include "client-sample/play/scene/figures/figure.h"

#include <math.h>
#include <string.h>
#include <strings.h>

/* The row with the entity's look is used, or else the first that fits. */
static const FigureStyle STYLES[] = {
    {SB_ENTITY_PLAYER, NULL, paint_player, 0, STANCE_UPRIGHT, 1.1f, 2.3f},
    {SB_ENTITY_NPC, "beetle", paint_beetle, 0x5a6fc4, STANCE_UPRIGHT, 1.3f, 2.4f},
    {SB_ENTITY_NPC, "moth", paint_moth, 0xe9dcc4, STANCE_UPRIGHT, 1.2f, 2.4f},
    {SB_ENTITY_NPC, "ant", paint_ant, 0xc8643c, STANCE_UPRIGHT, 1.1f, 2.3f},
    {SB_ENTITY_NPC, "snail", paint_snail, 0xc583b8, STANCE_UPRIGHT, 1.8f, 1.9f},
    {SB_ENTITY_NPC, "frog", paint_frog, 0x5dbb63, STANCE_UPRIGHT, 1.8f, 1.9f},
    {SB_ENTITY_NPC, "sign", paint_sign, 0xd9ac6c, STANCE_UPRIGHT, 0.8f, 1.6f},
    {SB_ENTITY_NPC, NULL, paint_grub, 0xb9cf6a, STANCE_UPRIGHT, 1.1f, 2.3f},
    {SB_ENTITY_ACTOR, "ghost", paint_ghost, 0xeef0ff, STANCE_UPRIGHT, 1.2f, 2.1f},
    {SB_ENTITY_ACTOR, "wisp", paint_wisp, 0x6fe0e8, STANCE_UPRIGHT, 0.7f, 1.8f},
    {SB_ENTITY_ACTOR, "butler", paint_butler, 0xc4e8e0, STANCE_UPRIGHT, 1.1f, 2.8f},
    {SB_ENTITY_ACTOR, "bat", paint_bat, 0x7a62b0, STANCE_UPRIGHT, 0.9f, 1.8f},
    {SB_ENTITY_ACTOR, "spider", paint_spider, 0x6a5890, STANCE_UPRIGHT, 1.6f, 1.4f},
    {SB_ENTITY_ACTOR, "rat", paint_rat, 0xa39aa8, STANCE_UPRIGHT, 1.2f, 1.1f},
    {SB_ENTITY_ACTOR, "candle", paint_candle, 0xfff2dc, STANCE_UPRIGHT, 0.7f, 2.1f},
    {SB_ENTITY_ACTOR, "fountain", paint_fountain, 0xb4b8cc, STANCE_UPRIGHT, 2.3f, 2.2f},
    {SB_ENTITY_ACTOR, NULL, paint_imp, 0xc97ad0, STANCE_UPRIGHT, 1, 1.6f},
    {SB_ENTITY_COMPANION, NULL, paint_companion, 0xf7a8c4, STANCE_UPRIGHT, 0.8f, 1},
    {SB_ENTITY_WATER, NULL, paint_shallows, 0x62c4dc, STANCE_FLAT, 0, 0},
    {SB_ENTITY_ITEM, NULL, paint_item, 0, STANCE_UPRIGHT, 0.7f, 1.1f},
    {SB_ENTITY_OBJECT, "tree", paint_tree, 0x5cb454, STANCE_UPRIGHT, 1.6f, 3.4f},
    {SB_ENTITY_OBJECT, "ore_mine", paint_vein, 0xd98a4e, STANCE_UPRIGHT, 1.9f, 1.4f},
    {SB_ENTITY_OBJECT, "chest", paint_chest, 0xb0703c, STANCE_UPRIGHT, 1.5f, 1.2f},
    {SB_ENTITY_OBJECT, "forge", paint_forge, 0xb4664e, STANCE_UPRIGHT, 2, 2.7f},
    {SB_ENTITY_OBJECT, "campfire", paint_campfire, 0, STANCE_UPRIGHT, 1.3f, 1.2f},
    {SB_ENTITY_OBJECT, "anvil", paint_anvil, 0, STANCE_UPRIGHT, 1.5f, 1.3f},
    {SB_ENTITY_OBJECT, NULL, paint_desk, 0xd9ac6c, STANCE_UPRIGHT, 1.8f, 1.5f},
    {SB_ENTITY_ARROW, NULL, paint_flying_arrow, 0xc8d0e0, STANCE_UPRIGHT, 0.5f, 0.3f},
    {SB_ENTITY_SPRING, NULL, paint_spring, 0xf0566a, STANCE_UPRIGHT, 1.5f, 0.9f},
    {SB_ENTITY_COIL, NULL, paint_coil, 0x3f9a4a, STANCE_UPRIGHT, 1.3f, 2.2f},
    {SB_ENTITY_BEEMERANG, NULL, paint_beemerang, 0xffcd3c, STANCE_UPRIGHT, 0.7f, 0.6f},
    {SB_ENTITY_DOOR, NULL, paint_door, 0x4f8f9a, STANCE_BOX, 0, 0},
    {SB_ENTITY_GATE, NULL, paint_gate, 0x7a5236, STANCE_BOX, 0, 0},
    {SB_ENTITY_PLATE, NULL, paint_plate, 0xd0a020, STANCE_FLAT, 0, 0},
    {SB_ENTITY_SWITCH, NULL, paint_switch, 0xf0566a, STANCE_UPRIGHT, 0.8f, 1.4f},
    {SB_ENTITY_CRATE, NULL, paint_crate, 0xc08a4c, STANCE_BOX, 0, 0},
    {SB_ENTITY_EXIT, NULL, paint_exit, 0xfff3b0, STANCE_FLAT, 0, 0},
    {SB_ENTITY_HAZARD, "water", paint_water, 0x4fb0dc, STANCE_POOL, 0, 0},
    {SB_ENTITY_HAZARD, "hole", paint_hole, 0x1b1834, STANCE_POOL, 0, 0},
    {SB_ENTITY_HAZARD, "honey", paint_honey, 0xf2ac2a, STANCE_FLAT, 0, 0},
    {SB_ENTITY_HAZARD, "sand_funnel", paint_funnel, 0xdcc384, STANCE_FLAT, 0, 0},
    {SB_ENTITY_HAZARD, "temp_fire", paint_fire, 0xf2622e, STANCE_BOX, 0, 0},
    {SB_ENTITY_HAZARD, "walkable_spike", paint_spikes, 0xaab2c4, STANCE_FLAT, 0, 0},
    {SB_ENTITY_HAZARD, NULL, paint_spikes, 0xa2558a, STANCE_FLAT, 0, 0},
};

/* An object whose own look is unknown goes by its class, and a desk by its name. */
static bool resembles(const SbItem *item, const char *look)
{
    return strcmp(item->item_class, "crafting_desk") == 0 ? item_mentions(item, look)
                                                          : strcmp(item->item_class, look) == 0;
}

const FigureStyle *figure_style(const SbEntity *entity, const SbItem *item)
{
    const FigureStyle *fallback = NULL;
    for (size_t i = 0; i < COUNT_OF(STYLES); i++) {
        const FigureStyle *style = &STYLES[i];
        if (style->kind != entity->kind)
            continue;
        if (style->look && strcasecmp(style->look, entity->look) == 0)
            return style;
        if (!fallback && (!style->look || (item && resembles(item, style->look))))
            fallback = style;
    }
    return fallback;
}

Pen figure_facing(const Figure *figure)
{
    return pen_scaled(figure->pen, sinf(figure->entity->facing * TURN) < -0.1f ? -1 : 1, 1);
}

float figure_clock(const Figure *figure)
{
    return figure->time + (float)(figure->entity->id % 64) * 0.9f;
}
