/* One entry of a world's item catalogue. docs/make/items.md describes the fields. */
#pragma once

#include "protocol/model/event.h"
#include "server/content/diagnostics.h"

enum { NO_NUMBER = -1 };

typedef struct ItemDef ItemDef;

/* Which of the page's data classes an item's fields come from. */
typedef enum DataType {
    DATA_ITEM,
    DATA_CONTAINER,
    DATA_CONSUMABLE,
    DATA_DESK,
    DATA_EQUIPMENT,
    DATA_MATERIAL,
    DATA_FUEL, /* a material too */
    DATA_PROJECTILE,
    DATA_RESOURCE,
} DataType;

/* An index into the rows of item_classes.def. */
typedef enum ItemClass {
#define ITEM_CLASS(name, ...) CLASS_##name,
#include "server/content/item_classes.def"
#undef ITEM_CLASS
    CLASS_COUNT,
} ItemClass;

typedef struct ItemAmount {
    const ItemDef *item;
    int32_t count;
} ItemAmount;

typedef LIST(ItemAmount) ItemAmounts;

typedef struct Recipe {
    const char *id;
    ItemAmount product;
    ItemAmounts ingredients;
    int32_t frames;
} Recipe;

typedef struct ContainerData {
    int32_t max_slots;
    bool locked;
    const ItemDef *key; /* or NULL */
    Written written;    /* if it is locked */
} ContainerData;

typedef struct ConsumableData {
    int32_t health, stamina; /* what `Amount` restores */
} ConsumableData;

typedef struct DeskData {
    LIST(Recipe) recipes;
    const char *required_tool; /* or NULL */
    int32_t stamina_drain;
    bool needs_fuel;
    const ItemDef *fuel; /* NULL if any fuel will do */
} DeskData;

typedef struct EquipmentData {
    int32_t armor, damage;
    int32_t durability; /* 0 if it never wears out */
    const char *tool;   /* the RequiredToolType that it satisfies, or NULL */
} EquipmentData;

typedef struct MaterialData {
    int32_t durability_bonus, damage_bonus, defense_bonus;
    int32_t burn_frames; /* of one unit of a fuel */
} MaterialData;

typedef struct ProjectileData {
    int32_t life_frames, damage;
} ProjectileData;

typedef struct ResourceData {
    const char *required_tool; /* or NULL */
    const ItemDef *yield;
    int32_t amount;
    ItemAmounts on_destroy;
    int32_t stamina_drain;
    double chance;
    int32_t regrow_frames; /* 0 if it never grows back */
} ResourceData;

struct ItemDef {
    ItemInfo info;       /* what clients are told; `name` and `description` are never NULL */
    int32_t number;      /* the pages' item or medal id, or NO_NUMBER */
    const char *article; /* "a" unless the item says otherwise */
    bool essential;      /* it cannot be dropped, used up or tossed */
    ItemClass item_class;
    const char *class_name; /* as written, without its namespace: "Axe" is a weapon */
    DataType data;
    const ItemDef *made_of; /* the material of an instance that is given none, or NULL */
    union {
        ContainerData container;
        ConsumableData consumable;
        DeskData desk;
        EquipmentData equipment;
        MaterialData material;
        ProjectileData projectile;
        ResourceData resource;
    };
};

static inline bool item_is_material(const ItemDef *item)
{
    return item->data == DATA_MATERIAL || item->data == DATA_FUEL;
}

/* Whether its instances are made of something. */
static inline bool item_takes_material(const ItemDef *item)
{
    return item->data == DATA_EQUIPMENT || item->data == DATA_PROJECTILE;
}

/* Whether it stands in a map as an object rather than being picked up. */
static inline bool item_is_fixture(const ItemDef *item)
{
    return item->item_class == CLASS_chest || item->data == DATA_DESK ||
           item->data == DATA_RESOURCE;
}

/* `count` new ones. Without a `material`, or if it takes none, it is of the item's usual one. */
ItemStack stack_of(const ItemDef *item, int32_t count, const ItemDef *material);
