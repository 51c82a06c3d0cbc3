/* Scene files: as people write them, and as they get them wrong. */
#include <glob.h>

#include "scene/builtin.h"
#include "scene/parts/build.h"
#include "support/files.h"
#include "support/scenes.h"

TEST(every_ordinary_spelling_reads_alike)
{
    const Slice forms[] = {
        BYTES("world bounce=0.5\r\nball x=2 y=3 vx=-0.001\r\n"),
        BYTES("world bounce=0.5\rball x=2 y=3 vx=-0.001"),
        BYTES("\xef\xbb\xbfWORLD Bounce = .5\n\n\tBall\tY=+3 X= 2. vx =-1E-3#note\n"),
        BYTES("# \xff\0\x1b\nball\xc2\xa0x=2\xa0y=3 vx=\xe2\x88\x92"
              "1e\xe2\x88\x92"
              "3\nworld bounce=5e-1"),
    };
    for (int i = 0; i < COUNT_OF(forms); i++)
        assert_reads_as(forms[i], "world bounce=0.5\nball x=2 y=3 vx=-0.001\n");
}

TEST(utf16_reads_and_is_written_back_exactly)
{
    /* A title of U+1F3B1. */
    const Slice forms[] = {BYTES("\xff\xfet\0i\0t\0l\0e\0 \0\x3c\xd8\xb1\xdf"),
                           BYTES("\xfe\xff\0t\0i\0t\0l\0e\0 \xd8\x3c\xdf\xb1")};
    for (int i = 0; i < COUNT_OF(forms); i++) {
        assert_reads_as(forms[i], "title \xf0\x9f\x8e\xb1\nworld\n");
        Text text = {0};
        Text bytes = {0};
        Encoding encoding = ENCODING_PLAIN;
        Error error;
        assert_true(encoding_decode(forms[i], &text, &encoding, &error));
        encoding_encode(text_slice(&text), encoding, &bytes);
        assert_int_equal(bytes.length, forms[i].length);
        assert_memory_equal(bytes.bytes, forms[i].bytes, (size_t)bytes.length);
        text_free(&text);
        text_free(&bytes);
    }
    assert_refused(BYTES("\xff\xfe"
                         "a"),
                   0, "middle of a character");
    assert_refused(BYTES("\xff\xfe\x3c\xd8 "), 0, "middle of a character");
    assert_refused(BYTES("b\0a\0l\0l\0"), 1, "UTF-16 without");
}

TEST(a_title_keeps_its_hash_and_loses_its_controls)
{
    assert_reads_as(BYTES("title  Caf\xe9 #1\x1b[2J\xc2\x9b \n"),
                    "title Caf\xc3\xa9 #1?[2J?\nworld\n");
}

TEST(a_title_loses_an_equals_sign_unless_it_is_ornament)
{
    static const char *const TITLES[][2] = {
        {"title = My scene", "title My scene"}, {"TITLE=My scene", "title My scene"},
        {"title= a = b", "title a = b"},        {"title === Big ===", "title === Big ==="},
        {"title = Small =", "title = Small ="}, {"title =) fun", "title =) fun"},
        {"title = = x", "title== x"},           {"title==", "title=="},
    };
    for (int i = 0; i < COUNT_OF(TITLES); i++) {
        const char *tidy = formatted("%s\nworld\n", TITLES[i][1]);
        assert_reads_as(slice_of(TITLES[i][0]), tidy);
        assert_reads_as(slice_of(tidy), tidy);
    }
}

TEST(what_is_typed_by_hand_is_read_as_meant)
{
    assert_reads_as(BYTES("world walls=False, loop=ON\nball x=2, y=8 , Colour=red,"),
                    "world walls=no loop=yes\nball x=2 y=8 color=red\n");
    assert_reads_as(BYTES("world walls=off loop=true"), "world walls=no loop=yes\n");
}

TEST(a_hash_starts_a_colour_only_where_one_is_due)
{
    assert_reads_as(BYTES("peg color=#FF8800, x=1 y=1 # note\npeg x=2 y=1 color = #000000#note\n"
                          "peg x=3 y=1 color=red#00ff00\npeg x=4 y=1 #00ff00 color=blue"),
                    "world\npeg x=1 y=1 color=#ff8800\npeg x=2 y=1 color=#000000\n"
                    "peg x=3 y=1 color=red\npeg x=4 y=1\n");
}

