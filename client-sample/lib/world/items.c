#include "client-sample/lib/world/items.h"

#include <string.h>

#include "client-sample/lib/client.h"
#include "client-sample/lib/convert.h"

/* ---- What is open ---- */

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

const SbOpened *sb_opened(const SbClient *client)
{
    return client->opening.open ? &client->opening.shown : NULL;
}

const SbRecipe *sb_recipe_at(const SbClient *client, size_t index)
{
    return index < client->opening.shown.recipe_count ? &client->opening.recipes[index] : NULL;
}

/* ---- Requests ---- */

/* Anything longer names nothing, and could make a message that the server hangs up on. */
static bool is_name(const char *text)
{
    enum { MOST_BYTES = 256 };
    return text && strlen(text) <= MOST_BYTES && text_is_utf8(text, strlen(text));
}

static bool ask(SbClient *client, RequestType type, ItemRequest request)
{
    if (client->state != SB_STATE_PLAYING)
        return false;
    request.serial = ++client->last_serial;
    client_request(client, &(Request){.type = type, .item = request});
    return true;
}

static bool ask_about(SbClient *client, RequestType type, size_t index, ItemRequest request)
{
    const SbStack *stack = sb_stack_at(client, request.from, index);
    if (!stack)
        return false;
    request.index = (int32_t)index;
    request.item = stack->item;
    request.held = stack->count;
    return ask(client, type, request);
}

static int32_t as_index(size_t index)
{
    return index < INT32_MAX ? (int32_t)index : INT32_MAX;
}

bool sb_move(SbClient *client, const char *from, size_t index, int32_t count, const char *to,
             size_t onto)
{
    ItemRequest request = {.from = from, .count = count, .to = to, .onto = as_index(onto)};
    return is_name(to) && ask_about(client, REQUEST_MOVE, index, request);
}

bool sb_split(SbClient *client, const char *from, size_t index, int32_t count)
{
    return ask_about(client, REQUEST_SPLIT, index, (ItemRequest){.from = from, .count = count});
}

bool sb_merge(SbClient *client, const char *from, size_t index, const char *to, size_t onto)
{
    ItemRequest request = {.from = from, .to = to, .onto = as_index(onto)};
    return is_name(to) && ask_about(client, REQUEST_MERGE, index, request);
}

bool sb_drop(SbClient *client, const char *from, size_t index, int32_t count)
{
    return ask_about(client, REQUEST_DROP, index, (ItemRequest){.from = from, .count = count});
}

bool sb_use(SbClient *client, const char *from, size_t index)
{
    return ask_about(client, REQUEST_USE, index, (ItemRequest){.from = from});
}

bool sb_close(SbClient *client)
{
    return ask(client, REQUEST_CLOSE, (ItemRequest){0});
}

bool sb_lock(SbClient *client, bool locked)
{
    return ask(client, REQUEST_LOCK, (ItemRequest){.locked = locked});
}

bool sb_attack(SbClient *client)
{
    return ask(client, REQUEST_ATTACK, (ItemRequest){0});
}

bool sb_craft(SbClient *client, const char *recipe)
{
    return is_name(recipe) && ask(client, REQUEST_CRAFT, (ItemRequest){.recipe = recipe});
}

bool sb_add_fuel(SbClient *client, const char *from, size_t index, int32_t count)
{
    return ask_about(client, REQUEST_ADD_FUEL, index, (ItemRequest){.from = from, .count = count});
}
