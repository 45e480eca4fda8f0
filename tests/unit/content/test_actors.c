/* Kinds of actor, rooms, and what a map's tables become. */
#include <stdlib.h>
#include <unistd.h>

#include "tests/unit/content/draft.h"

#define ROOMS                                                       \
    "'rooms': [{'number': 1, 'min': [0, 0, -9], 'max': [9, 5, 9]}," \
    "{'number': 4, 'min': [-9, 0, -9], 'max': [0, 5, 9], 'lit': false, 'inside': 2}]"

/* A world with the kind "ghost" and event 7, whose map has these keys besides its floor. */
static Draft haunted(const char *keys)
{
    Draft draft = draft_new();
    draft_write(&draft, "world.json",
                "{" START ", 'events': {'7': 'Boo'}, 'actors': {'ghost': {}}}");
    char map[1024];
    snprintf(map, sizeof map, "{" FLOOR ", %s}", keys);
    draft_write(&draft, "maps/field.json", map);
    return draft;
}

static void write_table(const Draft *draft, const char *name, const char *text)
{
    char path[128];
    snprintf(path, sizeof path, "maps/field/%s", name);
    draft_write(draft, path, text);
}

static const MapTables *tables_of(const Draft *draft)
{
    return &draft->world->start_map->tables;
}

static const EntityDef *actor_at(const Draft *draft, size_t row)
{
    assert_true(row < tables_of(draft)->actor_count);
    return &draft->world->start_map->entities.items[tables_of(draft)->first_actor + row];
}

TEST(a_kind_has_every_key_or_its_default)
{
    Draft draft = haunted("");
    draft_write(&draft, "world.json",
                "{" START ", 'actors': [{'id': 'plain'}, {'id': 'Old Boo', 'name': 'Boo', 'look':"
                "'wisp', 'color': '#fff', 'size': [1, 2, 3], 'speed': 4, 'health': 5, 'hostile':"
                "true, 'damage': 2, 'sight': 9, 'flies': true, 'minor': true, 'role': 'water',"
                "'starts_off': true, 'says': 'Hello'}]}");
    write_table(&draft, "characterinfo.csv", "name,pos_x\nplain,0\nold_boo,0\n");
    draft_load(&draft);
    const ActorKind *plain = as_actor(actor_at(&draft, 0))->kind;
    assert_string_equal(plain->look, "plain");
    assert_false(plain->hostile || plain->health || plain->says.count);
    const ActorKind *boo = as_actor(actor_at(&draft, 1))->kind;
    assert_string_equal(boo->name, "Boo");
    assert_string_equal(actor_at(&draft, 1)->look, "wisp");
    assert_string_equal(actor_at(&draft, 1)->color, "#ffffff");
    assert_units(actor_at(&draft, 1)->size, 1, 2, 3);
    assert_int_equal(boo->speed, 4 * UNIT_PER_SECOND);
    assert_int_equal(boo->health, 5);
    assert_int_equal(boo->damage, 2);
    assert_int_equal(boo->sight, 9 * UNIT);
    assert_int_equal(boo->role, ROLE_WATER);
    assert_true(boo->hostile && boo->flies && boo->minor && boo->starts_off && boo->says.count);
    draft_free(&draft);
}

TEST(clashing_kinds_and_rooms_are_errors)
{
    Draft draft = haunted("'rooms': [{'number': 1, 'min': [0, 0, 0], 'max': [1, 1, 1]},"
                          "{'number': 1, 'min': [0, 0, 0], 'max': [1, 0, 1]}]");
    draft_write(&draft, "world.json",
                "{" START ", 'actors': [{'id': 'rat'}, {'id': 'RAT'}, {'id': 'luige'}]}");
    draft_expect(&draft, "already a kind of actor \"rat\"", "are appear points", "already a room 1",
                 "in y it is not");
    draft_free(&draft);
}