TEST(a_colour_is_kept_exactly_and_only_a_ball_goes_by_speed)
{
    World world = world_from("ball x=1 y=1 color=#ff8801\npeg x=3 y=1 color=#000008\n"
                             "ball x=5 y=1 colour=Speed\npeg x=7 y=1");
    assert_int_equal(world.balls[0].color, color_of_rgb(0xff8801));
    assert_int_equal(world.stage->fixtures[0].color, color_of_rgb(0x000008));
    assert_int_equal(world.balls[1].color, INK_BY_SPEED);
    assert_int_equal(world.stage->fixtures[1].color, INK_DEFAULT);
    world_free(&world);
    assert_reads_as(BYTES("balls count=2 color=speed"), "world\nballs count=2 color=speed\n");
    assert_refused(BYTES("peg x=1 y=1 color=speed"), 1, "cyan or white, not 'speed'");
}

TEST(a_hint_names_only_what_is_near_or_a_synonym)
{
    static const char *const HINTS[][2] = {
        {"ball restitution=1", "did you mean 'bounce'"},
        {"ball R=1", "did you mean 'radius'"},
        {"peg r=1", "did you mean 'radius'"},
        {"spring k=1", "did you mean 'stiffness'"},
        {"balls weight=1", "did you mean 'mass'"},
        {"world gravity-y=1", "did you mean 'gravity'?"},
        {"ball gravity_scale=1", "did you mean 'gravity-scale'"},
        {"wall x=1", "did you mean 'plank'"},
        {"peg z=1", "it takes x, y, radius, bounce, friction or color"},
        {"plank r=1", "it takes name, x, y, x2"},
        {"world speed=1", "it takes width"},
        {"box x=1", "'box'; a line starts with title, world"},
    };
    for (int i = 0; i < COUNT_OF(HINTS); i++)
        assert_refused(slice_of(HINTS[i][0]), 1, HINTS[i][1]);
}

TEST(a_habit_from_elsewhere_is_told_what_to_write)
{
    static const char *const HABITS[][2] = {
        {"// note", "start a comment with #"},
        {";note", "start a comment with #"},
        {"ball x=1 y=1 // y=2", "start a comment with #"},
        {"ball x=1 y=1//note", "start a comment with #"},
        {"ball x=1; y=1", "only spaces between pairs"},
        {"ball x=1,y=1", "a space between the pairs in 'x=1,y=1'"},
        {"ball x= y=1", "x has no value"},
        {"gravity = 5", "'world gravity=5'"},
        {"walls no", "'world walls=no'"},
        {"Rate: 60", "'world rate=60'"},
        {"radius=1", "'radius=' needs a word before it"},
        {"plank angle=45deg", "no unit in '45deg'; write a plain number of degrees"},
        {"plank angle=45\xc2\xb0", "number of degrees"},
        {"ball radius=20 cm, x=1", "no unit in '20 cm'; write a plain number of metres"},
        {"world gravity=9.8m/s2", "number of m/s^2"},
        {"ball bounce=50%", "from 0 to 1 with no unit"},
        {"ball x=1 m = 2", "did you mean 'mass'"},
        {"ball x=1,, y=1", "1000000, not '1,'"},
        {"ball x=1/2", "in one pair of parentheses"},
        {"balls count=1,000", "write 1000"},
        {"ball mass=1,250", "write 1250, or 1.250 if"},
        {"ball mass=-1,250,000.5", "write -1250000.5"},
        {"ball mass=0,250", "write a point, as in 0.25"},
        {"ball color=#f80", "#rrggbb, black"},
        {"ball color=#ff88zz", "not '#ff88zz'"},
        {"ball color= # note", "color has no value"},
    };
    for (int i = 0; i < COUNT_OF(HABITS); i++)
        assert_refused(slice_of(HABITS[i][0]), 1, HABITS[i][1]);
}

