/* The built-in pack, and how a world's art lies over it. tests/e2e/test_art.py has the faults. */
#include "tests/unit/content/draft.h"

#include "server/content/art/pack.h"

#define SVG(size) "<svg xmlns='http://www.w3.org/2000/svg' " size "/>"

static const ArtInfo *find(const Art *art, ArtKind kind, const char *name)
{
    ARRAY_EACH (const ArtInfo, info, art->files)
        if (info->kind == kind && text_equal(info->name, name))
            return info;
    fail_msg("there is no %s", name);
    abort();
}

TEST(the_built_in_pack_has_no_faults)
{
    diagnostics_print(&art_pack()->faults, stderr);
    assert_int_equal(art_pack()->faults.list.count, 0);
    assert_true(find(&art_pack()->art, ART_LOOK, "player.1")->poses.count > 0);
}

TEST(worlds_share_the_built_in_files_and_do_not_hold_those_that_they_replace)
{
    Draft draft = draft_new();
    draft_write(&draft, "Art/Looks/Frog.SVG", SVG("width='1in' height='48px'"));
    const Art *art = &draft_load(&draft)->art;
    const Art *pack = &art_pack()->art;
    assert_int_equal(art->files.count, pack->files.count);
    const char *snail = find(art, ART_LOOK, "snail")->hash;
    assert_ptr_equal(art_blob(art, snail), art_blob(pack, snail));
    assert_null(art_blob(art, find(pack, ART_LOOK, "frog")->hash));

    const ArtInfo *frog = find(art, ART_LOOK, "frog");
    assert_int_equal(frog->frame_width, 96);
    assert_int_equal(frog->frame_height, 48);
    assert_int_equal(frog->poses.count, 0);
    draft_free(&draft);
}

TEST(a_retained_file_outlasts_its_world)
{
    Draft draft = draft_new();
    draft_write(&draft, "art/icons/gem.svg", SVG("viewBox='0,0 8 8'"));
    const Art *art = &draft_load(&draft)->art;
    ArtBlob *blob = art_blob_retain(art_blob(art, find(art, ART_ICON, "gem")->hash));
    draft_free(&draft);
    assert_string_equal((const char *)blob->bytes, SVG("viewBox='0,0 8 8'"));
    assert_string_equal(blob->media_type, "image/svg+xml");
    art_blob_release(blob);
}

TEST(a_companions_texture_is_cut_into_its_frames)
{
    Draft draft = draft_new();
    draft_write(&draft, "art/bee.svg", SVG("width='64' height='48'"));
    draft_write(&draft, "companions/bee.json",
                "{'bee': {'Motion': {'MotionClass': 'Lerp'},"
                " 'Variants': [{'Texture': 'art/bee.svg', 'Width': 16, 'Height': 24}]}}");
    const ArtInfo *bee = find(&draft_load(&draft)->art, ART_LOOK, "art/bee.svg");
    assert_int_equal(bee->frame_width, 16);
    assert_int_equal(bee->frame_height, 24);
    draft_free(&draft);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_built_in_pack_has_no_faults),
        cmocka_unit_test(worlds_share_the_built_in_files_and_do_not_hold_those_that_they_replace),
        cmocka_unit_test(a_retained_file_outlasts_its_world),
        cmocka_unit_test(a_companions_texture_is_cut_into_its_frames),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
