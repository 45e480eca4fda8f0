/* A world's companions folder: plain files, and Content Patcher's. */
#include <unistd.h>

#include "tests/unit/content/draft.h"

#define EDIT "Action: 'EditData', Target: 'mushymato.TrinketTinker/Tinker'"
#define INCLUDE(file) "{Changes: [{Action: 'Include', FromFile: '" file "'}]}"

static Draft draft_with(const char *text)
{
    Draft draft = draft_new();
    draft_write(&draft, "companions/a.json", text);
    return draft;
}

static Draft draft_with_pack(const char *content)
{
    Draft draft = draft_new();
    draft_write(&draft, "companions/[CP] Pets/manifest.json", "{UniqueID: 'me.Pets'}");
    draft_write(&draft, "companions/[CP] Pets/content.json", content);
    return draft;
}

static const ClipDef *clip_of(const CompanionDef *companion, const char *key)
{
    const KeyedClip *entry = companion_clip_keyed(companion, key);
    assert_non_null(entry);
    return entry->clip;
}

TEST(what_is_left_out_has_its_default)
{
    Draft draft = draft_with("{id: ' moth ', motion: {anim_clips: {Idle: {}, 'Idle.2': null}}}");
    const CompanionDef *moth = world_companion(draft_load(&draft), "moth");
    assert_string_equal(moth->name, "moth");
    assert_int_equal(moth->motion, MOTION_LERP);
    assert_int_equal(moth->frame_length, 4);
    assert_true(moth->interval == 100 && moth->args.min == 96 && moth->args.no_overlap);
    assert_int_equal(moth->sheet.width, 16);
    const ClipDef *idle = clip_of(moth, "Idle");
    assert_int_equal(idle->frame_length, 1);
    assert_int_equal(idle->condition.count, 0);
    assert_int_equal(idle->flip, SPRITE_FLIP_INHERITED);
    assert_true(idle->interval == INHERITED);
    assert_null(clip_of(moth, "Idle.2"));
    assert_null(companion_clip_keyed(moth, "idle"));
    draft_free(&draft);
}

TEST(values_may_be_spelled_as_json_net_reads_them)
{
    Draft draft = draft_with(
        "{eel: {Motion: {MotionClass: 'Serpent', Offset: '-8, 4', Args: {SegmentCount: '7'},"
        " AnimClips: {Swim: {loopmode: 1, Nop: 'true', Flip: 'flipvertically', FrameOverrides:"
        "  [null, {SourceRect: {X: 1, Y: 2, Width: 3, Height: 4}, Origin: '5,6', Interval: "
        "7.5}]}}}}}");
    const CompanionDef *eel = world_companion(draft_load(&draft), "eel");
    assert_true(eel->offset.x == -8 && eel->args.segment_count == 7 && eel->args.sparcity == 3.5);
    const ClipDef *swim = clip_of(eel, "Swim");
    assert_true(swim->loop_mode == LOOP_PING_PONG && swim->nop);
    assert_int_equal(swim->flip, SPRITE_FLIP_VERTICALLY);
    const FrameOverrideDef *frames = swim->frame_overrides.items;
    assert_false(frames[0].has_source_rect || frames[0].has_origin);
    assert_true(frames[1].source_rect.height == 4 && frames[1].origin.y == 6);
    assert_true(frames[1].interval == 7.5);
    draft_free(&draft);
}

TEST(faulty_args_all_revert)
{
    Draft draft = draft_with("{a: {Motion: {Args: {Min: 2000, Rate: 1}}},"
                             " b: {Motion: {Args: {Pause: 'long', Rate: 1}}}}");
    draft_expect(&draft, "a.Motion.Args (Min must be below Max");
    assert_true(world_companion(draft.world, "a")->args.rate == 400);
    assert_true(world_companion(draft.world, "b")->args.rate == 400);
    draft_free(&draft);
}