TEST(mistakes_are_named_with_their_line)
{
    static const char *const MISTAKES[][2] = {
        {"plnak x=1", "did you mean 'plank'"},
        {"ball x=1 y=1 raduis=2", "did you mean 'radius'"},
        {"peg x=1 y=1 mass=2", "peg has no key 'mass'"},
        {"\033[32mball x=1 y=1", "escape code"},
        {"ball x=1", "ball needs y"},
        {"ball x=1 y=1 X=2", "x is given twice"},
        {"ball x=1 y", "expected key=value"},
        {"ball x=1,5 y=1", "decimal comma"},
        {"ball x=inf y=1", "x must be a number"},
        {"ball x=0x1 y=1", "x must be a number"},
        {"ball x=1e999 y=1", "x must be a number"},
        {"ball x=1 y=", "y has no value"},
        {"ball x=1 y=1 bounce=1.1", "from 0 to 1,"},
        {"balls count=2.5", "whole number"},
        {"ball x=1 y=1 color=\x1b[1m", "white or speed, not '?[1m'"},
        {"plank x=1 y=1", "needs length"},
        {"plank x=1 y=1 x2=2", "needs y2"},
        {"plank x=1 y=1 x2=1 y2=1", "length must be"},
        {"plank x=1 y=1 angle=3 x2=2 y2=2", "not both"},
        {"attractor x=1 y=1", "needs strength"},
        {"spring x=1 y=1 stiffness=1 ball=2", "ball 2, but the scene has 1"},
        {"world", "second world line"},
        {"ball x=15.76 y=1", "outside the walls"},
        {"ball x=8.49 y=8", "overlaps the ball on line 2"},
        {"balls count=600", "don't fit"},
        {"balls count=1 x=20", "don't fit"},
    };
    for (int i = 0; i < COUNT_OF(MISTAKES); i++)
        assert_refused(slice_of(formatted("world\r\nball x=8 y=8\r\r%s\n", MISTAKES[i][0])), 4,
                       MISTAKES[i][1]);
    assert_refused(BYTES("peg x=1 y=1\nball x=1.3 y=1"), 2, "overlaps the peg on line 1");
}

TEST(limits_are_refused_by_name)
{
    static const struct {
        const char *line, *cause;
        int most;
    } LIMITS[] = {{"peg x=1 y=1\n", "planks and pegs", 10000},
                  {"attractor x=1 y=1 strength=1\n", "springs and attractors", 1000},
                  {"balls count=1000\n", "too many balls", 100}};
    for (int i = 0; i < COUNT_OF(LIMITS); i++) {
        Text text = {0};
        for (int line = 0; line <= LIMITS[i].most; line++)
            text_add(&text, LIMITS[i].line);
        assert_refused(text_slice(&text), LIMITS[i].most + 1, LIMITS[i].cause);
        text_free(&text);
    }
}

TEST(balls_take_the_worlds_defaults_and_options_override_those)
{
    World world = world_from("ball x=1 y=1\nball x=2 y=1 drag=2\nworld drag=0.5");
    assert_near(world.balls[0].drag, 0.5, 0);
    assert_near(world.balls[1].drag, 2, 0);
    assert_near(world.balls[0].surface.bounce, 0.6, 0);
    world_free(&world);
    Statement overrides = NO_OVERRIDES;
    statement_set(&overrides, SK_GRAVITY, 0.1 + 0.2);
    Text text = tidied(BYTES("world gravity=1 walls=NO"), &overrides);
    assert_string_equal(text_string(&text), "world gravity=0.30000000000000004 walls=no\n");
    text_free(&text);
}

/* Half of a box 40 radii each way is 800 / pi balls. */
TEST(scattered_balls_fill_half_a_box_whatever_the_seed)
{
    for (int seed = 0; seed < 20; seed++) {
        World world = world_from(formatted(
            "world seed=%d\nballs count=255 x=2 y=1 width=4 height=4 radius=0.1 speed=2", seed));
        const Box box = {{2, 1}, {6, 5}};
        for (const Ball *ball = world.balls; ball < world.balls + 255; ball++) {
            const Box bounds = box_around(ball->centre.position, 0.1 - 1e-12);
            assert_true(box_contains(&box, &bounds));
            assert_near(vec_length(ball->centre.velocity), 2, 1e-12);
        }
        assert_near(worst_overlap(&world), 0, 1e-9);
        world_free(&world);
    }
}

TEST(groups_share_a_box_and_keep_clear_of_everything)
{
    static const char SCENE[] = "world seed=%d\nballs count=900 radius=0.08\nball x=8 y=4 "
                                "radius=2\nballs count=40 radius=0.4\nplank x=0 y=7 x2=16 y2=8";
    World world = world_from(formatted(SCENE, 1));
    World other = world_from(formatted(SCENE, 2));
    assert_near(world.balls[900].radius, 2, 0);
    assert_near(worst_overlap(&world), 0, 1e-6);
    for (const Ball *ball = world.balls; ball < world.balls + world.ball_count; ball++)
        assert_true(
            fixture_separation(&world.stage->fixtures[0], ball->centre.position, ball->radius).gap >
            -1e-6);
    assert_false(same_state(&world, &other));
    world_free(&world);
    world_free(&other);
}

