#include "client-sample/lib/world/items.h"

#include "client-sample/lib/convert.h"

static const char *keep(Opening *opening, const char *text)
{
    return arena_text(&opening->arena, or_empty(text));
}

static void begin(Opening *opening, SbOpenedKind kind, int32_t entity, const char *item)
{
    opening_free(opening);
    opening->open = true;
    opening->shown = (SbOpened){kind,       entity,     keep(opening, item), .container = "",
                                .tool = "", .fuel = "", .crafting = ""};
}

static SbRecipe copy_recipe(Opening *opening, const RecipeInfo *recipe)
{
    size_t count = recipe->ingredients.count;
    SbAmount *ingredients = ARENA_ARRAY(&opening->arena, SbAmount, count);
    for (size_t i = 0; i < count; i++) {
        const Ingredient *given = &recipe->ingredients.items[i];
        ingredients[i] = (SbAmount){keep(opening, given->item), given->count};
    }
    SbAmount product = {keep(opening, recipe->item), recipe->count};
    return (SbRecipe){keep(opening, recipe->id), product, ingredients, count, recipe->frames};
}

static void set_fire(Opening *opening, Fire fire, int64_t frame)
{
    opening->shown.fuel_units = fire.units;
    opening->fire_ends_at = (double)frame + fire.frames;
}

static void open_desk(Opening *opening, const DeskInfo *desk, int64_t frame)
{
    begin(opening, SB_OPENED_DESK, desk->entity, desk->item);
    SbRecipe *recipes = ARENA_ARRAY(&opening->arena, SbRecipe, desk->recipes.count);
    for (size_t i = 0; i < desk->recipes.count; i++)
        recipes[i] = copy_recipe(opening, &desk->recipes.items[i]);
    opening->recipes = recipes;
    SbOpened *shown = &opening->shown;
    shown->recipe_count = desk->recipes.count;
    shown->tool = keep(opening, desk->tool);
    shown->stamina = desk->stamina;
    shown->needs_fuel = desk->needs_fuel;
    shown->fuel = keep(opening, desk->fuel);
    set_fire(opening, desk->fire, frame);
}

static void start_crafting(Opening *opening, const Event *event)
{
    for (size_t i = 0; i < opening->shown.recipe_count; i++)
        if (text_equal(opening->recipes[i].id, event->craft.recipe))
            opening->shown.crafting = opening->recipes[i].id;
    opening->craft_began = (double)event->frame;
    opening->craft_frames = fmax(event->craft.frames, 1);
}

void opening_apply_event(Opening *opening, const Event *event)
{
    switch (event->type) {
    case EVENT_JOINED:
    case EVENT_CLOSED:
        opening_free(opening);
        break;
    case EVENT_OPENED:
        begin(opening, event->opened.container ? SB_OPENED_CONTAINER : SB_OPENED_DESK,
              event->opened.entity, event->opened.item);
        opening->shown.container = keep(opening, event->opened.container);
        opening->shown.capacity = event->opened.capacity;
        break;
    case EVENT_DESK:
        open_desk(opening, &event->desk, event->frame);
        break;
    case EVENT_FUEL:
        if (event->fuel.entity == opening->shown.entity)
            set_fire(opening, event->fuel.fire, event->frame);
        break;
    case EVENT_CRAFTING:
        start_crafting(opening, event);
        break;
    case EVENT_CRAFTED:
    case EVENT_CRAFT_INTERRUPTED:
        opening->shown.crafting = "";
        break;
    default:
        break;
    }
}

void opening_advance(Opening *opening, double frame)
{
    if (!opening->open)
        return;
    SbOpened *shown = &opening->shown;
    double fire = shown->fuel_units > 0 ? fmax(opening->fire_ends_at - frame, 0) : 0;
    double done = *shown->crafting ? (frame - opening->craft_began) / opening->craft_frames : 0;
    shown->fuel_seconds = (float)(fire / FRAMES_PER_SECOND);
    shown->progress = (float)fmin(fmax(done, 0), 1);
}

void opening_free(Opening *opening)
{
    arena_free(&opening->arena);
    *opening = (Opening){0};
}
