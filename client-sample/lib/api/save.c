/* The catalogue and the save. */
#include "client-sample/lib/client.h"
#include "client-sample/lib/convert.h"
#include "protocol/model/stamina.h"

const SbItem *sb_item_at(const SbClient *client, size_t index)
{
    return index < client->mirror.items.count ? &client->mirror.items.items[index] : NULL;
}

const SbItem *sb_find_item(const SbClient *client, const char *id)
{
    for (size_t i = 0; i < client->mirror.items.count; i++)
        if (text_equal(client->mirror.items.items[i].id, id))
            return &client->mirror.items.items[i];
    return NULL;
}

const char *sb_item_asset(const SbItem *item, const char *role)
{
    for (size_t i = 0; item && i < item->asset_count; i++)
        if (text_equal(item->assets[i].role, role))
            return item->assets[i].name;
    return "";
}

int32_t sb_item_stat(const SbItem *item, const char *name)
{
    for (size_t i = 0; item && i < item->stat_count; i++)
        if (text_equal(item->stats[i].name, name))
            return item->stats[i].value;
    return 0;
}

bool sb_blackout(const SbClient *client)
{
    return mirror_find(&client->mirror, (MirrorKey){.type = RECORD_BLACKOUT}).value;
}

int32_t sb_money(const SbClient *client)
{
    return mirror_find(&client->mirror, (MirrorKey){.type = RECORD_MONEY}).value;
}

int32_t sb_health(const SbClient *client)
{
    return client->mirror.health;
}

int32_t sb_max_health(const SbClient *client)
{
    return client->mirror.max_health;
}

static int64_t frame_now(const SbClient *client)
{
    int64_t now = (int64_t)client->stats.clock;
    return now > client->mirror.saved_at ? now : client->mirror.saved_at;
}

bool sb_timer_at(const SbClient *client, size_t index, SbTimer *timer)
{
    const Mirror *mirror = &client->mirror;
    int64_t now = frame_now(client);
    for (size_t i = mirror_first(mirror, RECORD_TIMER);
         i < mirror->entries.count && mirror->entries.items[i].key.type == RECORD_TIMER; i++) {
        const MirrorEntry *entry = &mirror->entries.items[i];
        if (entry->value <= 0 || entry->until <= now || index-- > 0)
            continue;
        *timer = (SbTimer){entry->key.container, entry->value,
                           clamp_int(entry->until - now, 0, entry->value)};
        return true;
    }
    return false;
}

static int32_t named_value(const SbClient *client, SlotKind kind, const char *name)
{
    return mirror_find(&client->mirror,
                       (MirrorKey){RECORD_NAMED, .slot = (int32_t)kind, .container = name})
        .value;
}

bool sb_named_flag(const SbClient *client, const char *name)
{
    return named_value(client, SLOT_FLAG, name);
}

int32_t sb_named_variable(const SbClient *client, const char *name)
{
    return named_value(client, SLOT_VARIABLE, name);
}

bool sb_named_at(const SbClient *client, size_t index, SbNamed *named)
{
    const Mirror *mirror = &client->mirror;
    size_t first = mirror_first(mirror, RECORD_NAMED);
    if (index >= mirror->entries.count - first ||
        mirror->entries.items[first + index].key.type != RECORD_NAMED)
        return false;
    const MirrorEntry *entry = &mirror->entries.items[first + index];
    *named = (SbNamed){SLOT_KIND_NAMES[entry->key.slot], entry->key.container, entry->key.area,
                       entry->value, entry->numbered};
    return true;
}

int32_t sb_stamina(const SbClient *client)
{
    const Mirror *mirror = &client->mirror;
    return stamina_at(frame_now(client), mirror->rested_at, mirror->max_stamina);
}

int32_t sb_max_stamina(const SbClient *client)
{
    return client->mirror.max_stamina;
}

bool sb_flag(const SbClient *client, int32_t slot)
{
    return mirror_find(&client->mirror, (MirrorKey){RECORD_FLAG, .slot = slot}).value;
}

bool sb_regional_flag(const SbClient *client, int32_t area, int32_t slot)
{
    return mirror_find(&client->mirror,
                       (MirrorKey){RECORD_REGIONAL_FLAG, .area = area, .slot = slot})
        .value;
}

bool sb_berry_flag(const SbClient *client, int32_t slot)
{
    return mirror_find(&client->mirror, (MirrorKey){RECORD_BERRY_FLAG, .slot = slot}).value;
}

int32_t sb_flagvar(const SbClient *client, int32_t slot)
{
    return mirror_find(&client->mirror, (MirrorKey){RECORD_FLAGVAR, .slot = slot}).value;
}

const char *sb_flagstring(const SbClient *client, int32_t slot)
{
    return or_empty(
        mirror_find(&client->mirror, (MirrorKey){RECORD_FLAGSTRING, .slot = slot}).text);
}

const SbStack *sb_stack_at(const SbClient *client, const char *container, size_t index)
{
    MirrorEntry entry =
        mirror_find(&client->mirror, (MirrorKey){RECORD_CONTAINER, .container = container});
    return index < entry.stacks.count ? &entry.stacks.items[index] : NULL;
}

int64_t sb_count(const SbClient *client, const char *container, const char *item)
{
    MirrorEntry entry =
        mirror_find(&client->mirror, (MirrorKey){RECORD_CONTAINER, .container = container});
    int64_t count = 0;
    ARRAY_EACH (const SbStack, stack, entry.stacks)
        count += text_equal(stack->item, item) ? stack->count : 0;
    return count;
}