TEST(a_row_becomes_an_entity_after_the_maps_own)
{
    Draft draft = haunted("'scale': 0.01, 'lines': {'scan3': 'Cold'}, " ROOMS ", 'entities':"
                          "[{'type': 'npc', 'position': [0, 0, 0], 'says': 'Hi'}]");
    write_table(&draft, "jmp/CharacterInfo.CSV",
                "name,CodeName,pos_x,pos_y,pos_z,dir_x,dir_y,dir_z,room_no,appear_flag,"
                "disappear_flag,event_set_no,msg_no,cond_type,attack_type,invisible,stay\n"
                "ghost,Ann,-250,100,50,10,-90,380,4,5,6,99,3,8,3,1,1\n");
    draft_load(&draft);
    assert_int_equal(tables_of(&draft)->first_actor, 1);
    const EntityDef *def = actor_at(&draft, 0);
    assert_string_equal(def->name, "Ann");
    assert_units(def->position, -2.5, 1, 0.5);
    assert_int_equal(def->facing, 24);
    assert_int_equal(def->inside, 2);
    const ActorDef *actor = as_actor(def);
    const int32_t got[] = {actor->pitch, actor->roll, actor->room, actor->event_set,
                           actor->message};
    const int32_t wanted[] = {10, 20, 4, 99, 3};
    assert_query(def->exists, "RELEASED 0, FLAG 5, !FLAG 6");
    assert_query(actor->release->when, "IN_ROOM 4");
    assert_memory_equal(got, wanted, sizeof wanted);
    assert_true(actor->stands_still && actor->invisible && actor->stays);
    draft_free(&draft);
}

TEST(a_row_without_a_room_is_in_the_one_around_it)
{
    Draft draft = haunted(ROOMS);
    write_table(&draft, "characterinfo.csv", "name,pos_x\nghost,3\nghost,20\n");
    draft_load(&draft);
    assert_int_equal(as_actor(actor_at(&draft, 0))->room, 1);
    assert_int_equal(actor_at(&draft, 0)->inside, INSIDE_OUTDOORS);
    assert_int_equal(as_actor(actor_at(&draft, 1))->room, NO_ROOM);
    assert_true(tables_of(&draft)->rooms.items[0].lit && !tables_of(&draft)->rooms.items[1].lit);
    draft_free(&draft);
}

TEST(appear_point_0_is_the_start_unless_one_is_given)
{
    Draft draft = haunted("");
    write_table(&draft, "characterinfo.csv",
                "name,pos_x,appear_point\nluige,1,2\nluige,5,0\nluige,7,0\n");
    assert_units(draft_load(&draft)->start_position, 5, 0, 0);
    assert_int_equal(tables_of(&draft)->appear_points.count, 3);
    assert_int_equal(tables_of(&draft)->actor_count, 0);
    draft_write(&draft, "maps/field.json", "{" FLOOR ", 'start': [2, 0, 2]}");
    assert_units(draft_load(&draft)->start_position, 2, 0, 2);
    draft_free(&draft);
}

TEST(either_twin_confines_the_usual_rows_to_the_light)
{
    Draft draft = haunted("");
    write_table(&draft, "characterinfo.csv", "name,room_no\nghost,12\n");
    draft_load(&draft);
    assert_query(as_actor(actor_at(&draft, 0))->gate, "");
    assert_int_equal(as_actor(actor_at(&draft, 0))->room, NO_ROOM);
    write_table(&draft, "teidenobserverinfo.csv", "cond_type,do_type\n0,1\n");
    draft_load(&draft);
    assert_query(as_actor(actor_at(&draft, 0))->gate, "!BLACKOUT");
    assert_query(tables_of(&draft)->observers.items[0].enabled, "BLACKOUT");
    draft_free(&draft);
}

TEST(paths_chain_loop_and_have_a_speed)
{
    Draft draft = haunted("'scale': 0.01");
    write_table(&draft, "path/a.csv", "pnt0_x,pnt0_z\n0,0\n400,0\n");
    write_table(&draft, "path/b", "pnt0_x,pnt0_z\n400,300\n");
    write_table(&draft, "path/c.json", "[{\"pnt0_x\": 100}]");
    write_table(&draft, "railinfo.csv", "name,arg0,do_type,next\na,10,4,b\nb,0,6,a\nc,0,0,a\n");
    draft_load(&draft);
    const PathDef *paths = tables_of(&draft)->paths.items;
    assert_units(paths[0].points.items[1], 4, 0, 0);
    assert_int_equal(paths[0].speed, 3 * UNIT_PER_SECOND);
    assert_ptr_equal(paths[0].next, &paths[1]);
    assert_ptr_equal(paths[1].next, &paths[0]);
    assert_null(paths[2].next);
    draft_free(&draft);
}

