/* What is open, and requests about items. */
#include <string.h>

#include "client-sample/lib/client.h"

const SbOpened *sb_opened(const SbClient *client)
{
    return client->opening.open ? &client->opening.shown : NULL;
}

const SbRecipe *sb_recipe_at(const SbClient *client, size_t index)
{
    return index < client->opening.shown.recipe_count ? &client->opening.recipes[index] : NULL;
}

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
