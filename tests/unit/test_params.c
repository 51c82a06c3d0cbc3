/* Params and expressions: reading them, editing round them, and turning them while a scene runs. */
#include "scene/syntax/expression.h"
#include "support/apps.h"
#include "support/files.h"
#include "support/scenes.h"

static const Params PARAMS = {{{.name = {"arm", 3}, .value = 2}}, 1};

TEST(arithmetic_is_that_of_a_textbook)
{
    static const struct {
        const char *text;
        double value;
    } SUMS[] = {
        {"(10 + -2^2 - 6 / 3 * 2)", 2},
        {"(2^3^2)", 512},
        {"(2^-1)", 0.5},
        {"(8/4/2-1-1)", -1},
        {"(--ARM*(1e+1-.5e1))", 10},
        {"( sqrt(abs(\u20139)) )", 3},
        {"(cos(90) + sin(-540))", 0},
        {"(tan(45) + 2 * sin(30) - 2 * cos(420))", 1},
        {"(pi)", M_PI},
    };
    for (int i = 0; i < COUNT_OF(SUMS); i++) {
        double value = NAN;
        Error error;
        require(expression_value(slice_of(SUMS[i].text), &PARAMS, &value, &error), "%s",
                error.cause);
        assert_near(value, SUMS[i].value, SUMS[i].value == 0 ? 0 : 1e-15);
    }
}

static const char *nested(char *buffer, const char *open, const char *close, int depth)
{
    Text text = {0};
    for (int i = 0; i <= 2 * depth; i++)
        text_add(&text, i == depth ? "1" : (i < depth ? open : close));
    formatted_in(buffer, "%s", text_string(&text));
    text_free(&text);
    return buffer;
}

TEST(mistakes_are_named_with_their_line)
{
    char buffers[3][FORMATTED_SIZE];
    const char *const mistakes[][2] = {
        {"ball y=1 x=(1/(arm-2))", "divides by zero"},
        {"ball y=1 x=(sqrt(-arm))", "sqrt(-2) has no finite value"},
        {"ball y=1 x=(tan(90))", "tan(90) has no finite"},
        {"ball y=1 x=(1/10^999)", "10 ^ 999 has no finite"},
        {"ball y=1 x=(amr)", "did you mean 'arm'"},
        {"ball y=1 x=(log(2))", "no function 'log'"},
        {"ball y=1 x=(sin 30)", "sin needs parentheses"},
        {"ball y=1 x=(2arm)", "write * to multiply"},
        {"ball y=1 x=(1,5)", "no comma"},
        {"ball y=1 x=(1 2)", "before '2)'"},
        {"ball y=1 x=(1 + # )", "a ')' is missing"},
        {"ball y=1 x=()", "expected a number"},
        {"ball y=1 x=(1)+2", "in one pair of parentheses"},
        {"ball y=1 x=2*arm", "in one pair of parentheses"},
        {"ball y=1 x=arm", "in one pair of parentheses"},
        {"ball y=1 x=-arm+1", "in one pair of parentheses"},
        {"ball y=1 x=1/2", "in one pair of parentheses"},
        {"ball y=1 x=1 radius=(1 - arm)", "radius must be a number from 0.001 to 1000, not '-1'"},
        {"balls count=(arm / 3)", "whole number"},
        {formatted("ball y=1 x=%s", nested(buffers[0], "(", ")", 65)), "nest more than 64 deep"},
        {formatted("ball y=1 x=(%s)", nested(buffers[1], "1^", "", 65)), "nest more than 64 deep"},
        {"param name=a value=(b)\nparam name=b value=1", "only those above it"},
        {"param name=ARM value=1", "already taken on line 1"},
        {"param name=a-b value=1", "write _"},
        {"param name=sin value=1", "its own meaning"},
        {"param name=a value=1 min=2 max=1", "min must not be above max"},
        {"label text=Hello x=1 y=1", "before its text"},
        {"label x=1 y=1 text=", "nothing after"},
        {"label ball=1 text=a", "label follows ball 1, but the scene has 0"},
    };
    for (int i = 0; i < COUNT_OF(mistakes); i++)
        assert_refused(slice_of(formatted("param name=arm value=2\n%s\n", mistakes[i][0])), 2,
                       mistakes[i][1]);
    World world = world_from(formatted("ball y=1 x=%s", nested(buffers[2], "(", ")", 64)));
    assert_near(world.balls[0].centre.position.x, 1, 0);
    world_free(&world);
    Text many = {0};
    for (int i = 0; i <= MOST_PARAMS; i++)
        text_format(&many, "param name=p%d value=1\n", i);
    assert_refused(text_slice(&many), MOST_PARAMS + 1, "the limit is 100");
    text_free(&many);
}

