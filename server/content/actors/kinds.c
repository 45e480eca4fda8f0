/* The kinds of actor in world.json. */
#include "server/content/actors/reading.h"
#include "server/content/art/reading.h"
#include "server/content/script/reading.h"

enum {
    MAX_KINDS = 10000,
    MAX_HEALTH = 9999,
    MAX_SIGHT_UNITS = 1000,
    USUAL_SPEED = 2 * UNIT_PER_SECOND,
    USUAL_SIGHT_UNITS = 6,
};

static ActorKind *add_kind(Loader *loader, const char *id)
{
    ActorKind *kind = ARENA_NEW(&loader->world->arena, ActorKind);
    kind->id = kind->name = kind->look = arena_text(&loader->world->arena, id);
    kind->size = (Vec3){UNIT, UNIT, UNIT};
    kind->speed = USUAL_SPEED;
    kind->damage = 1;
    kind->sight = USUAL_SIGHT_UNITS * UNIT;
    loose_table_put(&loader->actor_kinds, kind->id, kind);
    return kind;
}

static void read_keys(Loader *loader, ActorKind *kind, Node node)
{
    static const char *const ROLES[] = {"creature", "candle", "water", NULL};
    kind->name = node_name(node_get(node, "name"), kind->name);
    const char *look = art_read_look(loader, node_get(node, "look"), ART_LOOK, ART_LOOK);
    kind->look = look ? look : kind->look;
    kind->color = node_color(node_get_either(node, "color", "colour"), NULL);
    kind->size = node_size(node_get(node, "size"), kind->size);
    kind->speed =
        round_to_int(UNIT_PER_SECOND * node_real(node_get(node, "speed"), 0, MAX_SPEED_UNITS,
                                                 (double)USUAL_SPEED / UNIT_PER_SECOND));
    kind->health = node_int(node_get(node, "health"), 0, MAX_HEALTH, 0);
    kind->hostile = node_bool(node_get(node, "hostile"), false);
    kind->damage = node_int(node_get(node, "damage"), 0, MAX_HEALTH, kind->damage);
    kind->sight = round_to_int(
        UNIT * node_real(node_get(node, "sight"), 0, MAX_SIGHT_UNITS, USUAL_SIGHT_UNITS));
    kind->flies = node_bool(node_get(node, "flies"), false);
    kind->minor = node_bool(node_get(node, "minor"), false);
    kind->role = (ActorRole)node_choice(node_get(node, "role"), ROLES, ROLE_CREATURE);
    kind->starts_off = node_bool(node_get(node, "starts_off"), false);
    Node says = node_get(node, "says");
    if (node_given(says))
        kind->says = script_read(loader, NULL, says);
    node_finish(node);
}

static void read_kind(Loader *loader, Node node, const char *id)
{
    const ActorKind *rival = loose_table_get(&loader->actor_kinds, id);
    if (!id_is_valid(id))
        report_error(
            node_origin(node),
            "a kind's id is printable UTF-8 of at most %d bytes with no space at either end",
            MAX_ID_BYTES);
    else if (rival)
        report_error(node_origin(node), "there is already a kind of actor \"%s\"", rival->id);
    else if (text_equal_loosely(id, loader->player_actor))
        report_error(
            node_origin(node),
            "rows named \"%s\" are appear points; rename this kind or set \"player_actor\"", id);
    else
        read_keys(loader, add_kind(loader, id), node);
}

void kinds_read(Loader *loader, Node kinds, Node player_actor)
{
    loader->player_actor = node_name(player_actor, "luige");
    bool by_id = node_is_object(kinds);
    NodeList members = by_id ? node_members(kinds, MAX_KINDS) : (NodeList){0};
    size_t count = by_id ? members.count : node_count(kinds, MAX_KINDS);
    for (size_t i = 0; i < count; i++) {
        Node node = by_id ? members.items[i] : node_at(kinds, i);
        if (!node_object(node))
            continue;
        const char *id = by_id ? node_key(node) : node_name(node_require(node, "id"), NULL);
        if (id)
            read_kind(loader, node, id);
    }
}

const ActorKind *kinds_find(Loader *loader, const char *name, Origin origin)
{
    const ActorKind *known = loose_table_get(&loader->actor_kinds, name);
    if (known)
        return known;
    report_warning(origin, "world.json's \"actors\" has no kind \"%s\", so it will be inert%s",
                   name, loader_suggestion(loader, &loader->actor_kinds, name));
    ActorKind *inert = add_kind(loader, name);
    inert->minor = true;
    return inert;
}
