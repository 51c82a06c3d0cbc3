/* Reading, building and editing dampers, forces, pulleys, blocks, belts and planks that slide. */
#include "scene/edit/drawing.h"
#include "support/apps.h"
#include "support/scenes.h"

static void assert_at(Vec2 got, double x, double y)
{
    assert_near(vec_distance(got, (Vec2){x, y}), 0, 1e-12);
}

TEST(every_key_of_a_mechanism_prints_back)
{
    static const char TEXT[] =
        "world\n"
        "ball name=box on=ramp at=0.25 spins=no\n"
        "ball x=9 y=5 angle=30 speed=2\n"
        "plank name=ramp x=0 y=3 length=4 belt=-1\n"
        "plank x=5 y=1 length=1 slide=90 min-travel=-0.5 max-travel=2 mass=2 drag=1\n"
        "plank x=7 y=1 length=1 slide=0 amplitude=0.5 frequency=2\n"
        "spring ball=2 x=9 y=8 stiffness=5 damping=0.5\n"
        "chain count=2 x=12 y=8 x2=14 y2=8 stiffness=9 damping=1 rest=0.5\n"
        "force ball=box fx=1 fy=2 frequency=3\n"
        "pulley ball=1 ball2=2 x=1 y=8 x2=9 y2=8\n";
    assert_reads_as(BYTES(TEXT), TEXT);
}

TEST(a_ball_is_thrown_by_speed_and_angle)
{
    World world = world_from("ball x=1 y=1 speed=2 angle=150\nsource x=3 y=3 speed=3 spins=no");
    assert_at(world.balls[0].centre.velocity, -sqrt(3), 1);
    const Ball *made = &world.stage->sources[0].ball;
    assert_at(made->centre.velocity, 3, 0);
    assert_true(made->is_block && made->inertia == 0 && !world.balls[0].is_block);
    world_free(&world);
}

TEST(a_ball_starts_on_top_of_its_plank_and_moves_with_it)
{
    static const struct {
        const char *plank;
        Vec2 centre, velocity;
    } SEATS[] = {
        {"x=0 y=0 x2=16 y2=12", {4 - 0.6, 3 + 0.8}, {0, 0}},
        {"x=16 y=12 x2=0 y2=0", {12 - 0.6, 9 + 0.8}, {0, 0}},
        {"x=0 y=8 length=8 angle=-90 belt=2", {-1, 6}, {0, 0}},
        {"x=-4 y=0 x2=4 y2=0 bend=180", {-3 * M_SQRT1_2, -3 * M_SQRT1_2}, {0, 0}},
        {"x=-4 y=0 x2=4 y2=0 bend=-180", {-5 * M_SQRT1_2, 5 * M_SQRT1_2}, {0, 0}},
        {"x=0 y=0 length=8 pivot=0 spin=0.5", {2, 1}, {0, 1}},
        {"x=0 y=0 length=8 slide=90 amplitude=0.5 frequency=1", {2, 1}, {0, M_PI}},
    };
    for (int i = 0; i < COUNT_OF(SEATS); i++) {
        World world = world_from(formatted(
            "world walls=no\nball on=P at=0.25 radius=1\nplank name=p %s", SEATS[i].plank));
        assert_at(world.balls[0].centre.position, SEATS[i].centre.x, SEATS[i].centre.y);
        assert_at(world.balls[0].centre.velocity, SEATS[i].velocity.x, SEATS[i].velocity.y);
        world_free(&world);
    }
}

TEST(a_belt_runs_from_its_first_end_whichever_way_it_is_bent)
{
    for (int bend = -90; bend <= 90; bend += 90) {
        World world = world_from(formatted("plank x=4 y=4 x2=8 y2=4 belt=2 bend=%d", bend));
        const Fixture *belt = &world.stage->fixtures[0];
        assert_at(fixture_belt_velocity(belt, fixture_point(belt, 0.5)), 2, 0);
        world_free(&world);
    }
}

TEST(a_stiff_cloth_is_springs_with_diagonals)
{
    World world = world_from(
        "cloth columns=3 rows=2 x=1 y=1 width=6 height=4 pin=none stiffness=7 damping=2 rest=0.5");
    double total = 0;
    assert_int_equal(world.link_count, 4 + 3 + 4);
    for (const Link *link = world.links; link < world.links + world.link_count; link++) {
        assert_true(link->kind == LINK_SPRING && link->stiffness == 7 && link->damping == 2);
        total += link->length;
    }
    assert_near(total, (4 * 3 + 3 * 4 + 4 * 5) * 0.5, 1e-12);
    world_free(&world);
}

