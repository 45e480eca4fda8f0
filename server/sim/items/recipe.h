/* Turning what is in a player's bag into a recipe's product. */
#pragma once

#include "server/sim/items/rules.h"

/* It holds only until the bag changes or the step ends. */
typedef struct RecipePlan {
    int32_t *taken; /* from each stack of the bag */
    ItemStack product;
} RecipePlan;

/* Changes nothing. It refuses if an ingredient is short, or if the product would not fit once the
 * ingredients are gone. */
Refusal recipe_plan(Player *player, const Recipe *recipe, RecipePlan *plan);

void recipe_carry_out(Player *player, const Recipe *recipe, const RecipePlan *plan);

/* What clients are told of each of a desk's recipes. */
const RecipeInfo *recipes_describe(const DeskData *desk, Arena *arena);
