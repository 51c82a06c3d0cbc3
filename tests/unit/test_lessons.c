/* Each lesson against the formula that fallterm-lessons(7) gives for it, and on the screen. */
#include "lab/measures.h"
#include "physics/reactions.h"
#include "scene/builtin.h"
#include "scene/parts/build.h"
#include "support/apps.h"

static World lesson(const char *name, const char *param, double value)
{
    Knobs knobs = {0};
    Scene scene;
    World world;
    Error error = {0};
    require(knobs_set(&knobs, slice_of(param), value) &&
                scene_read_with(&scene, scene_text(name), &knobs, &error) &&
                params_find(&scene.params, slice_of(param)) &&
                build_world(&world, &scene, &scene.world, &error),
            "%s: %s", name, error.cause);
    scene_free(&scene);
    return world;
}

/* It frees the world. */
static Measures measures_of(World world, int ball, double seconds)
{
    world.logs_impacts = true;
    Measurer measurer = measurer_new(ball, seconds / 2);
    while (world.status == WORLD_MOVING && world_time(&world) < seconds) {
        world_step(&world);
        measurer_add(&measurer, &world);
    }
    Measures measures;
    assert_true(measurer_finish(&measurer, &measures));
    world_free(&world);
    return measures;
}

static double force_on_first(const World *world, ForceKind kind)
{
    ForceList list = {0};
    double size = 0;
    assert_true(world_list_forces(world, 0, &list));
    for (int i = 0; i < list.count; i++)
        size += list.items[i].kind == kind ? vec_length(list.items[i].force) : 0;
    force_list_free(&list);
    return size;
}

TEST(projectile)
{
    for (int angle = 5; angle <= 85; angle += 20)
        assert_near(measures_of(lesson("projectile", "angle", angle), 1, 3).impact_x,
                    144 * sin(2 * angle * DEGREE) / G, 1e-7);
}

TEST(incline)
{
    for (int degrees = 10; degrees <= 50; degrees += 10) {
        const double angle = degrees * DEGREE;
        World world = lesson("incline", "angle", degrees);
        run_for(&world, 1);
        const double friction = lesser(2.0 / 7 * G * sin(angle), 0.25 * G * cos(angle));
        assert_near(force_on_first(&world, FORCE_FRICTION), friction, 1e-4);
        assert_near(vec_length(world.balls[0].centre.velocity), G * sin(angle) - friction, 1e-4);
        world_free(&world);
    }
}

TEST(atwood)
{
    World world = lesson("atwood", "mass", 1.5);
    run_for(&world, 1);
    assert_near(world.balls[0].centre.velocity.y, -G * 0.5 / 2.5, 1e-6);
    assert_near(force_on_first(&world, FORCE_TENSION), 2 * 1.5 * G / 2.5, 1e-4);
    world_free(&world);
}

/* The lowest point of its path is at y = 0.8. */
TEST(loop)
{
    assert_near(measures_of(lesson("loop", "height", 5.01), 1, 0.01).highest, 0.8 + 5.01, 1e-3);
    for (int enough = 0; enough < 2; enough++) {
        World world = lesson("loop", "height", enough ? 5.01 : 4.75);
        double highest = 0;
        while (world_time(&world) < 3) {
            world_step(&world);
            const Vec2 place = world.balls[0].centre.position;
            highest = greater(highest, place.x > 11 ? place.y - 0.8 : 0);
        }
        assert_int_equal(highest > 4 - 1e-3, enough);
        world_free(&world);
    }
}

TEST(collide)
{
    for (int mass = 1; mass <= 8; mass *= 2) {
        World world = lesson("collide", "mass", mass);
        run_for(&world, 3);
        assert_near(world.balls[0].centre.velocity.x, 3.0 * (1 - mass) / (1 + mass), 1e-9);
        assert_near(world_momentum(&world).x, 3, 1e-9);
        world_free(&world);
    }
}

TEST(resonance)
{
    for (int tenths = 3; tenths <= 7; tenths += 2) {
        const double omega = 2 * PI * tenths / 10;
        assert_near(measures_of(lesson("resonance", "frequency", tenths / 10.0), 1, 40).amplitude,
                    6 / hypot(PI * PI - omega * omega, omega), 2e-3);
    }
}

TEST(beats)
{
    World world = lesson("beats", "coupling", 3);
    const double fast = sqrt(PI * PI + 2 * 3);
    for (int second = 1; second <= 10; second++) {
        run_for(&world, 1);
        assert_near(world.balls[0].centre.position.x - 5,
                    0.75 * (cos(PI * second) + cos(fast * second)), 5e-3);
    }
    world_free(&world);
}

static double omega_of_mode(int mode)
{
    return 2 * sqrt(36 / 0.1) * sin(mode * PI / 48);
}

