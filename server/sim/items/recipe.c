#include "server/sim/items/recipe.h"

#include "server/sim/grant.h"
#include "server/sim/items/access.h"
#include "server/sim/items/bag.h"
#include "server/sim/items/equipment.h"
#include "server/sim/player.h"

/* The first one counts, except that a fuel, such as the wood of a handle, gives way. */
static const ItemDef *prevailing(const ItemDef *first, const ItemDef *next)
{
    return !first || (next && first->data == DATA_FUEL && next->data != DATA_FUEL) ? next : first;
}

/* Returns whether the bag has enough that is not yet spoken for. */
static bool set_aside(Player *player, ItemAmount wanted, int32_t *taken, const ItemDef **material)
{
    Container *bag = bag_of(player);
    for (size_t i = 0; i < bag->stacks.count && wanted.count > 0; i++) {
        const ItemStack *stack = &bag->stacks.items[i];
        if (!text_equal(stack->item, wanted.item->info.id) || taken[i] == stack->count ||
            bag_holds_anything(&player->session->inventory, stack))
            continue;
        int32_t count = clamp_int(stack->count - taken[i], 0, wanted.count);
        taken[i] += count;
        wanted.count -= count;
        *material =
            prevailing(*material, item_is_material(wanted.item)
                                      ? wanted.item
                                      : equipment_material(player, (Held){bag, i, wanted.item}));
    }
    return wanted.count == 0;
}

static bool product_fits(Player *player, const ItemDef *product, const RecipePlan *plan)
{
    Session *session = player->session;
    if (grant_is_money(product, product->info.type))
        return true;
    const Container *home = inventory_home(&session->inventory, player->name, product->info.type);
    if (home != bag_of(player))
        return inventory_has_room(&session->inventory, home, plan->product);
    Container after = {.capacity = home->capacity};
    after.stacks.items = ARENA_ARRAY(&session->outbox.arena, ItemStack, home->stacks.count);
    for (size_t i = 0; i < home->stacks.count; i++) {
        ItemStack left = home->stacks.items[i];
        left.count -= plan->taken[i];
        if (left.count > 0)
            after.stacks.items[after.stacks.count++] = left;
    }
    return inventory_has_room(&session->inventory, &after, plan->product);
}

Refusal recipe_plan(Player *player, const Recipe *recipe, RecipePlan *plan)
{
    Arena *arena = &player->session->outbox.arena;
    const ItemDef *material = NULL;
    plan->taken = ARENA_ARRAY(arena, int32_t, bag_of(player)->stacks.count);
    ARRAY_EACH (const ItemAmount, wanted, recipe->ingredients)
        if (!set_aside(player, *wanted, plan->taken, &material))
            return (Refusal){"no_ingredients",
                             arena_format(arena, "You need more: %s.", wanted->item->info.name)};
    plan->product = stack_of(recipe->product.item, recipe->product.count, material);
    return product_fits(player, recipe->product.item, plan)
               ? ACCEPTED
               : (Refusal){"full", "Your bag is full."};
}

void recipe_carry_out(Player *player, const Recipe *recipe, const RecipePlan *plan)
{
    Container *bag = bag_of(player);
    for (size_t i = bag->stacks.count; i-- > 0;)
        if (plan->taken[i] > 0)
            inventory_take(&player->session->inventory, bag, i, plan->taken[i],
                           player_cause(player, "craft"));
    const ItemDef *product = recipe->product.item;
    grant(player, (Grant){product, product->info.type, NO_SLOT, .reason = "craft",
                          .instance = plan->product});
}

const RecipeInfo *recipes_describe(const DeskData *desk, Arena *arena)
{
    RecipeInfo *infos = ARENA_ARRAY(arena, RecipeInfo, desk->recipes.count);
    for (size_t i = 0; i < desk->recipes.count; i++) {
        const Recipe *recipe = &desk->recipes.items[i];
        size_t count = recipe->ingredients.count;
        Ingredient *ingredients = ARENA_ARRAY(arena, Ingredient, count);
        for (size_t k = 0; k < count; k++)
            ingredients[k] = (Ingredient){recipe->ingredients.items[k].item->info.id,
                                          recipe->ingredients.items[k].count};
        infos[i] = (RecipeInfo){recipe->id, recipe->product.item->info.id, recipe->product.count,
                                recipe->frames, .ingredients = {ingredients, count}};
    }
    return infos;
}