TEST(a_bezier_path_follows_its_tangents_or_else_is_smooth)
{
    Draft draft = haunted("");
    write_table(&draft, "railinfo.csv", "name,type\narch,Bezier\nbend,Bezier\n");
    write_table(&draft, "path/arch.csv",
                "pnt0_x,pnt1_x,pnt1_z,pnt2_x,pnt2_z\n0,0,0,0,4\n8,8,4,8,0\n");
    write_table(&draft, "path/bend.csv",
                "pnt0_x,pnt0_z,pnt1_x,pnt2_x\n0,0,0,0\n8,0,0,0\n8,8,0,0\n");
    draft_load(&draft);
    const PathDef *paths = tables_of(&draft)->paths.items;
    assert_int_equal(paths[0].anchors.count, 2);
    assert_units(paths[0].points.items[paths[0].points.count / 2], 4, 0, 3);
    assert_units(paths[1].points.items[paths[1].points.count / 4], 4, 0, -0.5);
    assert_units(paths[1].points.items[paths[1].points.count / 2], 8, 0, 0);
    assert_units(paths[1].points.items[paths[1].points.count - 1], 8, 0, 8);
    draft_free(&draft);
}

TEST(drops_observers_and_events_are_linked)
{
    Draft draft = haunted("'scale': 0.5");
    write_table(&draft, "characterinfo.csv", "name,create_name,item_table\nghost,go,1\n");
    write_table(&draft, "itemappeartable.csv", "item0,item19\nnothing,nothing\nnothing,MoneyBig\n");
    write_table(&draft, "observerinfo.csv",
                "cond_type,cond_arg0,do_type,arg0,string_arg0\n18,4,10,30,go\n");
    write_table(&draft, "eventinfo.csv",
                "EventNo,CharacterName,EventArea,EventIf,EventLoad,EventFlag\n7,GHOST,6,4,2,9\n");
    draft_load(&draft);
    const DropTable *drops = as_actor(actor_at(&draft, 0))->drops;
    assert_null(drops->items[0]);
    assert_ptr_equal(drops->items[19], world_item(draft.world, "MoneyBig"));
    const Trigger *observer = tables_of(&draft)->observers.items;
    assert_string_equal(observer->effects.items[0].arguments[0].text,
                        as_actor(actor_at(&draft, 0))->create_name);
    assert_query(observer->when, "IN_ROOM -1, FLAG 4");
    assert_int_equal(observer->delay, 60);
    const AreaEventDef *event = tables_of(&draft)->events.items;
    assert_string_equal(event->character, "ghost");
    assert_query(event->trigger.when, "PLAYER_IN_CIRCLE 0 0 0 10800");
    assert_query(event->trigger.enabled, "FLAG 9");
    assert_true(event->trigger.firing == FIRE_ON_ENTRY_ONLY && event->trigger.max_times == 2);
    draft_free(&draft);
}

TEST(what_would_make_play_wrong_is_an_error)
{
    Draft draft = haunted(ROOMS);
    write_table(&draft, "path/hall.csv", "pnt0_x,pnt0_z\n0,0\n");
    write_table(&draft, "path/hall.json", "[]");
    write_table(&draft, "railinfo.csv", "name,type,do_type,next\nhall,Wavy,4,attic\n");
    write_table(&draft, "itemappeartable.csv", "item0,item1\nnothing,nothing\n");
    write_table(
        &draft, "characterinfo.csv",
        "name,path_name,room_no,item_table,appear_flag\nghost,halll,2,1,750\n,hall,1,0,0\n");
    write_table(&draft, "eventinfo.csv", "EventNo,EventIf\n8,0\n");
    write_table(&draft, "jmp/eventinfo", "EventNo,EventIf\n7,0\n");
    draft_expect(&draft, "is already this map's eventinfo", "is already the path \"hall\"",
                 "error: expected Linear or Bezier", "error: there is no path \"attic\"",
                 "appear_flag: error", "error: there is no room 2", "did you mean \"hall\"?",
                 "error: there is no item table 1", "error: a row needs the name",
                 "error: there is no event 8");
    assert_null(draft.world);
    draft_free(&draft);
}