/* Each mode answers the force on bead 2 as a damped oscillator, and a bead adds them up. */
static double wave_amplitude(int driven, int bead)
{
    const double omega = omega_of_mode(driven);
    Vec2 sum = {0, 0};
    for (int mode = 1; mode <= 23; mode++) {
        const Vec2 response = {square(omega_of_mode(mode)) - square(omega), 0.4 * omega};
        const double push = 9 / 0.1 / 12 * sin(mode * PI * 2 / 24) * sin(mode * PI * bead / 24);
        sum = vec_step(sum, response, push / vec_square(response));
    }
    return vec_length(sum);
}

/* A crest, and the node in the middle. */
TEST(wave)
{
    for (int bead = 6; bead <= 12; bead += 6)
        assert_near(measures_of(lesson("wave", "mode", 2), bead, 60).amplitude,
                    wave_amplitude(2, bead), 5e-3);
    assert_true(wave_amplitude(2, 12) < wave_amplitude(2, 6) / 5);
}

TEST(kepler)
{
    for (int speed = 4; speed <= 6; speed++) {
        const double axis = 1 / (1 - speed * speed / 48.0);
        const double period = 2 * PI * sqrt(pow(axis, 3) / 48);
        assert_near(measures_of(lesson("kepler", "speed", speed), 1, 7 * period).period, period,
                    2e-3 * period);
    }
}

/* The molecules' own size adds about 6% to the pressure. */
TEST(piston)
{
    World world = lesson("piston", "load", 8);
    double kinetic = 0;
    double height = 0;
    run_for(&world, 10);
    for (int glance = 0; glance < 200; glance++) {
        run_for(&world, 0.1);
        kinetic += world_energy(&world).kinetic;
        height += world_fixture(&world, 2).origin.y;
    }
    assert_near(8 * G * height / kinetic, 1.06, 0.06);
    world_free(&world);
}

TEST(brownian)
{
    World world = lesson("brownian", "mass", 8);
    double kinetic = 0;
    for (int glance = 0; glance < 400; glance++) {
        run_for(&world, 0.25);
        kinetic += 8 * vec_square(world.balls[0].centre.velocity) / 2 / 400;
    }
    assert_near(kinetic / (world_energy(&world).total / world.ball_count), 1, 0.25);
    world_free(&world);
}

static double squash_of(double stiffness)
{
    World world = lesson("jelly", "stiffness", stiffness);
    double squash = 0;
    run_for(&world, 6);
    for (int glance = 0; glance < 100; glance++) {
        run_for(&world, 0.05);
        squash += (4.15 - world.balls[3].centre.position.y) / 100;
    }
    world_free(&world);
    return squash;
}

TEST(jelly)
{
    assert_near(squash_of(300) / squash_of(600), 2, 0.15);
}

TEST(every_knob_turns_to_both_its_ends)
{
    static const char *const ENDS[] = {" min=", " max="};
    int knobs = 0;
    for (int scene = 0; scene < builtin_count(); scene++) {
        const char *text = builtin_is_composed(scene) ? "" : builtin_text(scene).bytes;
        for (const char *at = strstr(text, "\nparam name="); at;
             at = strstr(at + 1, "\nparam name="), knobs++) {
            char param[32];
            const char *name = strchr(at, '=') + 1;
            format_into(param, sizeof param, "%.*s", (int)strcspn(name, " "), name);
            for (int end = 0; end < 2; end++) {
                World world = lesson(builtin_name(scene), param,
                                     strtod(strstr(at, ENDS[end]) + strlen(ENDS[end]), NULL));
                run_for(&world, 2);
                assert_false(world_failed(&world));
                world_free(&world);
            }
        }
    }
    assert_true(knobs >= 12);
}

/* Gives the first so many, and returns how many there are. Each must end inside the picture. */
static int find_arrows(Player *player, Line *arrows, int most)
{
    Canvas canvas = player_canvas(player);
    int count = 0;
    for (const Shape *shape = canvas.shapes.items;
         shape < canvas.shapes.items + canvas.shapes.count; shape++) {
        if (shape->kind != SHAPE_ARROW)
            continue;
        assert_in_range(cell_index(shape->line.to.y), 0, shape->pane.rows - 1);
        if (count < most)
            arrows[count] = shape->line;
        count++;
    }
    canvas_free(&canvas);
    return count;
}