TEST(anchors_need_their_abilities_and_syncs_never_loop)
{
    Draft draft = draft_with(
        "{a: {Motion: {Anchors: [{Mode: 'Monster', Filters: ['!', 'bat']}, {Mode: 'Forage'}]},"
        " Abilities: [[{AbilityClass: 'Hitscan', Proc: 'Sync', ProcSyncId: 'x'},"
        "              {Id: 'x', Proc: 'Sync'}]]}}");
    draft_expect(&draft, "this Sync follows itself");
    const CompanionDef *a = world_companion(draft.world, "a");
    assert_true(a->anchors.items[0].active && a->anchors.items[0].filters_invert);
    assert_string_equal(a->anchors.items[0].filters.items[0], "bat");
    assert_false(a->anchors.items[1].active);
    assert_int_equal(a->abilities.items[0].sync_index, 1);
    assert_int_equal(a->abilities.items[1].sync_index, -1);
    draft_free(&draft);
}

TEST(patches_edit_in_order_through_every_kind_of_step)
{
    Draft draft = draft_with(
        "{Changes: [{" EDIT
        ", Entries: {gone: {}, cat: {Motion: {Anchors: [{Id: 'n', Mode: 'NPC'}]}}}},"
        " {" EDIT ", TargetField: ['cat', 'motion', 'AnimClips'],"
        "  Entries: {Idle: {FrameStart: 1}, idle: {RandomClips: [{}, {}]}, Jump: {}}},"
        " {" EDIT ", TargetField: ['cat', 'Motion', 'AnimClips'], Entries: {Jump: null},"
        "  Fields: {Idle: {framestart: 2}}},"
        " {" EDIT ", TargetField: ['cat', 'Motion', 'AnimClips', 'idle', 'RandomClips', '#1'],"
        "  Entries: {RandomWeight: 9}},"
        " {" EDIT ", TargetField: ['cat', 'Motion', 'Anchors', 'n'], Entries: {Range: 5}},"
        " {" EDIT ", TargetField: ['cat', 'Motion', 'Anchors'], Entries: {o: {Mode: 'Object'}}},"
        " {" EDIT ", Entries: {gone: null}}]}");
    assert_int_equal(draft_load(&draft)->companions.count, 1);
    const CompanionDef *cat = world_companion(draft.world, "cat");
    assert_int_equal(cat->clips.count, 2);
    assert_int_equal(clip_of(cat, "Idle")->frame_start, 2);
    assert_int_equal(clip_of(cat, "idle")->random_clips.items[1].random_weight, 9);
    assert_true(cat->anchors.items[0].range == 5);
    assert_int_equal(cat->anchors.items[1].mode, ANCHOR_OBJECT);
    draft_free(&draft);
}

TEST(a_pack_has_tokens_translations_and_includes)
{
    Draft draft = draft_with_pack(
        "{Format: '2.0.0', ConfigSchema: {Pace: {Default: 250}}, Changes: [{Action: 'Include',"
        " FromFile: 'Data\\\\Cat.json', LocalTokens: {Pet: 'Cat'}}]}");
    draft_write(&draft, "companions/[CP] Pets/i18n/default.json", "{'cat.name': 'Tabby\\ncat'}");
    draft_write(&draft, "companions/[CP] Pets/data/unused.json", "[");
    draft_write(&draft, "companions/[CP] Pets/data/cat.json",
                "{Changes: [{" EDIT
                ", Entries: {'{{modid}}_{{Pet}}': {Motion: {Interval: '{{Pace}}'}}}},"
                " {Action: 'EditData', Target: 'Data/Trinkets',"
                "  Entries: {'{{ModId}}_Cat': {DisplayName: '{{i18n: {{Pet}}.Name}}'}}},"
                " {" EDIT ", Entries: {'{{Season}}': {}}}]}");
    draft_expect(&draft, "Changes[2] (the token {{Season}} is not available)");
    assert_int_equal(draft.world->companions.count, 1);
    const CompanionDef *cat = world_companion(draft.world, "me.Pets_Cat");
    assert_string_equal(cat->name, "Tabby cat");
    assert_true(cat->interval == 250);
    draft_free(&draft);
}

