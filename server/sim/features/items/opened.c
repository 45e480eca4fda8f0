#include "server/sim/features/items/opened.h"

#include "server/content/entities/object.h"
#include "server/sim/core/grant.h"
#include "server/sim/core/player.h"
#include "server/sim/features/items/access.h"
#include "server/sim/features/items/fixtures/object.h"

Entity *opened_entity(const Player *player)
{
    const Opened *opened = opened_of(player);
    bool usable = opened->entity && opened->inside == player->body.inside &&
                  object_in_reach(opened->entity, player);
    return usable ? opened->entity : NULL;
}

Container *opened_chest(const Player *player)
{
    const Entity *entity = opened_entity(player);
    const char *name = entity ? as_object(entity->def)->container : NULL;
    return name ? inventory_container(&player->session->inventory, NULL, name) : NULL;
}

SeatSet opened_by(const Entity *entity)
{
    SeatSet seats = 0;
    for (SeatSet left = entity->map->seats; left;) {
        const Player *player = take_player(entity->map->session, &left);
        if (opened_of(player)->entity == entity)
            seats |= seat_bit(player->seat);
    }
    return seats;
}

static void announce(const Player *player, const ItemDef *item, const Container *container)
{
    const Entity *entity = opened_of(player)->entity;
    player_tell(player, &(Event){EVENT_OPENED, .opened = {entity ? entity->id : 0, item->info.id,
                                                          container ? container->name : NULL,
                                                          container ? container->capacity : 0}});
}

static void shut_bag(Player *player)
{
    if (opened_of(player)->bag)
        item_cue_asset(player->map, seat_entity(player->seat), opened_of(player)->bag_item,
                       "close_sound");
    opened_of(player)->bag = NULL;
}

void opened_begin(Player *player, Entity *entity)
{
    if (opened_of(player)->entity != entity)
        opened_close(player);
    shut_bag(player);
    *opened_of(player) = (Opened){entity, .inside = player->body.inside};
    announce(player, as_object(entity->def)->item, opened_chest(player));
}

void opened_begin_bag(Player *player, const ItemDef *item, Container *contents)
{
    if (inventory_outermost(&player->session->inventory, contents) != opened_chest(player))
        opened_close(player);
    shut_bag(player);
    *opened_of(player) = (Opened){opened_of(player)->entity, contents, item, player->body.inside};
    announce(player, item, contents);
}

void opened_close(Player *player)
{
    Entity *entity = opened_of(player)->entity;
    if (!entity && !opened_of(player)->bag)
        return;
    shut_bag(player);
    *opened_of(player) = (Opened){0};
    if (entity && entity->behaviour->closed)
        entity->behaviour->closed(entity, player);
    player_tell(player, &(Event){.type = EVENT_CLOSED});
}

void opened_check(Player *player)
{
    const Opened *opened = opened_of(player);
    if ((opened->entity && !opened_entity(player)) ||
        (opened->bag && player->session->inventory.changed && !access_open_bag(player)))
        opened_close(player);
}

Refusal opened_request_close(Player *player, const ItemRequest *request, Held held)
{
    (void)request, (void)held;
    if (!opened_of(player)->entity && !opened_of(player)->bag)
        return (Refusal){"not_open", "You have nothing open."};
    opened_close(player);
    return ACCEPTED;
}
