/* Dampers, drives, pulleys, blocks, belts and pistons under the keys for time, aim and drawing. */
#include "support/apps.h"
#include "support/chance.h"
#include "support/files.h"

static const char WORKSHOP[] = "param name=push value=2\n"
                               "ball name=crate on=ramp at=0.3 spins=no\n"
                               "plank name=ramp x=1 y=3 x2=5 y2=2\n"
                               "plank x=5.5 y=1 x2=9 y2=1 belt=1.5\n"
                               "plank x=9.5 y=1 x2=11 y2=1 slide=90 amplitude=0.5 frequency=0.4\n"
                               "plank x=13 y=3 x2=15 y2=3 slide=90 mass=2 min-travel=-2\n"
                               "ball name=left x=2 y=6 mass=1.2\n"
                               "ball name=right x=4 y=5.5\n"
                               "pulley ball=left ball2=right x=2 y=8.3 x2=4 y2=8.3\n"
                               "ball name=bob x=7 y=5\n"
                               "spring ball=bob x=7 y=8.5 stiffness=20 damping=0.5\n"
                               "force ball=bob fx=(push) frequency=0.7\n"
                               "cloth x=12 y=6 width=2 height=1 columns=3 rows=2 pin=none "
                               "stiffness=200 damping=1\n"
                               "ball x=10.2 y=3\n"
                               "label x=9 y=8 text=a label\n";

/* A point on each part, with its line. */
static const struct {
    Vec2 point;
    int line;
} PLACES[] = {{{2.3, 3}, 2}, {{4, 2.25}, 3}, {{7, 1}, 4},     {{10, 1}, 5},  {{14, 3}, 6},
              {{2, 7.2}, 9}, {{7, 7}, 11},   {{13, 6.5}, 13}, {{9.5, 8}, 15}};

/* Whether the run is just what the text gives, after as many steps. */
static void assert_is_plain_run(const Player *player, const char *text)
{
    World plain = world_from(text);
    while (plain.steps < lab_tick(&player->app.run.lab))
        world_step(&plain);
    require(same_state(player_world(player), &plain), "after %lld steps of\n%s", plain.steps, text);
    world_free(&plain);
}

TEST(going_back_past_any_meddling_ends_on_the_plain_run)
{
    static const char *const MEDDLINGS[] = {"", "R", "s", "b", "a\r", "c", "i", "]"};
    for (int i = 0; i < COUNT_OF(MEDDLINGS); i++) {
        Player *player = player_open(WORKSHOP, USUAL_CONFIG);
        player_wait(player, 1.5);
        player_press(player, MEDDLINGS[i]);
        player_wait(player, 0.25);
        player_key(player, PRESS_UP, 2);
        player_wait(player, 0.25);
        player_key(player, PRESS_LEFT, 1);
        player_wait(player, 1);
        assert_is_plain_run(player, WORKSHOP);
        assert_contains(player_screen(player), "push 2 ");
        player_close(player);
    }
}

TEST(a_reversal_brings_lossless_mechanisms_home)
{
    static const char *const SCENES[] = {
        "ball x=2 y=5 mass=1.1\nball x=4 y=4\npulley ball2=2 x=2 y=8 x2=4 y2=8\n",
        "ball x=8 y=5\nspring x=8 y=8 stiffness=20\nforce fx=2 frequency=0.7\n",
        "ball x=8 y=2\nplank x=7 y=4 x2=9 y2=4 slide=90 mass=0.5\n",
        "ball x=8 y=3\nplank x=7 y=1 x2=9 y2=1 slide=90 amplitude=0.3 frequency=0.7\n",
        "ball on=ramp spins=no speed=3 angle=180\nplank name=ramp x=1 y=3 x2=15 y2=3\n",
    };
    for (int i = 0; i < COUNT_OF(SCENES); i++) {
        Player *player = player_open(
            formatted("world bounce=1 friction=0 rolling=0\n%s", SCENES[i]), USUAL_CONFIG);
        const Vec2 home = player_world(player)->balls[0].centre.position;
        player_key(player, '.', 170);
        require(vec_distance(player_world(player)->balls[0].centre.position, home) > 0.05, "%d", i);
        player_press(player, "R");
        player_key(player, '.', 170);
        const double miss = vec_distance(player_world(player)->balls[0].centre.position, home);
        require(miss < 1e-4, "%g m from home in\n%s", miss, SCENES[i]);
        player_close(player);
    }
}

TEST(every_copy_of_a_comparison_has_the_mechanisms)
{
    Player *player = player_open(WORKSHOP, USUAL_CONFIG);
    player_wait(player, 0.25);
    player_press(player, "c");
    player_wait(player, 0.75);
    const World *lead = player_world(player);
    for (IntegratorId id = 0; id < INTEGRATOR_COUNT; id++) {
        const World *copy = &lab_trial_of(&player->app.run.lab, id)->world;
        for (int ball = 0; ball < 4; ball++)
            assert_near(
                vec_distance(copy->balls[ball].centre.position, lead->balls[ball].centre.position),
                0, 0.15);
        assert_near(copy->planks[0].position.y, lead->planks[0].position.y, 1e-9);
    }
    player_close(player);
}

