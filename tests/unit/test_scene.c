/* Scene files: as people write them, and as they get them wrong. */
#include "scene/build.h"
#include "scene/builtin.h"
#include "support/worlds.h"

#define BYTES(literal) ((Slice){literal, (int)sizeof(literal) - 1})

static const Statement NO_OVERRIDES = {.kind = STATEMENT_WORLD};

static Text tidied(Slice bytes, const Statement *overrides)
{
    Scene scene;
    Error error;
    require(scene_read(&scene, bytes, &error), "line %d: %s", error.line, error.cause);
    Text text = {0};
    scene_write(&scene, overrides, &text);
    scene_free(&scene);
    return text;
}

static void assert_reads_as(Slice bytes, const char *expected)
{
    Text text = tidied(bytes, &NO_OVERRIDES);
    assert_string_equal(text_string(&text), expected);
    text_free(&text);
}

static void assert_refused(Slice bytes, int line, const char *cause)
{
    Scene scene;
    World world;
    Error error = {0};
    if (scene_read(&scene, bytes, &error)) {
        require(!build_world(&world, &scene, &scene.world, &error), "accepted: %s", bytes.bytes);
        scene_free(&scene);
    }
    assert_contains(error.cause, cause);
    assert_int_equal(error.line, line);
}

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
    /* A title of U+1F3B1 and a stray high surrogate. */
    const Slice forms[] = {BYTES("\xff\xfet\0i\0t\0l\0e\0 \0\x3c\xd8\xb1\xdf\x00\xd8"),
                           BYTES("\xfe\xff\0t\0i\0t\0l\0e\0 \xd8\x3c\xdf\xb1\xd8\x00")};
    for (int i = 0; i < COUNT_OF(forms); i++) {
        assert_reads_as(forms[i], "title \xf0\x9f\x8e\xb1?\nworld\n");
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
    assert_refused(BYTES("b\0a\0l\0l\0"), 1, "UTF-16 without");
}

TEST(a_title_keeps_its_hash_and_loses_its_controls)
{
    assert_reads_as(BYTES("title  Caf\xe9 #1\x1b[2J\xc2\x9b \n"),
                    "title Caf\xc3\xa9 #1?[2J?\nworld\n");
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
        {"ball x=1 y=", "y must be a number"},
        {"ball x=1 y=1 bounce=1.1", "from 0 to 1,"},
        {"balls count=2.5", "whole number"},
        {"ball x=1 y=1 color=\x1b[1m", "cyan or white, not '?[1m'"},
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
        assert_near(overlap_in(&world).worst, 0, 1e-9);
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
    assert_near(overlap_in(&world).worst, 0, 1e-6);
    for (const Ball *ball = world.balls; ball < world.balls + world.ball_count; ball++)
        assert_true(
            fixture_separation(&world.stage->fixtures[0], ball->centre.position, ball->radius).gap >
            -1e-6);
    assert_false(same_state(&world, &other));
    world_free(&world);
    world_free(&other);
}

TEST(every_built_in_scene_prints_back_as_the_same_run)
{
    assert_int_equal(builtin_count(), 11);
    for (int i = 0; i < builtin_count(); i++) {
        Text text = tidied(builtin_text(i), &NO_OVERRIDES);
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

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_ordinary_spelling_reads_alike),
        cmocka_unit_test(utf16_reads_and_is_written_back_exactly),
        cmocka_unit_test(a_title_keeps_its_hash_and_loses_its_controls),
        cmocka_unit_test(mistakes_are_named_with_their_line),
        cmocka_unit_test(limits_are_refused_by_name),
        cmocka_unit_test(balls_take_the_worlds_defaults_and_options_override_those),
        cmocka_unit_test(scattered_balls_fill_half_a_box_whatever_the_seed),
        cmocka_unit_test(groups_share_a_box_and_keep_clear_of_everything),
        cmocka_unit_test(every_built_in_scene_prints_back_as_the_same_run),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
