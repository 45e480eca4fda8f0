/* A companion's abilities, and the anchors that depend on them. */
#include "server/content/companions/reading.h"

enum { MAX_NAMES = 256, MAX_LEVELS = 1024 };

static const char *const UNSUPPORTED_IN_ABILITY[] = {
    "Args",           "Description",    "InCombat", "IsBomb",           "IsCriticalHit",
    "ProcAltVariant", "ProcChatterKey", "ProcFuel", "ProcInteractGift", "ProcSpeechBubble",
    "ProcSyncDelay",  "ProcTAS",        NULL};

static const char *read_optional_text(Node node)
{
    const char *text = node_text(node, MAX_TEXT_BYTES, NULL);
    return text && *text ? text : NULL;
}

/* A name, or an object with a CueName. */
static const char *read_sound(Node node)
{
    Node name = node_is_object(node) ? node_get(node, "CueName") : node;
    return node_count(name, MAX_NAMES) > 0 ? read_optional_text(node_at(name, 0)) : NULL;
}

static CompanionAbility read_ability(Loader *loader, Node node)
{
    CompanionAbility ability = {.sync_index = -1};
    node_object(node);
    ability.id = read_optional_text(node_get(node, "Id"));
    ability.ability_class = node_text(node_get(node, "AbilityClass"), MAX_TEXT_BYTES, "Nop");
    ability.proc = (Proc)node_enum(read_setting(node, "Proc"), PROC_NAMES, PROC_FOOTSTEP);
    ability.proc_timer =
        node_real(read_setting(node, "ProcTimer"), -MAX_MILLISECONDS, MAX_MILLISECONDS, -1);
    ability.damage_threshold =
        node_int(read_setting(node, "DamageThreshold"), INT32_MIN, INT32_MAX, -1);
    ability.condition =
        read_condition(loader, node_get(node, "Condition"), &ability.condition_text);
    ability.oneshot = read_optional_text(node_get(node, "ProcOneshotAnim"));
    ability.sound = read_sound(node_get(node, "ProcSound"));
    if (ability.proc == PROC_TIMER && ability.proc_timer <= 0)
        report_warning(node_origin(node), "a Timer never fires without a ProcTimer above 0");
    return ability;
}

static int32_t find_leader(Node node, const CompanionAbility *abilities, size_t count)
{
    const char *id = read_optional_text(node_get(node, "ProcSyncId"));
    int32_t index = node_int(read_setting(node, "ProcSyncIndex"), INT32_MIN, INT32_MAX, 0);
    for (size_t i = 0; i < count; i++)
        if (id ? text_equal(abilities[i].id, id) : index == (int32_t)i)
            return (int32_t)i;
    return -1;
}

/* Those linked so far form no loop, so the walk ends. */
static void link_sync(Node node, CompanionAbility *abilities, size_t count, int32_t index)
{
    int32_t leader = find_leader(node, abilities, count);
    if (abilities[index].proc != PROC_SYNC)
        return;
    int32_t first = leader;
    while (first >= 0 && first != index)
        first = abilities[first].sync_index;
    if (leader < 0 || first == index)
        report_warning(node_origin(node), "this Sync follows %s, so it never fires",
                       leader < 0 ? "no ability" : "itself");
    else
        abilities[index].sync_index = leader;
}

void read_abilities(Loader *loader, Node levels, CompanionDef *def)
{
    size_t level_count = node_count(levels, MAX_LEVELS);
    if (level_count == 0 || !node_at(levels, 0).value)
        return;
    bool has_levels = node_is_list(node_at(levels, 0));
    if (has_levels && level_count > 1)
        report_warning(node_origin(levels), "the levels after the first");
    Node level = has_levels ? node_at(levels, 0) : levels;
    size_t count = node_count(level, MAX_COMPANION_ABILITIES);
    CompanionAbility *abilities = ARENA_ARRAY(levels.file->keep, CompanionAbility, count);
    for (size_t i = 0; i < count; i++)
        abilities[i] = read_ability(loader, node_at(level, i));
    for (size_t i = 0; i < count; i++) {
        link_sync(node_at(level, i), abilities, count, (int32_t)i);
        finish_object(node_at(level, i), UNSUPPORTED_IN_ABILITY);
    }
    LIST_SET(def->abilities, abilities, count);
}

static NameList read_names(Node list)
{
    size_t count = node_count(list, MAX_NAMES);
    const char **names = ARENA_ARRAY(list.file->keep, const char *, count);
    for (size_t i = 0; i < count; i++)
        names[i] = node_text(node_at(list, i), MAX_TEXT_BYTES, "");
    return (NameList){names, count};
}

static NameList usual_requirements(AnchorMode mode)
{
    static const char *const USUAL[ANCHOR_NPC + 1][2] = {
        [ANCHOR_MONSTER] = {"Hitscan", "Projectile"},
        [ANCHOR_FORAGE] = {"HarvestForage"},
        [ANCHOR_STONE] = {"HarvestStone"},
        [ANCHOR_TWIG] = {"HarvestTwig"},
        [ANCHOR_WEED] = {"HarvestWeed"},
        [ANCHOR_DIG_SPOT] = {"HarvestDigSpot"},
        [ANCHOR_CROP] = {"HarvestCrop"},
        [ANCHOR_SHAKEABLE] = {"HarvestShakeable"},
        [ANCHOR_FARM_ANIMAL] = {"PetFarmAnimal"},
        [ANCHOR_PET] = {"PetPet"},
    };
    return (NameList){USUAL[mode], USUAL[mode][1] ? 2 : USUAL[mode][0] != NULL};
}

static bool has_one_of(const CompanionDef *def, NameList classes)
{
    ARRAY_EACH (const CompanionAbility, ability, def->abilities)
        for (size_t i = 0; i < classes.count; i++)
            if (text_equal_loosely(ability->ability_class, classes.items[i]))
                return true;
    return false;
}

static AnchorDef read_anchor(Node node, const CompanionDef *def)
{
    AnchorDef anchor = {0};
    node_object(node);
    anchor.mode =
        (AnchorMode)node_enum(read_setting(node, "Mode"), ANCHOR_MODE_NAMES, ANCHOR_OWNER);
    anchor.range = node_real(read_setting(node, "Range"), 0, MAX_PIXELS, 640);
    anchor.stop_range = node_real(read_setting(node, "StopRange"), 0, MAX_PIXELS, 0);
    anchor.filters = read_names(node_get(node, "Filters"));
    anchor.filters_invert = anchor.filters.count > 0 && text_equal(anchor.filters.items[0], "!");
    if (anchor.filters_invert)
        anchor.filters = (NameList){anchor.filters.items + 1, anchor.filters.count - 1};
    Node required = node_get(node, "RequiredAbilities");
    anchor.required_abilities =
        node_given(required) ? read_names(required) : usual_requirements(anchor.mode);
    anchor.active =
        anchor.required_abilities.count == 0 || has_one_of(def, anchor.required_abilities);
    if (!anchor.active)
        report_warning(node_origin(node), "this anchor needs an ability such as %.80s",
                       anchor.required_abilities.items[0]);
    node_get(node, "Id"); /* only for patches to find it by */
    node_finish(node);
    return anchor;
}

void read_anchors(Node list, CompanionDef *def)
{
    size_t count = node_count(list, MAX_COMPANION_ANCHORS);
    AnchorDef *anchors = ARENA_ARRAY(list.file->keep, AnchorDef, count);
    for (size_t i = 0; i < count; i++)
        anchors[i] = read_anchor(node_at(list, i), def);
    LIST_SET(def->anchors, anchors, count);
}