/* Each `balls` line has its own number, in three digits, between `before` and `after`. */
static World world_of_groups(int seed, int group_count, const char *before, const char *after)
{
    Text text = {0};
    text_add(&text, formatted("world seed=%d\n", seed));
    for (int i = 0; i < group_count; i++)
        text_add(&text, formatted("balls %s%03d %s\n", before, i, after));
    World world = world_from(text_string(&text));
    text_free(&text);
    return world;
}

/* They cover 4% of it. */
TEST(hundreds_of_small_groups_share_a_box_evenly)
{
    const char *keys = "count=12 radius=0.015 x=1 y=1 width=14 height=7";
    World world = world_of_groups(1, 500, "mass=1", keys);
    World other = world_of_groups(2, 500, "mass=1", keys);
    const Box box = {{1, 1}, {15, 8}};
    int in_corner = 0;
    for (const Ball *ball = world.balls; ball < world.balls + world.ball_count; ball++) {
        const Box bounds = box_around(ball->centre.position, ball->radius - 1e-12);
        assert_true(box_contains(&box, &bounds));
        in_corner += ball->centre.position.x < 8 && ball->centre.position.y < 4.5;
    }
    assert_near(in_corner, 6000.0 / 4, 125);
    assert_near(worst_overlap(&world), 0, 1e-6);
    assert_false(same_state(&world, &other));
    world_free(&world);
    world_free(&other);
}

/* The room has 32 by 18 sites for balls of the default size. */
TEST(equal_groups_fill_every_site_between_them)
{
    static const int GROUP_COUNTS[] = {2, 12, 576};
    for (int i = 0; i < COUNT_OF(GROUP_COUNTS); i++) {
        World world = world_of_groups(1, GROUP_COUNTS[i], "mass=1",
                                      formatted("count=%d", 576 / GROUP_COUNTS[i]));
        assert_int_equal(world.ball_count, 576);
        assert_near(worst_overlap(&world), 0, 1e-6);
        world_free(&world);
    }
    assert_refused(BYTES("balls count=570\nballs count=7"), 2, "found room for 6 of 7");
}

/* Beside each file lies what `--print scene` made of it in the release that its folder names. */
TEST(files_of_earlier_releases_open_whole)
{
    glob_t found;
    assert_int_equal(glob("tests/scenes/*/*.scene", 0, NULL, &found), 0);
    assert_true(found.gl_pathc >= 4);
    for (size_t i = 0; i < found.gl_pathc; i++) {
        Text bytes = read_file(found.gl_pathv[i]);
        Text printed = read_file(formatted("%s.printed", found.gl_pathv[i]));
        assert_reads_as(text_slice(&bytes), text_string(&printed));
        World world = world_from(text_string(&printed));
        assert_true(world.ball_count > 0);
        world_free(&world);
        text_free(&bytes);
        text_free(&printed);
    }
    globfree(&found);
}

TEST(every_built_in_scene_prints_back_as_the_same_run)
{
    assert_true(builtin_count() >= 18);
    for (int i = 0; i < builtin_count(); i++) {
        Text text = tidied(scene_text(builtin_name(i)), &NO_OVERRIDES);
        World original = world_from(builtin_name(i));
        World again = world_from(text_string(&text));
        run_for(&original, 0.5);
        run_for(&again, 0.5);
        assert_true(same_state(&original, &again));
        world_free(&original);
        world_free(&again);
        text_free(&text);
    }
}