/* Each dot is a star, but for a few that lie under words or balls. */
TEST(an_aimed_ball_passes_through_its_dots)
{
    for (int ball = 1; ball <= 4; ball++) {
        Player *player = player_open(WORKSHOP, USUAL_CONFIG);
        player_wait(player, 0.5);
        player_key(player, PRESS_TAB, ball - 1);
        player_press(player, "aKK");
        Canvas canvas = player_canvas(player);
        const Camera camera = player_camera(player);
        player_press(player, "\r");
        int stars = 0;
        for (int dot = 0; dot < 25; dot++) {
            player_key(player, '.', 18);
            const Vec2 at =
                camera_to_screen(&camera, run_chosen(&player->app.run)->centre.position);
            stars += canvas_cell(&canvas, cell_index(at.x), cell_index(at.y))->glyph == '*';
        }
        assert_in_range(stars, 20, 25);
        canvas_free(&canvas);
        player_close(player);
    }
}

TEST(each_is_found_moved_deleted_and_brought_back)
{
    for (int i = 0; i < COUNT_OF(PLACES); i++) {
        Player *player = player_open(WORKSHOP, USUAL_CONFIG);
        const Scene *scene = &player->app.run.drawing.scene;
        const int line = PLACES[i].line;
        const double x = statement_get(scene_statement_on(scene, line), SK_X);
        player_press(player, "d");
        player_point_at(player, PLACES[i].point);
        assert_contains(player_screen(player), formatted(", line %d ", line));
        player_press(player, "ml\r");
        assert_near(statement_get(scene_statement_on(scene, line), SK_X) - x, 16.0 / 78, 0.11);
        const int count = scene->count;
        player_press(player, "x");
        assert_true(scene->count < count);
        player_press(player, ESC "r");
        player_wait(player, 0.5);
        assert_is_plain_run(player, player_text(player));
        player_press(player, "duu");
        assert_string_equal(player_text(player), WORKSHOP);
        player_close(player);
    }
}

static void edit_at_random(Player *player, Random *random)
{
    static const char *const EDITS[] = {"x", "mL\r", "mk\r", "mhj\r",  "]",
                                        "b", "tL\r", "u",    "\rLj\r", "o"};
    player_press(player, "d");
    player_point_at(player, PLACES[random_below(random, COUNT_OF(PLACES))].point);
    if (random_below(random, 3) == 0) { /* by its line, which reaches a force too */
        player_press(player, "e");
        player_key(player, PRESS_UP, random_below(random, 14));
        player_press(player, ESC);
    }
    if (random_below(random, 6) == 0) {
        player_press(player, "a");
        player_key(player, PRESS_DOWN, random_below(random, 9));
        player_press(player, "\r");
    } else {
        player_press(player, EDITS[random_below(random, COUNT_OF(EDITS))]);
    }
    player_press(player, ESC ESC);
}

TEST(random_edits_of_a_running_scene_save_what_is_shown_and_undo_to_the_start)
{
    for (uint64_t seed = 1; seed <= 16; seed++) {
        Random random = {seed};
        write_file("a.scene", WORKSHOP);
        Player *player = player_open("a.scene", USUAL_CONFIG);
        for (int edit = 0; edit < 8; edit++) {
            player_wait(player, 0.125 * random_below(&random, 4));
            edit_at_random(player, &random);
            const Energy before = world_energy(player_world(player));
            player_wait(player, 0.125);
            const Energy after = world_energy(player_world(player));
            assert_near(after.drift, before.drift, 0.01 * fabs(after.total));
        }
        player_press(player, "d\023" ESC "r");
        player_wait(player, 0.25);
        Text saved = read_file("a.scene");
        assert_is_plain_run(player, text_string(&saved));
        text_free(&saved);
        player_press(player, "d");
        player_key(player, 'u', 12);
        require(strcmp(player_text(player), WORKSHOP) == 0, "seed %d:\n%s", (int)seed,
                player_screen(player));
        player_close(player);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(going_back_past_any_meddling_ends_on_the_plain_run),
        cmocka_unit_test(a_reversal_brings_lossless_mechanisms_home),
        cmocka_unit_test(every_copy_of_a_comparison_has_the_mechanisms),
        cmocka_unit_test(an_aimed_ball_passes_through_its_dots),
        cmocka_unit_test(each_is_found_moved_deleted_and_brought_back),
        scratch_test(random_edits_of_a_running_scene_save_what_is_shown_and_undo_to_the_start),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