TEST(mistakes_are_named_with_their_line)
{
    static const char *const MISTAKES[][2] = {
        {"ball on=rmap", "no plank is named 'rmap'; the scene has ramp"},
        {"ball on=bob", "no plank is named 'bob'"},
        {"ball on=1", "must start with a letter"},
        {"ball on=ramp x=1", "both on and x"},
        {"ball x=1 y=1 at=0.5", "with at needs on"},
        {"ball on=ramp at=2", "from 0 to 1"},
        {"ball x=1 y=1 angle=5 vy=1", "both angle and vy"},
        {"ball x=1 y=1 spins=no spin=1", "cannot have a spin"},
        {"plank x=1 y=1 length=1 name=Ramp", "already taken on line 1"},
        {"plank x=1 y=1 length=1 slide=0 pivot=0", "both slide and pivot"},
        {"plank x=1 y=1 length=1 slide=0 bend=9 mass=1", "with a bend cannot slide"},
        {"plank x=1 y=1 length=1 slide=0 amplitude=1", "or amplitude and frequency"},
        {"plank x=1 y=1 length=1 slide=0 mass=1 frequency=1", "both mass and frequency"},
        {"plank x=1 y=1 length=1 slide=0 max-travel=1", "with max-travel needs a mass"},
        {"plank x=1 y=1 length=1 slide=0 mass=1 min-travel=1", "min-travel cannot be above 0"},
        {"plank x=1 y=1 length=1 slide=0 mass=1 min-travel=0 max-travel=0", "less than max-travel"},
        {"plank x=1 y=1 length=1 slide=0 amplitude=1e3 frequency=1e3", "the limit is 100000"},
        {"plank x=1 y=1 length=1 amplitude=1", "with amplitude needs a slide"},
        {"pulley ball2=bob x=1 y=1 x2=2 y2=1", "ties ball 1 to itself"},
        {"pulley x=1 y=1 x2=2 y2=1", "pulley needs ball2"},
        {"pulley x=8 y=8 x2=2 y2=1 ball2=2", "first end's length"},
        {"force ball=3", "force pushes ball 3, but the scene has 2"},
        {"force x=1", "did you mean 'fx'"},
        {"chain count=2 x=1 y=1 x2=2 y2=1 damping=1", "with damping needs a stiffness"},
        {"cloth columns=60 rows=60 x=1 y=1 width=1 height=1 stiffness=1", "the limit is 10000"},
        {"conveyor x=1", "did you mean 'plank'"},
    };
    for (int i = 0; i < COUNT_OF(MISTAKES); i++)
        assert_refused(
            slice_of(formatted(
                "plank name=ramp x=4 y=4 length=2\nball name=bob x=8 y=8\nball x=9 y=8\n%s\n",
                MISTAKES[i][0])),
            4, MISTAKES[i][1]);
}

static void assert_edit(const char *before, int index, const char *line, const char *after)
{
    Drawing drawing;
    World world = world_from(before);
    Error error;
    assert_true(drawing_open(&drawing, slice_of(before), &NO_OVERRIDES, &error));
    require(drawing_replace_line(&drawing, &world, drawing.scene.statements[index], slice_of(line),
                                 &error),
            "%s", error.cause);
    assert_string_equal(text_string(&drawing.scene.text), after);
    for (int undone = 0; undone < 2; undone++) {
        assert_int_equal(world.link_count, drawing.start.link_count);
        assert_near(
            vec_distance(world.balls[0].centre.position, drawing.start.balls[0].centre.position), 0,
            0);
        assert_int_equal(drawing_undo(&drawing, &world, &error), !undone);
    }
    assert_string_equal(text_string(&drawing.scene.text), before);
    drawing_free(&drawing);
    world_free(&world);
}

TEST(a_seated_ball_follows_its_plank_or_stays_where_it_was)
{
    static const char SEATED[] = "ball on=a at=0.25 # box\nplank name=a x=2 y=2 length=4\n";
    assert_edit(SEATED, 1, "plank name=a x=2 y=5 length=4",
                "ball on=a at=0.25 # box\nplank name=a x=2 y=5 length=4\n");
    assert_edit(SEATED, 1, "plank name=b x=2 y=2 length=4",
                "ball on=b at=0.25 # box\nplank name=b x=2 y=2 length=4\n");
    assert_edit(SEATED, 1, "", "ball x=3 y=2.25 # box\n");
}

TEST(forces_and_pulleys_follow_their_balls_or_go_with_them)
{
    static const char TIED[] = "ball x=1 y=1\nball x=2 y=1\nball x=3 y=1\nforce ball=3 fx=1\n"
                               "pulley ball=2 ball2=3 x=2 y=5 x2=3 y2=5\n";
    assert_edit(
        TIED, 0, "",
        "ball x=2 y=1\nball x=3 y=1\nforce ball=2 fx=1\npulley ball=1 ball2=2 x=2 y=5 x2=3 y2=5\n");
    assert_edit(TIED, 2, "", "ball x=1 y=1\nball x=2 y=1\n");
}

TEST(the_editor_types_and_moves_them)
{
    Player *player = player_open("plank name=a x=6 y=4.1 length=4\nball x=1 y=1\n", USUAL_CONFIG);
    const Scene *scene = &player->app.run.drawing.scene;
    player_press(player, "dKeball on=a\reforce fx=1\repulley ball2=2 x2=1 y2=6\r");
    assert_contains(text_string(&scene->text),
                    "\nball on=a\nforce fx=1\npulley ball2=2 x2=1 y2=6 x=8.1 y=6.4\n");
    const Statement pulley = statement_moved(scene->statements[4], (Vec2){1, 1});
    assert_true(statement_has_place(&pulley) && !statement_has_place(scene->statements[3]));
    assert_at(statement_vec(&pulley, SK_X2, SK_Y2), 2, 7);
    player_press(player, "Jmk\r");
    assert_contains(text_string(&scene->text), "\nball x=8 y=4.");
    player_close(player);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_key_of_a_mechanism_prints_back),
        cmocka_unit_test(a_ball_is_thrown_by_speed_and_angle),
        cmocka_unit_test(a_ball_starts_on_top_of_its_plank_and_moves_with_it),
        cmocka_unit_test(a_belt_runs_from_its_first_end_whichever_way_it_is_bent),
        cmocka_unit_test(a_stiff_cloth_is_springs_with_diagonals),
        cmocka_unit_test(mistakes_are_named_with_their_line),
        cmocka_unit_test(a_seated_ball_follows_its_plank_or_stays_where_it_was),
        cmocka_unit_test(forces_and_pulleys_follow_their_balls_or_go_with_them),
        cmocka_unit_test(the_editor_types_and_moves_them),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