TEST(what_word_processors_do_to_a_file_changes_nothing)
{
    static const char TIDY[] = "title Ramp\nworld gravity-x=-1\nball x=2 y=3 vx=-0.001\n";
    static const char *const ENDS[] = {"\u2028", "\u2029", "\xc2\x85", "\v"};
    for (int i = 0; i < COUNT_OF(ENDS); i++) {
        assert_reads_as(
            slice_of(formatted("title Ramp%s# note%sworld gravity-x=-1%sball x=2 y=3 vx=-1e-3",
                               ENDS[i], ENDS[i], ENDS[i])),
            TIDY);
        assert_refused(slice_of(formatted("%s%sbal", ENDS[i], ENDS[i])), 3, "unknown word");
    }
    assert_reads_as(
        BYTES("title Ramp\nworld gravity\u2013x=\u20131\nball x=2 y=3 vx=\u20111e\u20143"), TIDY);
    assert_reads_as(
        BYTES(
            "\u200etitle \u200fRa\u200emp\u200e\n\u200e\n\u200eworld\u200f gravity-x=\u200e-\u061c1"
            "\u200e\n\u200f# note\nba\u200ell x\u200e=2, y=3\u200e, vx=-0.001"),
        TIDY);
    assert_reads_as(BYTES("title Wait\x85 go"), "title Wait? go\nworld\n");
    assert_refused(BYTES("{\\rtf1\\ansi ball x=1 y=1}"), 1, "save it as plain text");
    assert_refused(BYTES("horse x=1"), 1, "a line starts with");
}

TEST(a_search_for_room_passes_over_what_is_covered)
{
    assert_refused(BYTES("balls count=100 radius=0.001\npeg x=8 y=4.5 radius=10"), 1,
                   "found room for 0 of 100");
    /* Only the corners, a two-thousandth of the room, are free. */
    World world = world_from("balls count=100 radius=0.001\npeg x=8 y=4.5 radius=9.05");
    assert_int_equal(world.ball_count, 100);
    world_free(&world);
    Scene scene;
    Error error;
    assert_true(scene_read(&scene,
                           BYTES("world width=100 height=100\nballs count=9 radius=0.001\n"
                                 "peg x=50 y=50 radius=100"),
                           &error));
    assert_false(build_world(&world, &scene, &scene.world, &error));
    assert_lacks(error.cause, "giving up");
    scene_free(&scene);
}

/* Thin planks hide no run of sites, so each site costs a search. These lie 2 mm apart. */
TEST(a_search_among_dense_planks_soon_gives_up_unless_it_finds_room)
{
    for (int leaves_room = 0; leaves_room <= 1; leaves_room++) {
        Text text = {0};
        for (int i = 0; i < 9900 - 3000 * leaves_room; i++)
            text_add(&text, formatted("plank x=%g y=0 length=13 angle=45\n", i / 396.0 - 9));
        text_add(&text, "balls count=2000 radius=0.01");
        Scene scene;
        World world;
        Error error;
        assert_true(scene_read(&scene, text_slice(&text), &error));
        assert_int_equal(build_world(&world, &scene, &scene.world, &error), leaves_room);
        if (leaves_room)
            world_free(&world);
        else
            assert_contains(error.cause, "0 of 2000 before giving up");
        scene_free(&scene);
        text_free(&text);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_ordinary_spelling_reads_alike),
        cmocka_unit_test(utf16_reads_and_is_written_back_exactly),
        cmocka_unit_test(a_title_keeps_its_hash_and_loses_its_controls),
        cmocka_unit_test(a_title_loses_an_equals_sign_unless_it_is_ornament),
        cmocka_unit_test(what_is_typed_by_hand_is_read_as_meant),
        cmocka_unit_test(a_hash_starts_a_colour_only_where_one_is_due),
        cmocka_unit_test(a_colour_is_kept_exactly_and_only_a_ball_goes_by_speed),
        cmocka_unit_test(a_hint_names_only_what_is_near_or_a_synonym),
        cmocka_unit_test(a_habit_from_elsewhere_is_told_what_to_write),
        cmocka_unit_test(mistakes_are_named_with_their_line),
        cmocka_unit_test(limits_are_refused_by_name),
        cmocka_unit_test(balls_take_the_worlds_defaults_and_options_override_those),
        cmocka_unit_test(scattered_balls_fill_half_a_box_whatever_the_seed),
        cmocka_unit_test(groups_share_a_box_and_keep_clear_of_everything),
        cmocka_unit_test(hundreds_of_small_groups_share_a_box_evenly),
        cmocka_unit_test(equal_groups_fill_every_site_between_them),
        cmocka_unit_test(a_search_among_dense_planks_soon_gives_up_unless_it_finds_room),
        cmocka_unit_test(files_of_earlier_releases_open_whole),
        cmocka_unit_test(every_built_in_scene_prints_back_as_the_same_run),
        cmocka_unit_test(what_word_processors_do_to_a_file_changes_nothing),
        cmocka_unit_test(a_search_for_room_passes_over_what_is_covered),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