TEST(one_warning_lists_all_that_was_ignored)
{
    Draft draft = draft_with(
        "{Changes: [{Action: 'editdata', Target: 'Data/Objects, MUSHYMATO.TrinketTinker/tinker',"
        "  Entries: {'{{ModId}}': {Motion: {AnimClips: {Idle: {Condition: 'WEATHER Rain', Zzz: "
        "1}}}}}},"
        " {" EDIT ", When: {Season: 'spring'}, Entries: {b: {}}},"
        " {" EDIT ", TargetField: ['c'], Entries: {Motion: {}}}]}");
    draft_expect(&draft,
                 "ignored: EditData of Data/Objects; Changes[1] (it has a When condition); "
                 "Changes[2] (there is no \"c\" to edit); "
                 "{{ModId}}.Motion.AnimClips.Idle.Condition (counts as false: unknown query "
                 "term \"WEATHER\"); {{ModId}}.Motion.AnimClips.Idle.Zzz");
    assert_int_equal(draft.world->companions.count, 1);
    draft_free(&draft);
}

TEST(includes_stay_inside_the_pack_and_end)
{
    Draft draft = draft_with_pack(INCLUDE("../../world.json"));
    draft_expect(&draft, "Changes[0]: error: \"../../world.json\" is outside the pack");
    draft_write(&draft, "companions/[CP] Pets/content.json", INCLUDE("content.json, content.json"));
    draft_expect(&draft, "includes are nested more than 8 deep");
    draft_write(&draft, "companions/[CP] Pets/content.json", INCLUDE("link.txt"));
    draft_expect(&draft, "the pack has no file \"link.txt\"");
    char link[512];
    snprintf(link, sizeof link, "%s/companions/[CP] Pets/link.txt", draft.folder);
    assert_int_equal(symlink("../../world.json", link), 0);
    draft_expect(&draft, "\"link.txt\" is outside the pack");
    draft_free(&draft);
}

TEST(a_misspelled_action_is_an_error)
{
    Draft draft = draft_with("{Changes: [{Action: 'EditDate', Target: 'Data/Trinkets'}]}");
    draft_expect(&draft, "Changes[0].Action: error: expected EditData");
    draft_free(&draft);
}

TEST(errors_name_the_file_and_the_place)
{
    Draft draft = draft_with("{a: {Motion: {AnimClips: {Idle: {FrameLength: -1}}}}}");
    draft_write(&draft, "companions/b.json", "{id: 'a'}");
    draft_expect(&draft, "b.json: error: the companion \"a\" is already defined in",
                 "a.json: a.Motion.AnimClips.Idle.FrameLength: error: expected a whole number");
    draft_free(&draft);
}

TEST(only_a_misspelling_gets_a_suggestion)
{
    Draft draft = draft_with("{id: 'bat', Abilities: [{ProcTAS: ['spark'],"
                             "  Condition: 'PLAYER_HAS_MAIL Any x'}],"
                             " Motion: {RepeatInterval: 9, Intervl: 9}}");
    draft_expect(&draft,
                 "ignored: bat.Abilities[0].Condition (counts as false: unknown query term "
                 "\"PLAYER_HAS_MAIL\"); bat.Abilities[0].ProcTAS; bat.Motion.RepeatInterval; "
                 "bat.Motion.Intervl (unknown key; did you mean \"Interval\"?)");
    draft_free(&draft);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(what_is_left_out_has_its_default),
        cmocka_unit_test(values_may_be_spelled_as_json_net_reads_them),
        cmocka_unit_test(faulty_args_all_revert),
        cmocka_unit_test(anchors_need_their_abilities_and_syncs_never_loop),
        cmocka_unit_test(patches_edit_in_order_through_every_kind_of_step),
        cmocka_unit_test(a_pack_has_tokens_translations_and_includes),
        cmocka_unit_test(one_warning_lists_all_that_was_ignored),
        cmocka_unit_test(includes_stay_inside_the_pack_and_end),
        cmocka_unit_test(a_misspelled_action_is_an_error),
        cmocka_unit_test(errors_name_the_file_and_the_place),
        cmocka_unit_test(only_a_misspelling_gets_a_suggestion),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