TEST(a_lesson_shows_its_param_its_words_and_its_forces)
{
    Player *player = player_open("incline", USUAL_CONFIG);
    player_wait(player, 1);
    const char *screen = player_screen(player);
    assert_contains(screen, " angle 30  up, down turn it; k picks another");
    assert_contains(screen, "When does friction stop growing?");
    assert_contains(screen, "weight 9.81 N");
    assert_contains(screen, formatted("normal %.2f N", G * cos(30 * DEGREE)));
    assert_contains(screen, formatted("friction %.2f N", 2.0 / 7 * G * sin(30 * DEGREE)));
    Line arrows[3] = {0};
    double lengths[3];
    assert_int_equal(find_arrows(player, arrows, 3), 3);
    for (int i = 0; i < 3; i++)
        lengths[i] =
            hypot(arrows[i].to.x - arrows[i].from.x, 2 * (arrows[i].to.y - arrows[i].from.y));
    assert_near(lengths[1] / lengths[0], cos(30 * DEGREE), 1e-4);
    assert_near(lengths[2] / lengths[0], 2.0 / 7 * sin(30 * DEGREE), 1e-4);
    player_close(player);
}

TEST(a_ball_on_the_floor_shows_all_its_weight_and_one_arrow_for_a_push)
{
    Player *player = player_open(
        "world view=forces friction=0 rolling=0\nball x=4 y=0.25\nforce fx=3", USUAL_CONFIG);
    player_wait(player, 0.5);
    Line arrows[3] = {0};
    assert_int_equal(find_arrows(player, arrows, 3), 3);
    double rise = 0;
    for (int i = 0; i < 3; i++)
        rise += arrows[i].to.y - arrows[i].from.y;
    assert_near(rise, 0, 1e-3);
    player_close(player);
}

TEST(names_keep_off_a_rope_and_a_long_label_wraps_beside_the_picture)
{
    Player *player = player_open("atwood", USUAL_CONFIG);
    assert_contains(player_screen(player), "| 1 kg");
    player_close(player);
    player = player_open("ball x=1 y=1\nlabel x=8 y=5 text=These words are many too many for the "
                         "half of the pane that is theirs",
                         USUAL_CONFIG);
    assert_contains(player_screen(player), "   These words are many too many for the");
    assert_contains(player_screen(player), "   half of the pane that is theirs");
    player_close(player);
}

TEST(the_motion_page_measures_and_the_rolling_torque_is_named)
{
    Player *player = player_open("resonance", USUAL_CONFIG);
    player_wait(player, 40);
    assert_contains(player_screen(player), "x, m, of ball 1   period 3.333 s   amplitude 0.91 m");
    assert_contains(player_screen(player), "vx, m/s");
    player_close(player);
    player = player_open("world view=forces rolling=0.1\nball x=4 y=1 radius=1 vx=3 spin=-3",
                         USUAL_CONFIG);
    player_wait(player, 0.5);
    assert_contains(player_screen(player), "rolling 0.98 N m");
    player_close(player);
}

static int count_trail_pieces(Player *player)
{
    Canvas canvas = player_canvas(player);
    int count = 0;
    for (int i = 0; i < canvas.shapes.count; i++)
        count += canvas.shapes.items[i].style.stroke == STROKE_TRAIL;
    canvas_free(&canvas);
    return count;
}

TEST(earlier_tries_stay_and_a_crowd_has_one_trail)
{
    Player *player = player_open("projectile", USUAL_CONFIG);
    for (int press = 1; press <= 3; press++) {
        player_wait(player, 1);
        player_key(player, PRESS_UP, 1);
        assert_near(count_trail_pieces(player), press * SAMPLES_PER_SECOND, press);
    }
    player_close(player);
    player = player_open("world view=trails trail=5\nballs count=50 radius=0.1 y=5 speed=1",
                         USUAL_CONFIG);
    player_wait(player, 0.5);
    assert_near(count_trail_pieces(player), SAMPLES_PER_SECOND / 2.0, 1);
    player_close(player);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(projectile),
        cmocka_unit_test(incline),
        cmocka_unit_test(atwood),
        cmocka_unit_test(loop),
        cmocka_unit_test(collide),
        cmocka_unit_test(resonance),
        cmocka_unit_test(beats),
        cmocka_unit_test(wave),
        cmocka_unit_test(kepler),
        cmocka_unit_test(piston),
        cmocka_unit_test(brownian),
        cmocka_unit_test(jelly),
        cmocka_unit_test(every_knob_turns_to_both_its_ends),
        cmocka_unit_test(a_lesson_shows_its_param_its_words_and_its_forces),
        cmocka_unit_test(a_ball_on_the_floor_shows_all_its_weight_and_one_arrow_for_a_push),
        cmocka_unit_test(names_keep_off_a_rope_and_a_long_label_wraps_beside_the_picture),
        cmocka_unit_test(the_motion_page_measures_and_the_rolling_torque_is_named),
        cmocka_unit_test(earlier_tries_stay_and_a_crowd_has_one_trail),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