TEST(expressions_labels_and_a_solution_print_back_as_written)
{
    assert_reads_as(BYTES("BALL y = ( 2*arm ), x=(8 + sin(b)) # note\nparam name=arm "
                          "value=2\nworld gravity=(arm)\n"
                          "param name=b value=(arm^2)\nlabel ball=1 color=red text= No. #1 = "
                          "\033[1m \n# solution: plank\n"),
                    "world gravity=(arm)\nball x=(8 + sin(b)) y=( 2*arm )\nparam name=arm value=2\n"
                    "param name=b value=(arm^2)\nlabel ball=1 color=red text=No. #1 = ?[1m\n# "
                    "solution: plank\n");
}

static double param_of(const Player *player, int index)
{
    return player->app.run.drawing.scene.params.items[index].value;
}

TEST(the_editor_keeps_expressions)
{
    Player *player = player_open(
        "param name=a value=4.3\nworld gravity=(a)\npeg x=(4 + a - 0.2) y=(a) radius=(a/9)\n",
        USUAL_CONFIG);
    player_press(player, "dmH\r");
    assert_contains(player_text(player), "\npeg x=(4 + a - 0.2 - 1) y=(a) radius=(a/9)\n");
    player_press(player, "KKeworld drag=(a/2)\relabel text=Up here\r");
    assert_contains(player_text(player), "\nworld gravity=(a) drag=(a/2)\n");
    assert_contains(player_text(player), "\nlabel x=7.1 y=8.4 text=Up here\n");
    player_close(player);
}

TEST(a_law_changes_under_the_motion_and_going_back_forgets_it)
{
    Player *player = player_open("world walls=no gravity=(g) drag=(k)\nball x=0 y=100\n"
                                 "param name=g value=10 step=2 max=13\nparam name=k value=0",
                                 USUAL_CONFIG);
    const World *world = player_world(player);
    player_wait(player, 1);
    player_key(player, PRESS_UP, 1);
    assert_near(world->ledger.added, 2 * 95, 1e-9);
    player_wait(player, 1);
    assert_near(world->balls[0].centre.position.y, 95 - 10 - 6, 1e-9);
    assert_near(world_energy(world).drift, 0, 1e-9);
    player_key(player, PRESS_UP, 2);
    assert_contains(player_screen(player), "g = 13, its most");
    player_press(player, "k");
    player_key(player, PRESS_UP, 3);
    assert_true(param_of(player, 1) == 0.3 && world->balls[0].drag == 0.3);
    player_press(player, ",");
    assert_true(param_of(player, 0) == 12 && param_of(player, 1) == 0 && world->balls[0].drag == 0);
    player_key(player, PRESS_LEFT, 1);
    assert_true(param_of(player, 0) == 10 && world->stage->gravity.y == -10);
    assert_false(drawing_is_unsaved(&player->app.run.drawing));
    player_close(player);
}

TEST(any_other_param_starts_the_scene_again_and_is_saved)
{
    write_file("a.scene",
               "title Up\nworld view=paused\nparam name=h value=7 step=1 # m\nball x=8 y=(h)\n");
    Player *player = player_open("a.scene", USUAL_CONFIG);
    assert_true(player->app.run.paused && strcmp(player->app.notices.caption.text, "Up") == 0);
    player_press(player, " ");
    player_wait(player, 1);
    player_key(player, PRESS_UP, 1);
    assert_true(world_time(player_world(player)) == 0 && player->app.run.tries.count == 1);
    assert_near(player_world(player)->balls[0].centre.position.y, 8, 0);
    player_key(player, PRESS_UP, 1);
    assert_contains(player_screen(player),
                    "With h = 9, line 4 is refused: ball is outside the walls");
    player_press(player, "d" CTRL_S);
    assert_file_is(
        "a.scene",
        "title Up\nworld view=paused\nparam name=h value=8 step=1 # m\nball x=8 y=(h)\n");
    player_close(player);
}

TEST(an_edit_of_a_param_wins_over_its_knob)
{
    Config config = USUAL_CONFIG;
    assert_true(knobs_set(&config.knobs, slice_of("H"), 3));
    Player *player = player_open("ball x=1 y=(h)\nparam name=h value=7\n", config);
    assert_near(player_world(player)->balls[0].centre.position.y, 3, 0);
    player_press(player, "de");
    player_key(player, PRESS_UP, 1);
    player_press(player, "\1775\r");
    assert_near(player_world(player)->balls[0].centre.position.y, 5, 0);
    player_close(player);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(arithmetic_is_that_of_a_textbook),
        cmocka_unit_test(mistakes_are_named_with_their_line),
        cmocka_unit_test(expressions_labels_and_a_solution_print_back_as_written),
        cmocka_unit_test(the_editor_keeps_expressions),
        cmocka_unit_test(a_law_changes_under_the_motion_and_going_back_forgets_it),
        scratch_test(any_other_param_starts_the_scene_again_and_is_saved),
        cmocka_unit_test(an_edit_of_a_param_wins_over_its_knob),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