TEST(what_real_tables_do_is_only_a_warning)
{
    Draft draft = haunted(ROOMS);
    write_table(&draft, "enemyinfo", "");
    write_table(&draft, "observrinfo.csv", "");
    write_table(&draft, "path/hall.csv", "pnt0_x,pnt0_z\n0,0\n");
    write_table(&draft, "path/bare.csv", "pnt0_x,pnt0_z\n");
    write_table(&draft, "railinfo.csv", "name,num_pnt\nhall,5\ngone,1\n");
    write_table(&draft, "itemappeartable.csv", "item0,item1\nmkinoko,mkinoko\n");
    write_table(&draft, "characterinfo.csv",
                "name,path_name,create_name,pos_x,room_no,msg_no\n"
                "situji,bare,----,1,1,0\nsituji,(null),late,-5,1,2\n");
    write_table(&draft, "eventinfo.csv", "EventNo,CharacterName\n7,ghost\n");
    draft_expect(&draft, "has 1 points, not 5", "no path \"gone\"", "no item \"mkinoko\"",
                 "no kind \"situji\"", "\"bare\" has no points", "no observer sends \"late\"",
                 "no line \"scan2\"", "outside its room, 1", "no actor \"ghost\"",
                 "such as maps/field/observerinfo.csv");
    assert_non_null(draft.world);
    assert_null(as_actor(actor_at(&draft, 0))->path);
    assert_int_equal(tables_of(&draft)->paths.count, 1);
    draft_free(&draft);
}

TEST(the_real_table_loads)
{
    const char *samples = getenv("SPRINGBERRY_SAMPLES");
    if (!samples)
        skip();
    Draft draft = haunted("'scale': 0.01");
    write_table(&draft, "path/dance0.csv", "pnt0_x,pnt0_z\n0,0\n");
    write_table(&draft, "path/s0.csv", "pnt0_x,pnt0_z\n0,0\n");
    char sample[512], link[512];
    snprintf(sample, sizeof sample, "%s/jmp/map0_characterinfo", samples);
    snprintf(link, sizeof link, "%s/maps/field/characterinfo", draft.folder);
    char *absolute = realpath(sample, NULL);
    assert_non_null(absolute);
    assert_int_equal(symlink(absolute, link), 0);
    free(absolute);
    draft_expect(&draft, "\"dancer\"", "\"situji\"", "\"candle\"", "\"dltelesa\"", "\"marioe\"",
                 "\"mphand\"");
    assert_int_equal(draft.world->start_position.x, -3093);
    assert_int_equal(tables_of(&draft)->actor_count, 7);
    assert_string_equal(as_actor(actor_at(&draft, 1))->path->name, "s0");
    assert_string_equal(actor_at(&draft, 4)->name, "dm_telesa");
    assert_true(as_actor(actor_at(&draft, 4))->stands_still);
    draft_free(&draft);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_kind_has_every_key_or_its_default),
        cmocka_unit_test(clashing_kinds_and_rooms_are_errors),
        cmocka_unit_test(a_row_becomes_an_entity_after_the_maps_own),
        cmocka_unit_test(a_row_without_a_room_is_in_the_one_around_it),
        cmocka_unit_test(appear_point_0_is_the_start_unless_one_is_given),
        cmocka_unit_test(either_twin_confines_the_usual_rows_to_the_light),
        cmocka_unit_test(paths_chain_loop_and_have_a_speed),
        cmocka_unit_test(a_bezier_path_follows_its_tangents_or_else_is_smooth),
        cmocka_unit_test(drops_observers_and_events_are_linked),
        cmocka_unit_test(what_would_make_play_wrong_is_an_error),
        cmocka_unit_test(what_real_tables_do_is_only_a_warning),
        cmocka_unit_test(the_real_table_loads),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
